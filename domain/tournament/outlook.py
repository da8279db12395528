"""What a chat is told of a competition: its forecast, and the state of its knockout."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import takewhile

from domain.model.ratings import Ratings, learn
from domain.sources.records import Fixture, Squad
from domain.text import Refusal, Text
from domain.tournament.bracket import Bracket, Tree, knockout_tree
from domain.tournament.engine.simulator import Chances
from domain.tournament.forecast import LateRatings, Setup, set_up
from domain.tournament.progress import RoundStart, rounds_so_far
from domain.tournament.rules.recognise import recognise
from domain.tournament.rules.tree import first_day
from domain.tournament.structure import Stage


@dataclass(frozen=True, slots=True)
class Outlook:
    stages: tuple[Stage, ...]
    title: Stage
    chances: Chances
    notes: tuple[Text, ...]
    is_over: bool
    is_blind: bool
    """Made without the ratings, because they know its future."""


@dataclass(frozen=True, slots=True)
class Knockout:
    tree: Tree
    favourites: tuple[str, ...]
    """The tree's teams, strongest first, on the morning of its first match."""
    has_result: bool
    winners: tuple[frozenset[str], ...]
    """Of each round that is complete."""
    earlier: tuple[tuple[frozenset[str], frozenset[str]], ...]
    """The winners and the losers of each round before the tree's first."""


@dataclass(frozen=True, slots=True)
class Progress:
    year: int
    """In which it began. A feed keeps its name from one season to the next."""
    is_league: bool
    rounds: list[RoundStart]
    knockout: Knockout | Text
    """Or why there is no bracket to pick."""

    @property
    def last_complete(self) -> RoundStart | None:
        return next((start for start in reversed(self.rounds) if start.is_complete), None)


def set_up_fairly(
    fixtures: Sequence[Fixture], name: str, ratings: Ratings, as_of: date | None, squads: Sequence[Squad]
) -> tuple[Setup, bool]:
    """And whether the ratings had to be set aside, because they have learned from `as_of` or later."""
    try:
        return set_up(fixtures, name, ratings, as_of, squads), False
    except LateRatings:
        setup = set_up(fixtures, name, learn([]), as_of)
    why = Text("My ratings already know what came next, so here all teams start equal and only earlier results count.")
    return replace(setup, notes=tuple(filter(None, (why, setup.tournament.caveat)))), True


def progress_of(fixtures: Sequence[Fixture], name: str, ratings: Ratings, squads: Sequence[Squad]) -> Progress:
    tournament = recognise(fixtures, name)
    knockout: Knockout | Text
    try:
        tree = knockout_tree(fixtures, name)
    except Refusal as refusal:
        knockout = Text(refusal.template, **refusal.values)
    else:
        eve, _ = set_up_fairly(fixtures, name, ratings, tree.day, squads)
        levels = zip(eve.tournament.teams, eve.strengths.attack, eve.strengths.defence, strict=True)
        strength = {team: attack + defence for team, attack, defence in levels}
        rounds, named = Bracket.empty(tree.teams).played_in(tournament), tournament.named
        earlier = tournament.rounds[: tournament.rounds.index(rounds[0])]
        knockout = Knockout(
            tree,
            tuple(sorted(tree.teams, key=lambda team: -strength[team])),
            any(tie.legs_played for round_ in rounds for tie in round_.ties) or rounds[0].is_complete,
            tuple(named(round_.victors) for round_ in takewhile(lambda round_: round_.is_complete, rounds)),
            tuple((named(round_.victors), named(round_.beaten)) for round_ in earlier),
        )
    return Progress(first_day(fixtures).year, tournament.is_league, rounds_so_far(fixtures, name), knockout)
