"""Which imported matches share a card."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from domain.importing.entries import Entry

_OWN_CARDS = 3


@dataclass(frozen=True, slots=True)
class SharedRound:
    key: str
    name: str
    numbers: list[int]


def shared_rounds(entries: Sequence[Entry], first_new: int) -> list[SharedRound]:
    """The rounds of more than three matches that gain one. Where the list names none, a week is a round."""
    rounds: dict[str | date, list[tuple[date, int]]] = defaultdict(list)
    for entry in entries:
        if entry.number and (day := entry.fixture.day):
            rounds[entry.fixture.round or week_of(day)].append((day, entry.number))
    shared = []
    for name, members in rounds.items():
        days, numbers = sorted(day for day, _ in members), [number for _, number in members]
        if len(members) > _OWN_CARDS and max(numbers) >= first_new:
            named = name if isinstance(name, str) else ""
            title = f"Round {named}" if named.isdecimal() else named or str(days[0])  # a card translates this form
            # The week tells this season's round 1 from the last one's.
            shared.append(SharedRound(f"{week_of(days[len(days) // 2])} {named}", title, numbers))
    return shared


def week_of(day: date) -> date:
    """Its Tuesday, so that Monday's match stays with its weekend."""
    return day - timedelta(days=(day.weekday() - 1) % 7)
