"""/follow: a competition's or a team's fixtures and results."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from db.following import follows, queries
from db.following.availability import Availability, Outlook
from db.notices import FirstFixtures
from db.tables import Cards, Feed, Follow
from domain.fold import fold
from domain.following.choice import competitions_of
from domain.sources.competitions import Competition, competition_named, competition_of, find_competitions
from domain.teams.matcher import mentions
from domain.text import Refusal, StaleButton, Text
from handlers.conversation.intents import Intent, Question
from handlers.conversation.questions import ask
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.following.views import follow as view
from handlers.group.settings import ask_for_zone
from handlers.views.message import Message, clip

_OFFERED = 8
_STOP = re.compile(r"^(?:stop|off)\b\s*|\s+(?:stop|off)$", re.IGNORECASE)
_CARDS = re.compile(r"[\s,]+(one|three|all)$", re.IGNORECASE)


class _TurnedOff(Refusal):
    def __init__(self) -> None:
        super().__init__("This bot's operator has turned that feed off. /import takes any fixture list.")


@dataclass(frozen=True)
class StartFollowing(Intent, Question):
    name: str
    cards: Cards | None

    def run(self, request: Request) -> None:
        follows.check_admin(request.actor)
        rated, sources = request.tx.model.teams, request.services.sources
        team, competitions = rated.directory.find(self.name), _competitions(request, self.name)
        if team.key and not _is_a_competition(request, self.name):
            _follow_team(request, team.key)
        elif len(competitions) == 1:
            if competitions[0] in sources.own and request.group.timezone is None:
                ask_for_zone(request, then=self)  # its times may be on the group's own clock
            request.reply(_start(request, competitions, "", self.cards))
        elif competitions or team.candidates:
            named = [(each.name, each.key) for each in competitions[:_OFFERED]]
            named += [(rated.ratings.teams[key].name, key) for key in team.candidates]
            ask(request, Text("Which one?"), self, [(label, replace(self, name=key)) for label, key in named])
        else:
            raise Refusal(
                "I have no feed for “{name}”. /follow lists some that I have, and /import takes any fixture list.",
                name=clip(self.name, 60),
            )
        _get_zone(request)

    def answer(self, request: Request, typed: str) -> None:
        replace(self, name=typed).run(request)


def follow(request: Request, text: str) -> None:
    if _STOP.search(text):
        unfollow(request, _STOP.sub("", text))
    elif not text:
        show_menu(request)
    elif (choice := _CARDS.search(text)) and not _is_a_competition(request, text):  # such as "League One"
        StartFollowing(text[: choice.start()], Cards(choice[1].lower())).run(request)
    else:
        StartFollowing(text, None).run(request)


def _is_a_competition(request: Request, name: str) -> bool:
    own = request.services.sources.own
    return bool(competition_named(name)) or any(fold(name) in each.folded_names or name == each.key for each in own)


def _competitions(request: Request, name: str) -> list[Competition]:
    sources = request.services.sources
    return Availability(request.tx, sources).one_of_each(find_competitions(name, sources.own))


def show_menu(request: Request) -> None:
    sources, followed = request.services.sources, follows.of_group(request.tx, request.group.id)
    if not (sources.on or followed):
        raise _TurnedOff
    known, room = Availability(request.tx, sources), _OFFERED + len(sources.own)
    offered = known.offered()[:room]
    is_complete = len(offered) == room or known.has_tried_all()
    request.reply(view.menu(request.tr, followed, offered, sources, is_complete=is_complete))


def _follow_team(request: Request, key: str) -> None:
    team = request.tx.model.ratings.teams[key]
    competitions = competitions_of(team.league, national=team.national)
    if not competitions:
        raise Refusal("I have no feed for the league of {team}. /import takes any fixture list.", team=team.name)
    own = [each for each in request.services.sources.own if competition_named(each.name) in competitions]
    competitions = Availability(request.tx, request.services.sources).one_of_each([*own, *competitions])
    request.reply(_start(request, competitions, team.name, None))


def tap(request: Request, key: str, cards: str = "") -> None:
    own = {view.button_key(each): each for each in request.services.sources.own}
    competition = own.get(key) or competition_named(key)
    if competition is None or cards not in ("", *Cards):
        raise StaleButton
    follows.check_admin(request.actor)
    if competition.is_own and request.group.timezone is None:
        ask_for_zone(request, then=StartFollowing(competition.key, None))
    request.edit(_start(request, [competition], "", Cards(cards) if cards else None))
    if not cards:
        _get_zone(request)


def _start(request: Request, competitions: Sequence[Competition], team: str, cards: Cards | None) -> Message:
    sources = request.services.sources
    served, known = [each for each in competitions if sources.of(each)], Availability(request.tx, sources)
    if not served and not (sources.on and sources.a_key_would_add(competitions[0])):
        raise _TurnedOff
    outlooks = [known.of(each) for each in served]
    if all(outlook is Outlook.UNPUBLISHED for outlook in outlooks):
        cause = view.not_published(competitions[0], sources)
        raise Refusal(cause.template, **cause.values)
    entry = follows.follow(request.tx, request.group, served, team, cards, request.incoming.thread_id)
    source, is_found = known.source_of(served[0]), outlooks[0] in (Outlook.COMING, Outlook.OVER)
    return view.following(request.tr, entry, source, sources, is_found=is_found)


def _get_zone(request: Request) -> None:
    """Following has begun whatever the answer. The zone tells day from night, for cards and reminders."""
    if request.group.timezone is None:
        ask_for_zone(request)


def unfollow(request: Request, name: str) -> None:
    followed = follows.of_group(request.tx, request.group.id)
    theirs = [competition_of(entry.competition) for entry in followed]
    keys = {competition.key for competition in find_competitions(name, [each for each in theirs if each.is_own])}
    named = [f for f in followed if not name or (mentions(name, f.team) if f.team else f.competition in keys)]
    if not named:
        raise Refusal("The group does not follow that. /follow shows what it does.")
    if len({view.title(entry) for entry in named}) > 1:
        show_menu(request)
    else:
        _stop(request, named[0])


def tap_to_stop(request: Request, follow_id: int) -> None:
    entry = request.tx.session.get(Follow, follow_id)
    if entry is None or entry.group_id != request.group.id:
        raise StaleButton
    _stop(request, entry)


def _stop(request: Request, entry: Follow) -> None:
    follows.check_admin(request.actor)
    follows.stop(request.tx, request.group, entry)
    request.reply(
        Message(request.tr("No longer following {name}. Cards that are up still count.", name=view.title(entry)))
    )


def first_fixtures(context: RenderContext, notice: FirstFixtures) -> list[Message]:
    entry = context.tx.session.get(Follow, notice.follow_id)
    if entry is None:
        return []
    feed, upcoming = context.tx.session.get_one(Feed, entry.competition), queries.next_match(context.tx, entry)
    if upcoming is None and feed.absent_from:
        return [view.absent(context.tr, entry, context.services.sources)]
    said = view.first_fixtures(context.tr, entry, upcoming, feed_answered=feed.document is not None)
    return [Message(said)] if said else []


ROUTES = Routes(
    commands={
        "follow": Command(follow, Text("a league's or team's matches, by themselves"), everyday=True),
        "unfollow": Command(unfollow, None),
    },
    taps={"follow": tap, "follows": show_menu, "unfollow": tap_to_stop},
    posts={FirstFixtures: first_fixtures},
)
