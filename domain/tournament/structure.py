"""A competition as it stands on one day, with its teams numbered. Everything here can be hashed."""

from dataclasses import dataclass, field
from enum import Enum, auto

from domain.game.question import Goals
from domain.text import Text

NOBODY = -1
"""In place of a host: neutral ground."""
FIRST_NAMED = -2
"""In place of a host: whoever is drawn first."""


class Measure(Enum):
    POINTS = auto()
    GOAL_DIFFERENCE = auto()
    GOALS = auto()
    AWAY_GOALS = auto()
    WINS = auto()


@dataclass(frozen=True, slots=True)
class TieBreak:
    """Up to three measures, in order, that part the teams which earlier tie-breaks left level."""

    measures: tuple[Measure, ...]
    head_to_head: bool = False
    """Count only the matches among those level teams."""


@dataclass(frozen=True, slots=True)
class Stage:
    """Something that a team can reach: a column of a forecast."""

    key: str
    label: Text = field(compare=False)
    seats: tuple[int, ...] = ()
    """The seats whose teams have reached it; see `Tournament`."""


@dataclass(frozen=True, slots=True)
class TableMatch:
    home: int
    away: int
    host: int
    goals: Goals | None


@dataclass(frozen=True, slots=True)
class Table:
    """A league, or all the groups of a group stage."""

    sizes: tuple[int, ...]
    """The teams are numbered group by group."""
    matches: tuple[TableMatch, ...]
    tie_breaks: tuple[TieBreak, ...]
    deductions: tuple[int, ...]
    thirds: str = ""
    """Where the best third-placed teams go; see thirds.py."""

    @property
    def is_complete(self) -> bool:
        return all(match.goals for match in self.matches)


@dataclass(frozen=True, slots=True)
class Tie:
    """A pairing that has really been made. Goals are the first team's, then the second's."""

    first: int
    second: int
    legs_played: tuple[Goals, ...] = ()
    winner: int | None = None


@dataclass(frozen=True, slots=True)
class Round:
    start: int
    """The first of the seats that it adds."""
    sources: tuple[int, ...]
    """The seats that its teams come from, two for each tie."""
    hosts: tuple[int, ...]
    """For each tie, the team that would be at home in a single match."""
    pots: tuple[tuple[int, ...], ...] = ()
    """Positions in `sources` that a draw shuffles among themselves."""
    legs: int = 1
    away_goals: bool = False
    ties: tuple[Tie, ...] = ()
    for_third_place: bool = False

    @property
    def entrants(self) -> range:
        return range(self.start, self.start + len(self.sources))

    @property
    def winners(self) -> range:
        return range(self.entrants.stop, self.entrants.stop + len(self.hosts))

    @property
    def losers(self) -> range:
        return range(self.winners.stop, self.winners.stop + len(self.hosts))

    @property
    def victors(self) -> set[int]:
        """The teams that have really won their tie."""
        return {tie.winner for tie in self.ties if tie.winner is not None}

    @property
    def beaten(self) -> set[int]:
        return {team for tie in self.ties if tie.winner is not None for team in (tie.first, tie.second)} - self.victors

    @property
    def is_complete(self) -> bool:
        return len(self.victors) == len(self.hosts)


@dataclass(frozen=True, slots=True)
class Tournament:
    """A run fills a row of numbered seats with teams, and rounds and stages name the seats that they read.

    First come the final tables, group by group from the top (in a plain cup, the teams in order), then the
    best thirds. Each round then adds its entrants as they were paired, its winners and its losers.
    """

    teams: tuple[str, ...]
    table: Table | None
    rounds: tuple[Round, ...]
    stages: tuple[Stage, ...]
    caveat: Text | None = field(default=None, compare=False)
    """What the forecast leaves out, for the reader."""

    @property
    def title(self) -> Stage:
        return next(stage for stage in self.stages if stage.key in ("champion", "first"))

    def named(self, teams: set[int]) -> frozenset[str]:
        return frozenset(self.teams[team] for team in teams)

    @property
    def is_league(self) -> bool:
        return not self.rounds

    @property
    def is_over(self) -> bool:
        if self.rounds:
            return self.rounds[-1].is_complete
        return self.table is not None and self.table.is_complete
