"""How far a competition has got: the rounds that have begun, and those that are complete."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from statistics import median_low

from domain.sources.records import Fixture, Status
from domain.text import Text
from domain.tournament.rules.layout import Layout, lay_out
from domain.tournament.rules.recognise import recognise
from domain.tournament.rules.rounds import stage_of
from domain.tournament.rules.tree import first_day

_NUMBER = re.compile(r"\b(\d{1,3})\D*$")


@dataclass(frozen=True, slots=True)
class RoundStart:
    label: Text
    day: date
    """Pass it as `as_of` for the forecast from the eve of that round."""
    is_complete: bool


def rounds_so_far(fixtures: Sequence[Fixture], name: str) -> list[RoundStart]:
    """The rounds that have a result, in order. A match that is played out of its turn holds up no round."""
    tournament, layout = recognise(fixtures, name), lay_out(fixtures)
    matchdays = sorted((median_low(first_day([f]) for f in own), n, own) for n, own in _matchdays(layout).items())
    usual_days = [date.min, *(day for day, _, _ in matchdays), date.max]
    starts: list[RoundStart] = []
    for before, (_, number, own), after in zip(usual_days, matchdays, usual_days[2:], strict=False):
        in_turn = [f for f in own if before < first_day([f]) < after] or own
        if any(f.score for f in in_turn):
            label = Text("Matchday {number}", number=number)
            starts.append(RoundStart(label, first_day(in_turn), all(f.score for f in in_turn)))
    main = [round_ for round_ in tournament.rounds if not round_.for_third_place]
    for round_, ties in zip(main, layout.rounds, strict=False):
        day = first_day([leg for legs in ties for leg in legs if leg.score])
        if day < date.max:
            starts.append(RoundStart(stage_of(round_, main).label, day, round_.is_complete))
    return starts


def _matchdays(layout: Layout) -> dict[int, list[Fixture]]:
    """By a league's own numbers if it has them. Otherwise matchday 3 is each team's third match."""
    listed = [f for f in layout.table if f.day and f.status not in (Status.POSTPONED, Status.CANCELLED)]
    numbers = {f.round: int(found[1]) for f in listed if (found := _NUMBER.search(f.round))}
    is_numbered = len(layout.groups) == 1 and len(numbers) > 1 and all(f.round in numbers for f in listed)
    matchdays = defaultdict(list)
    played: Counter[str] = Counter()
    for f in sorted(listed, key=lambda f: first_day([f])):
        played.update((f.home, f.away))
        matchdays[numbers[f.round] if is_numbered else max(played[f.home], played[f.away])].append(f)
    return matchdays
