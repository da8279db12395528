"""Who can play in one round of a knockout, and in which of its slots."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from domain.sources.records import Fixture
from domain.teams.names import team_key
from domain.text import Refusal
from domain.tournament.rules.recognise import recognise
from domain.tournament.rules.tree import is_open
from domain.tournament.strengths import sample_seats


class Word(Enum):
    """How the word of whoever names a tie stands to the results that the group has."""

    FOLLOWS = auto()
    """A typed match, which may be a friendly."""
    RUNS_AHEAD = auto()
    """A list, which may come before they are in."""
    OVERRULES = auto()
    """A list that names the round."""


@dataclass(frozen=True, slots=True)
class Source:
    """What sends one team on: a tie, a bye, or a place in a group."""

    teams: tuple[str, ...]
    """Those that it could ever send."""
    sends: str = ""
    """Empty until that is decided."""

    def may_send(self, team: str, word: Word) -> bool:
        is_open = word is Word.OVERRULES or (word is Word.RUNS_AHEAD and not self.sends)
        return team_key(team) in map(team_key, self.teams if is_open else (self.sends,))

    def of_loser(self) -> "Source":
        return Source(self.teams, next((team for team in self.teams if self.sends and team != self.sends), ""))


@dataclass(slots=True)
class Entrants:
    sources: dict[str, Source]
    """By the slot that calls for each. A team with a bye is called by its name."""
    after_groups: bool = False
    free: set[str] = field(init=False)
    """The sources that no tie of the round has called for."""

    def __post_init__(self) -> None:
        self.free = set(self.sources)

    def claim(self, side: str) -> None:
        self.free.discard(side if side in self.sources else self.source_of(side, Word.OVERRULES))

    def source_of(self, team: str, word: Word) -> str:
        able = (key for key in self.free if self.sources[key].may_send(team, word))
        return min(able, key=lambda key: (self.sources[key].sends != team, key), default="")

    def is_open(self, side: str) -> bool:
        return is_open(side) or (side in self.sources and side not in self.sources[side].teams)

    def decided(self, side: str) -> str:
        """The team that a side is known to be, if any."""
        return self.sources.get(side, Source(())).sends if self.is_open(side) else side


def from_groups(groups: list[list[str]], ties: Sequence[tuple[str, str]], rows: list[Fixture], name: str) -> Entrants:
    """The places that the first knockout round calls for, decided once the tables are complete and need no lots."""
    teams = [team for group in groups for team in group]
    placed, opponents = _final_tables(rows, name)
    sources: dict[str, Source] = {}
    for tie in ties:
        for side, other in (tie, tie[::-1]):
            if side[0].isdecimal() and side not in teams:
                theirs = [
                    groups[index] for letter in side[1::2] if 0 <= (index := ord(letter) - ord("A")) < len(groups)
                ]
                sends = placed.get(side) or opponents.get(placed.get(other, other), "")
                sources[side] = Source(tuple(team for group in theirs for team in group), sends)
    if not sources:
        sources = {team: Source((team,)) for team in teams}
    return Entrants(sources, after_groups=True)


def _final_tables(rows: list[Fixture], name: str) -> tuple[dict[str, str], dict[str, str]]:
    """The team in each place, and each team's first opponent, as far as every run agrees."""
    try:
        tournament = recognise(rows, name)
    except Refusal:
        return {}, {}
    if not (tournament.rounds and tournament.table and tournament.table.is_complete):
        return {}, {}
    sure = [teams[0] if len(teams) == 1 else "" for teams in sample_seats(tournament)]
    sizes = enumerate(tournament.table.sizes)
    places = [f"{place + 1}{chr(ord('A') + group)}" for group, size in sizes for place in range(size)]
    first = [sure[seat] for seat in tournament.rounds[0].entrants]
    return dict(zip(places, sure, strict=False)), {team: first[place ^ 1] for place, team in enumerate(first) if team}
