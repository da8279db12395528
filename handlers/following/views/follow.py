"""What /follow says."""

from collections.abc import Sequence
from zlib import crc32

from markupsafe import Markup

from db.tables import Cards, Follow, Match, State
from domain.following.sources import Source, Sources
from domain.sources.competitions import Competition, competition_of
from domain.text import Text
from handlers.views import words
from handlers.views.message import Button, Message, bold, button, lines, rows_of
from handlers.views.translator import Translator

_CARDS = {
    Cards.ONE: Text("The biggest match of each round gets a card, two days before kick-off."),
    Cards.THREE: Text("The three biggest matches of each round get a card, two days before kick-off."),
    Cards.ALL: Text("Each round gets one card with all its matches, two days before the first."),
}
_CARD_CHOICES = {Cards.ONE: Text("One match"), Cards.THREE: Text("Three"), Cards.ALL: Text("All")}
_SAME_EVENING = (Source.FOOTBALL_DATA, Source.OPENLIGADB)
_SOURCES = {
    Source.OPERATOR: Text("Fixtures come from this bot's own feed. I will ask you for any result that it lacks."),
    Source.FOOTBALL_DATA: Text("Results come the same evening. Football data provided by the Football-Data.org API."),
    Source.OPENLIGADB: Text("Results come the same evening. Data from OpenLigaDB, under the Open Database License."),
    Source.OPENFOOTBALL: Text(
        "Fixtures come from openfootball. Its scores can be weeks late or wrong, so I will ask you for each result."
    ),
}


def button_key(competition: Competition) -> str:
    """An operator's name for a feed may not fit in a button."""
    return f"own{crc32(competition.key.encode())}" if competition.is_own else competition.key


def title(follow: Follow) -> str:
    return follow.team or competition_of(follow.competition).name


def menu(
    tr: Translator, follows: Sequence[Follow], offered: Sequence[Competition], sources: Sources, *, is_complete: bool
) -> Message:
    first_of_each = {title(follow): follow for follow in reversed(follows)}
    names = tr.listed(map(tr.show, reversed(first_of_each)))
    prompt = [tr.show(each.name) for each in offered if sources.of(each)[0] in _SAME_EVENING]
    text = lines(
        tr("Following: {names}", names=names) if follows else None,
        tr("Follow a competition or a team, and its matches come by themselves. Tap one, or name it: /follow Arsenal")
        if offered
        else tr("Name a competition or a team, and its matches come by themselves: /follow Arsenal"),
        None if is_complete else tr("I am still finding out what is published, so /follow may offer more in a minute."),
        tr("With results the same evening: {names}", names=tr.listed(prompt)) if prompt else None,
        tr(
            "A free football-data.org key, set by this bot's operator, adds same-evening results for "
            "the Premier League, La Liga, Serie A, Ligue 1 and more."
        )
        if Source.FOOTBALL_DATA not in sources.on
        else None,
    )
    starts = [button(competition.name, "follow", button_key(competition)) for competition in offered]
    stops = [
        [button(tr.plain("Stop: {name}", name=name), "unfollow", follow.id)] for name, follow in first_of_each.items()
    ]
    return Message(text, [*rows_of(2, starts), *stops])


def following(tr: Translator, follow: Follow, source: Source, sources: Sources, *, is_found: bool) -> Message:
    """Unless it `is_found`, word of whether any source has it follows."""
    competition, name = competition_of(follow.competition), title(follow)
    is_slow = source is Source.OPENFOOTBALL and sources.a_key_would_add(competition)
    heading = tr.plain("Following {name}", name=name) if is_found else tr.plain("Looking for {name}", name=name)
    text = lines(
        "📅 " + bold(heading),
        tr("Each of its matches gets a card, two days before kick-off.")
        if follow.team
        else tr.show(_CARDS[follow.cards]),
        tr.show(_SOURCES[source]),
        tr("A free football-data.org key, set by this bot's operator, would bring its results the same evening.")
        if is_slow
        else None,
    )
    choices = [
        button(("✓ " if cards is follow.cards else "") + tr.show(label), "follow", button_key(competition), cards)
        for cards, label in _CARD_CHOICES.items()
    ]
    return Message(text, [[] if follow.team else choices, _stop_row(tr, follow)])


def not_published(competition: Competition, sources: Sources) -> Text:
    if sources.a_key_would_add(competition):
        return Text(
            "My feeds do not publish {name} at present. A free football-data.org key, set by this bot's operator, "
            "brings it once it has fixtures. /import takes any fixture list.",
            name=competition.name,
        )
    return Text(
        "My feeds do not publish {name} at present. /import takes any fixture list, "
        "and this bot's operator can add one in EXTRA_FEEDS.",
        name=competition.name,
    )


def absent(tr: Translator, follow: Follow, sources: Sources) -> Message:
    cause = tr.show(not_published(competition_of(follow.competition), sources))
    return Message(lines(cause, tr("Cards will start if it appears.")), [_stop_row(tr, follow)])


def _stop_row(tr: Translator, follow: Follow) -> list[Button]:
    return [button(tr.plain("Stop following"), "unfollow", follow.id)]


def first_fixtures(tr: Translator, follow: Follow, upcoming: Match | None, *, feed_answered: bool) -> Markup | None:
    """Nothing where a card speaks for itself."""
    name = title(follow)
    if upcoming is None and feed_answered:
        return tr("The feed has no coming match for {name}. Cards will start when it has one.", name=name)
    if upcoming is None:
        return tr(
            "I cannot get the fixtures of {name} just now, and will keep trying. /forecast and /import work meanwhile.",
            name=name,
        )
    match = words.fixture(tr, upcoming)
    if upcoming.state is State.WAITING:
        return tr(
            "Next is {match}, which has no time yet. An admin can give it one: /move #{number} Sat 15:00",
            match=match,
            number=upcoming.number,
        )
    if upcoming.opens_at and upcoming.opens_at > tr.now:
        time = words.local_time(tr, upcoming.opens_at)
        return tr("Next is {match}. Its card opens {time}; /matches lists the rest.", match=match, time=time)
    return None
