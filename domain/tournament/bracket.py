"""The bracket game: the tree, and one member's picks in it.

Picks are stored as one character a tie, round by round from the first: `0` for the upper team, `1` for the
lower, `-` for no pick yet.
"""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from datetime import date, datetime
from math import comb, perm, prod

from domain.sources.records import Fixture, Status
from domain.text import Refusal, Text
from domain.tournament.rules.layout import lay_out
from domain.tournament.rules.recognise import recognise
from domain.tournament.rules.rounds import named_round
from domain.tournament.rules.tree import first_day
from domain.tournament.strengths import sample_seats
from domain.tournament.structure import Round, Tournament

MOST_TEAMS = 64
_OPEN = "-"


@dataclass(frozen=True, slots=True)
class Tree:
    teams: tuple[str, ...]
    """From top to bottom: neighbours meet, and then their winners."""
    day: date | None
    """Of the first match, as is `kickoff`. Either is None while the fixtures do not give it."""
    kickoff: datetime | None
    fixed: bool
    """False where later rounds are drawn, so that the real pairings may differ from the tree's."""


@dataclass(frozen=True, slots=True)
class Pick:
    tie: int
    round: Text
    sides: tuple[str, str]


@dataclass(frozen=True, slots=True)
class Bracket:
    teams: tuple[str, ...]
    picks: str
    earned: int = 0
    """Points from rounds that were played before more teams entered."""

    @classmethod
    def empty(cls, teams: Sequence[str]) -> "Bracket":
        return cls(tuple(teams), _OPEN * (len(teams) - 1))

    def rounds(self) -> list[list[str | None]]:
        """The teams picked to win, round by round."""
        line, size = self._line(), len(self.teams)
        return [line[2 * size - (size >> n) : 2 * size - (size >> n + 1)] for n in range(size.bit_length() - 1)]

    def winners(self) -> list[str | None]:
        """The team picked in each tie."""
        return self._line()[len(self.teams) :]

    def pick(self, tie: int) -> Pick | None:
        """The choice that a tie offers, once both its sides are picked."""
        if not 0 <= tie < len(self.picks):
            return None
        upper, lower = self._line()[2 * tie : 2 * tie + 2]
        teams_left = 1 << (len(self.picks) - tie).bit_length()
        return Pick(tie, named_round(teams_left)[1], (upper, lower)) if upper and lower else None

    def next_pick(self) -> Pick | None:
        """None once the bracket is complete."""
        return self.pick(self.picks.find(_OPEN))

    def choose(self, tie: int, team: str) -> "Bracket":
        """Picks the team in that tie, and clears the later picks of the team that it now puts out."""
        offered = self.pick(tie)
        if not offered or team not in offered.sides:
            raise Refusal("{team} is not in that tie of your bracket now. Pick from the latest buttons.", team=team)
        side = offered.sides.index(team)
        picks = [_OPEN if index > tie and winner == offered.sides[1 - side] else pick
                 for index, (pick, winner) in enumerate(zip(self.picks, self.winners(), strict=True))]  # fmt: skip
        picks[tie] = str(side)
        return replace(self, picks="".join(picks))

    def filled(self, favourites: Sequence[str]) -> "Bracket":
        """With each tie that has no pick given to whichever side comes first in `favourites`."""
        ranks, bracket = {team: rank for rank, team in enumerate(favourites)}, self
        while offered := bracket.next_pick():
            bracket = bracket.choose(offered.tie, min(offered.sides, key=lambda team: ranks.get(team, len(ranks))))
        return bracket

    def carried_to(self, teams: Sequence[str]) -> "Bracket":
        """On another tree, where each team goes as near to the title as it was picked to, unless it meets its equal."""
        teams_left = {team: len(picked) for picked in self.rounds() for team in picked if team}
        line: list[str | None] = list(teams)
        picks = ""
        for tie in range(len(teams) - 1):
            sides, going_on = line[2 * tie : 2 * tie + 2], 1 << (len(teams) - 1 - tie).bit_length() - 1
            upper, lower = (teams_left.get(side or "", len(teams)) for side in sides)
            fits = upper != lower and min(upper, lower) <= going_on
            picks += str(int(lower < upper)) if fits else _OPEN
            line.append(sides[lower < upper] if fits else None)
        return Bracket(tuple(teams), picks, self.earned)

    def points(self, tournament: Tournament) -> list[int]:
        """The points so far in each round: 1, 2, 4, … for each picked team that has won in it."""
        return self.points_for([tournament.named(round_.victors) for round_ in self.played_in(tournament)])

    def points_for(self, winners: Sequence[Set[str]]) -> list[int]:
        """The same, from the winners of its first rounds."""
        rounds = zip(self.rounds(), winners, strict=False)
        return [len(won & set(picked)) << index for index, (picked, won) in enumerate(rounds)]

    def played_in(self, tournament: Tournament) -> list[Round]:
        """The tournament's rounds that these picks are for."""
        rounds = [round_ for round_ in _last_rounds(tournament) if len(round_.sources) <= len(self.teams)]
        if len(self.teams) != 1 << len(rounds):
            raise Refusal("The fixtures no longer have the knockout that this bracket was picked for.")
        return rounds

    def _line(self) -> list[str | None]:
        """The teams, then each tie's picked winner, so that tie n is between items 2n and 2n + 1."""
        line: list[str | None] = list(self.teams)
        for tie, pick in enumerate(self.picks):
            line.append(None if pick == _OPEN else line[2 * tie + int(pick)])
        return line


def _last_rounds(tournament: Tournament) -> list[Round]:
    """The last rounds, from where no more teams enter."""
    rounds: list[Round] = []
    for round_ in reversed([round_ for round_ in tournament.rounds if not round_.for_third_place]):
        if len(round_.sources) != 2 << len(rounds) or len(round_.sources) > MOST_TEAMS:
            break
        if rounds and sorted(rounds[0].sources) != list(round_.winners):
            break
        rounds.insert(0, round_)
    return rounds


def knockout_tree(fixtures: Sequence[Fixture], name: str) -> Tree:
    """Raises a Refusal for a league, and while the first round's ties are not all known."""
    tournament = recognise(fixtures, name)
    rounds = _last_rounds(tournament)
    if not rounds:
        raise Refusal("A bracket needs a knockout, and this competition is a league. Try /tournament.")
    index = tournament.rounds.index(rounds[0])
    seats = sample_seats(tournament)  # the runs put each real tie in its place in the tree
    entrants = [seats[seat] for seat in rounds[0].entrants]
    played_out = index == 0 and tournament.table and tournament.table.is_complete
    if len(rounds[0].ties) < len(rounds[0].hosts) and not (played_out and max(map(len, entrants)) == 1):
        raise Refusal(
            "The bracket opens once every tie of this round is known: {round}.", round=named_round(len(entrants))[1]
        )
    ties = [0]
    for round_, earlier in zip(rounds[:0:-1], rounds[-2::-1], strict=True):
        ties = [earlier.winners.index(round_.sources[2 * tie + side]) for tie in ties for side in (0, 1)]
    teams = tuple(entrants[2 * tie + side][0] for tie in ties for side in (0, 1))

    matches = [leg for listed in lay_out(fixtures).rounds[index : index + 1] for legs in listed for leg in legs]
    matches = [match for match in matches if match.status not in (Status.POSTPONED, Status.CANCELLED)]
    day = first_day(matches)
    kickoffs = [match.kickoff for match in matches if match.kickoff]
    timed = all(match.kickoff for match in matches if match.day == day)
    fixed = not any(round_.pots for round_ in rounds[1:-1])
    return Tree(teams, day if day < date.max else None, min(kickoffs) if kickoffs and timed else None, fixed)


def possible_brackets(teams: int, groups: Sequence[int] = ()) -> int:
    """The ways to fill a knockout of this many teams, after naming the top two of groups of these sizes.

    >>> possible_brackets(16)
    32768
    """
    return prod(perm(size, 2) for size in groups) << teams - 1


def possible_progressions(teams: int) -> int:
    """The ways to name who is left after each halving of the field, if groups and pairings are ignored.

    >>> possible_progressions(4)
    12
    """
    return prod(comb(teams >> n, teams >> n + 1) for n in range(teams.bit_length() - 1))
