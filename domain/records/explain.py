"""How a forecast got from the starting point to its number, and what its hidden assumptions are worth.

The group's forecast is the mean of its members', so each of its figures is the mean of theirs.
A member's own is that of a group of one.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from domain.game.factors import overlaps
from domain.game.forecast import Ballot, Odds, Rule, Totals, Vote, combine
from domain.game.question import Probabilities

Votes = Mapping[str, Vote]
"""One member's votes by the factor's name."""

_TOWARDS_HOME, _TOWARDS_AWAY = 1, -1
_NOTHING = (0.0, 0.0, 0.0)
_LADDER = (Vote.STRONGLY_AWAY, Vote.AWAY, Vote.EVEN, Vote.HOME, Vote.STRONGLY_HOME)


@dataclass(frozen=True, slots=True)
class Step:
    """The forecast with this factor and those above it on the card."""

    factor: str
    weight: int
    forecast: Probabilities


@dataclass(frozen=True, slots=True)
class Joined:
    """Two overlapping factors counted as one, with the larger weight and the mean vote."""

    names: tuple[str, str]
    forecast: Probabilities


@dataclass(frozen=True, slots=True)
class Assumptions:
    equal_weights: Probabilities | None
    """With each ballot's weight spread evenly. None if it already is."""
    without_even: Probabilities | None
    """With even votes, and the even half of slight ones, left out. None if there are none."""
    joined: tuple[Joined, ...]
    low: Probabilities
    high: Probabilities
    """Each outcome's range when the votes on one factor move by a step."""
    decisive: str
    """The factor on which that step matters most."""


@dataclass(frozen=True, slots=True)
class Explanation:
    members: int
    typed: int
    """How many gave exact numbers. They stand at the starting point until the steps are over."""
    steps: tuple[Step, ...]
    forecast: Probabilities
    shared_votes: dict[str, Vote] | None
    """Where everyone cast the same ballot, its arithmetic is the forecast's."""
    assumptions: Assumptions | None
    """None if nobody voted."""


def explain(
    rule: Rule, weights: Mapping[str, int], ballots: Sequence[Votes], typed: Sequence[Probabilities] = ()
) -> Explanation:
    """`weights` has the factors in the card's order. There is at least one ballot or typed forecast."""
    weights = {name: weight for name, weight in weights.items() if any(name in votes for votes in ballots)}
    steps, totals = [], [rule.totals([])] * len(ballots)
    for name, weight in weights.items():
        totals = [
            _plus(so_far, rule.totals([(weight, votes[name])])) if name in votes else so_far
            for votes, so_far in zip(ballots, totals, strict=True)
        ]
        steps.append(Step(name, weight, combine([*map(rule.chances, totals), *[rule.start] * len(typed)])))
    count = _Count(rule, weights, ballots, totals, typed)
    is_unanimous = not typed and all(votes == ballots[0] for votes in ballots)
    return Explanation(
        members=len(ballots) + len(typed),
        typed=len(typed),
        steps=tuple(steps),
        forecast=count.forecast(),
        shared_votes=dict(ballots[0]) if is_unanimous else None,
        assumptions=count.assumptions() if ballots else None,
    )


@dataclass(frozen=True, slots=True)
class _Count:
    """Everyone's ballots, added up, so that a change to one factor costs only that factor."""

    rule: Rule
    weights: Mapping[str, int]
    ballots: Sequence[Votes]
    totals: Sequence[Totals]
    typed: Sequence[Probabilities]

    def forecast(self) -> Probabilities:
        return combine([*map(self.rule.chances, self.totals), *self.typed])

    def assumptions(self) -> Assumptions:
        actual = self.forecast()
        stepped = [(name, self._stepped(name, way)) for name in self.weights for way in (_TOWARDS_HOME, _TOWARDS_AWAY)]
        homes, draws, aways = zip(actual, *(chances for _, chances in stepped), strict=True)
        has_unequal = any(len({self.weights[name] for name in votes}) > 1 for votes in self.ballots)
        has_even = any(vote is Vote.EVEN or vote.is_slight for votes in self.ballots for vote in votes.values())
        return Assumptions(
            equal_weights=self._recounted(self._equal) if has_unequal else None,
            without_even=self._recounted(self._sided) if has_even else None,
            joined=tuple(self._joined()),
            low=(min(homes), min(draws), min(aways)),
            high=(max(homes), max(draws), max(aways)),
            decisive=max(stepped, key=lambda each: round(distance(each[1], actual), 9))[0],
        )

    def _recounted(self, ballot_of: Callable[[Votes], Ballot]) -> Probabilities:
        changed = [self.rule.chances(self.rule.totals(ballot_of(votes))) for votes in self.ballots]
        return combine([*changed, *self.typed])

    def _amended(self, change_of: Callable[[Votes], Totals]) -> Probabilities:
        """In a change, a negative weight takes a vote back."""
        changed = [
            self.rule.chances(_plus(totals, change_of(votes)))
            for votes, totals in zip(self.ballots, self.totals, strict=True)
        ]
        return combine([*changed, *self.typed])

    def _equal(self, votes: Votes) -> Ballot:
        mean = sum(self.weights[name] for name in votes) / len(votes)
        return [(mean, vote) for vote in votes.values()]

    def _sided(self, votes: Votes) -> Ballot:
        return [
            (self.weights[name] / 2, Vote(2 * vote)) if vote.is_slight else (self.weights[name], vote)
            for name, vote in votes.items()
            if vote is not Vote.EVEN
        ]

    def _stepped(self, name: str, way: int) -> Probabilities:
        weight, cast = self.weights[name], {votes[name] for votes in self.ballots if name in votes}
        changes = {v: self.rule.totals([(-weight, v), (weight, _next(self.rule, v, way))]) for v in cast}
        return self._amended(lambda votes: changes[votes[name]] if name in votes else _NOTHING)

    def _joined(self) -> Iterator[Joined]:
        for pair in combinations(self.weights, 2):
            if overlaps(*pair) and any(votes.keys() >= set(pair) for votes in self.ballots):
                yield Joined(pair, self._as_one(pair))

    def _as_one(self, pair: tuple[str, str]) -> Probabilities:
        half = max(self.weights[name] for name in pair) / 2
        return self._amended(
            lambda votes: self.rule.totals(
                [(half - self.weights[name], votes[name]) for name in pair if votes.keys() >= set(pair)]
            )
        )


def distance(first: Probabilities, second: Probabilities) -> float:
    """How far the chance that moves most does move."""
    return max(abs(one - other) for one, other in zip(first, second, strict=True))


def _plus(totals: Totals, added: Totals) -> Totals:
    return totals[0] + added[0], totals[1] + added[1], totals[2] + added[2]


def _next(rule: Rule, vote: Vote, way: int) -> Vote:
    """One step that way, if there is one. Where shares are counted, a step is from a side to even or back."""
    if isinstance(rule, Odds):
        return _LADDER[min(max(_LADDER.index(vote) + way, 0), len(_LADDER) - 1)]
    return Vote(Vote.HOME * way) if vote is Vote.EVEN else vote if vote * way > 0 else Vote.EVEN
