"""/follow: a competition's or a team's fixtures and results."""

import re
from collections.abc import Sequence
from typing import Any

from db.following import feeds, follows, queries
from db.notices import FirstFixtures
from db.tables import Cards, Feed, Follow
from domain.following.choice import competitions_of
from domain.sources.competitions import COMPETITIONS, Competition, competition_named, find_competitions
from domain.teams.names import mentions
from domain.text import Refusal, StaleButton, Text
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


def follow(request: Request) -> None:
    if _STOP.search(request.text):
        request.text = _STOP.sub("", request.text)
        unfollow(request)
    elif not request.text:
        show_menu(request)
    else:
        follows.check_admin(request.actor)
        # "League One" ends like a choice of cards.
        choice = None if competition_named(request.text) else _CARDS.search(request.text)
        _follow_named(
            request, request.text[: choice.start()] if choice else request.text, choice and Cards(choice[1].lower())
        )


def show_menu(request: Request) -> None:
    offered = _served(request, COMPETITIONS)[:_OFFERED]
    request.reply(view.menu(request.tr, follows.of_group(request.tx, request.group.id), offered))


def _follow_named(request: Request, name: str, cards: Cards | None) -> None:
    rated = request.tx.model.teams
    team = rated.directory.find(name)
    competitions = find_competitions(name)
    if team.key and not competition_named(name):
        _follow_team(request, team.key)
    elif len(competitions) == 1:
        request.reply(_start(request, competitions, "", cards))
        _get_zone(request)
    elif competitions or team.candidates:
        keys = [competition.key for competition in competitions[:_OFFERED]] + list(team.candidates)
        labels = [c.name for c in competitions[:_OFFERED]] + [rated.ratings.teams[key].name for key in team.candidates]
        ask(
            request,
            "follow which",
            {"keys": keys, "cards": cards},
            Text("Which one?"),
            list(zip(labels, range(len(keys)), strict=True)),
        )
    else:
        raise Refusal(
            "I have no feed for “{name}”. /follow lists some that I have, and /import takes any fixture list.",
            name=clip(name, 60),
        )


def with_choice(request: Request, known: dict[str, Any]) -> None:
    follows.check_admin(request.actor)
    name = request.text
    if request.incoming.tap_id:
        name = dict(enumerate(known["keys"])).get(request.numbers(1)[0], "")
    _follow_named(request, name, known["cards"] and Cards(known["cards"]))


def _follow_team(request: Request, key: str) -> None:
    team = request.tx.model.ratings.teams[key]
    competitions = competitions_of(team.league, national=team.national)
    if not competitions:
        raise Refusal("I have no feed for the league of {team}. /import takes any fixture list.", team=team.name)
    request.reply(_start(request, competitions, team.name, None))
    _get_zone(request)


def tap(request: Request) -> None:
    key, _, cards = request.text.partition(":")
    competition = competition_named(key)
    if competition is None or cards not in ("", *Cards):
        raise StaleButton
    follows.check_admin(request.actor)
    request.edit(_start(request, [competition], "", Cards(cards) if cards else None))
    if not cards:
        _get_zone(request)


def _start(request: Request, competitions: Sequence[Competition], team: str, cards: Cards | None) -> Message:
    served = _served(request, competitions)
    entry = follows.follow(request.tx, request.group, served, team, cards, request.incoming.thread_id)
    source = feeds.source_for(served[0], request.services.sources)
    assert source
    return view.following(request.tr, entry, source)


def _served(request: Request, competitions: Sequence[Competition]) -> list[Competition]:
    if served := [each for each in competitions if feeds.source_for(each, request.services.sources)]:
        return served
    raise Refusal("This bot's operator has turned that feed off. /import takes any fixture list.")


def _get_zone(request: Request) -> None:
    """Following has begun whatever the answer. The zone tells day from night, for cards and reminders."""
    if request.group.timezone is None:
        ask_for_zone(request)


def unfollow(request: Request) -> None:
    name, followed = request.text, follows.of_group(request.tx, request.group.id)
    keys = {competition.key for competition in find_competitions(name)}
    named = [f for f in followed if not name or (mentions(name, f.team) if f.team else f.competition in keys)]
    if not named:
        raise Refusal("The group does not follow that. /follow shows what it does.")
    if len({view.title(entry) for entry in named}) > 1:
        show_menu(request)
    else:
        _stop(request, named[0])


def tap_to_stop(request: Request) -> None:
    entry = request.tx.session.get(Follow, request.numbers(1)[0])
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
    answered = context.tx.session.get_one(Feed, entry.competition).document is not None
    return view.first_fixtures(context.tr, entry, queries.next_match(context.tx, entry), feed_answered=answered)


ROUTES = Routes(
    commands={
        "follow": Command(follow, Text("a league's or team's matches, by themselves"), everyday=True),
        "unfollow": Command(unfollow, None),
    },
    taps={"follow": tap, "follows": show_menu, "unfollow": tap_to_stop},
    answers={"follow which": with_choice},
    posts={FirstFixtures: first_fixtures},
)
