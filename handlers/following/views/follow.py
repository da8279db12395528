"""What /follow says."""

from collections.abc import Sequence

from db.following.feeds import competition_of
from db.tables import Cards, Follow, Match, Source, State
from domain.sources.competitions import Competition
from domain.text import Text
from handlers.views import words
from handlers.views.message import Message, bold, button, lines, rows_of
from handlers.views.translator import Translator

_CARDS = {
    Cards.ONE: Text("The biggest match of each round gets a card, two days before kick-off."),
    Cards.THREE: Text("The three biggest matches of each round get a card, two days before kick-off."),
    Cards.ALL: Text("Each round gets one card with all its matches, two days before the first."),
}
_CARD_CHOICES = {Cards.ONE: Text("One match"), Cards.THREE: Text("Three"), Cards.ALL: Text("All")}
_SOURCES = {
    Source.OPENFOOTBALL: Text(
        "Fixtures come from openfootball. Its results can take days, so I will ask you for any that are late."
    ),
    Source.FOOTBALL_DATA: Text("Fixtures and same-day results come from football-data.org."),
}


def title(follow: Follow) -> str:
    return follow.team or competition_of(follow.competition).name


def menu(tr: Translator, follows: Sequence[Follow], offered: Sequence[Competition]) -> Message:
    first_of_each = {title(follow): follow for follow in reversed(follows)}
    names = tr.listed(map(tr.show, reversed(first_of_each)))
    text = lines(
        tr("Following: {names}", names=names) if follows else None,
        tr(
            "Follow a competition or a team, and its matches and results come by themselves. "
            "Tap one, or name it: /follow Arsenal"
        ),
    )
    starts = [button(competition.name, "follow", competition.key) for competition in offered]
    stops = [
        [button(tr.plain("Stop: {name}", name=name), "unfollow", follow.id)] for name, follow in first_of_each.items()
    ]
    return Message(text, [*rows_of(2, starts), *stops])


def following(tr: Translator, follow: Follow, source: Source) -> Message:
    text = lines(
        "📅 " + bold(tr.plain("Following {name}", name=title(follow))),
        tr("Each of its matches gets a card, two days before kick-off.")
        if follow.team
        else tr.show(_CARDS[follow.cards]),
        tr.show(_SOURCES[source]),
    )
    choices = [
        button(("✓ " if cards is follow.cards else "") + tr.show(label), "follow", follow.competition, cards)
        for cards, label in _CARD_CHOICES.items()
    ]
    return Message(text, [[] if follow.team else choices, [button(tr.plain("Stop following"), "unfollow", follow.id)]])


def first_fixtures(tr: Translator, follow: Follow, upcoming: Match | None, *, feed_answered: bool) -> list[Message]:
    name = title(follow)
    if upcoming is None and not feed_answered:
        return [
            Message(
                tr(
                    "I cannot get the fixtures of {name} just now, and will keep trying. "
                    "/forecast and /import work meanwhile.",
                    name=name,
                )
            )
        ]
    if upcoming is None:
        return [Message(tr("The feed has no coming match for {name}. Cards will start when it has one.", name=name))]
    match = words.fixture(tr, upcoming)
    if upcoming.state is State.WAITING:
        return [
            Message(
                tr(
                    "Next is {match}, which has no time yet. An admin can give it one: /move #{number} Sat 15:00",
                    match=match,
                    number=upcoming.number,
                )
            )
        ]
    if upcoming.opens_at and upcoming.opens_at > tr.now:
        return [
            Message(
                tr(
                    "Next is {match}. Its card opens {time}; /matches lists the rest.",
                    match=match,
                    time=words.local_time(tr, upcoming.opens_at),
                )
            )
        ]
    return []
