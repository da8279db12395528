"""Matches that may be a cup's next ties: those that members typed, and the rows of a later list."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from domain.importing.entrants import Entrants, Source, Word
from domain.importing.entries import Entry
from domain.sources.records import Fixture
from domain.sources.rounds import in_english, round_name
from domain.sources.slots import UNKNOWN
from domain.teams.names import team_key
from domain.tournament.rules.tree import first_day

Pair = tuple[str, str]

_EARLIEST = timedelta(days=7)
"""A match that is typed for longer than this before its slot's day is a friendly."""
_LATEST = timedelta(days=120)


@dataclass(frozen=True, slots=True, eq=False)
class Offer:
    entry: Entry
    day: date | None
    is_listed: bool
    index: int | None = None
    """In the list that is being imported."""
    is_guest: bool = False
    """Typed, and allowed to bring in a team that had a bye."""
    is_in_doubt: bool = False
    """Voided, as a walkover or as a mistake. Until somebody says who went through, it gives way to any other."""


class Offers:
    def __init__(self, offers: Sequence[Offer], rows: Sequence[Fixture]) -> None:
        self.after = date.min
        """The day before which no tie of this round can be."""
        self._teams = {key for row in rows for key in _keys(row)}
        self._left = list(offers)
        self._past_rounds: set[str] = set()

    def close_round(self, ties: Sequence[Entry]) -> None:
        """A voided match was a mistake if one of its teams has since been given a tie in this round."""
        numbers = {key: tie.number or 0 for tie in ties for key in _keys(tie.fixture)}
        for offer in [offer for offer in self._left if offer.is_in_doubt]:
            if any(numbers.get(key, 0) > (offer.entry.number or 0) for key in _keys(offer.entry.fixture)):
                self._left.remove(offer)
        matches = [tie.fixture for tie in ties]
        self.after = first_day(matches) if any(match.day for match in matches) else self.after
        self._past_rounds.add(round_name(matches[0].round).key)

    def take(
        self,
        leg: Fixture,
        entrants: Entrants,
        teams: Pair = ("", ""),
        *,
        may_swap: bool = False,
        is_settled: bool = False,
        takes_strangers: bool = False,
    ) -> tuple[Offer, Pair] | None:
        """The nearest in time that is this leg, and its teams in the order of the leg's sides.

        `teams` are those that the results put there. Once it `is_settled`, no others will do.
        """
        timely = (o for o in self._left if self._is_timely(o, leg) and not (is_settled and o.is_in_doubt))
        for offer in sorted(timely, key=lambda o: (o.is_in_doubt, abs((o.day or date.max) - (leg.day or self.after)))):
            row = offer.entry.fixture
            for sides in [(row.home, row.away), (row.away, row.home)][: 1 + may_swap]:
                is_meant = tuple(map(team_key, sides)) == tuple(map(team_key, teams))
                if is_meant or (not is_settled and self._may_meet(offer, sides, leg, entrants, takes_strangers)):
                    self._left.remove(offer)
                    self._teams.update(_keys(row))
                    entrants.claim(row.home)
                    entrants.claim(row.away)
                    return offer, sides
        return None

    def take_replay(self, leg: Fixture) -> Entry | None:
        """The next match between this leg's teams."""
        theirs = (o for o in self._left if set(_keys(o.entry.fixture)) == set(_keys(leg)) and not o.is_in_doubt)
        later = (o for o in theirs if o.day and leg.day and timedelta() <= o.day - leg.day <= _LATEST)
        if offer := min(later, key=lambda o: o.day or date.max, default=None):
            self._left.remove(offer)
        return offer.entry if offer else None

    def _is_timely(self, offer: Offer, leg: Fixture) -> bool:
        named, theirs = round_name(offer.entry.fixture.round), round_name(leg.round)
        is_other_leg = (
            named.has_legs and theirs.has_legs and in_english(offer.entry.fixture.round) != in_english(leg.round)
        )
        if named.key and (named.key in self._past_rounds or named.is_for_third != theirs.is_for_third or is_other_leg):
            return False
        if named.teams and theirs.teams and named.teams != theirs.teams:
            return False
        earliest = leg.day - _EARLIEST if leg.day and not offer.is_listed else date.min
        expected = leg.day or self.after
        return offer.day is None or (offer.day >= max(self.after, earliest) and offer.day - expected <= _LATEST)

    def _may_meet(self, offer: Offer, sides: Pair, leg: Fixture, entrants: Entrants, takes_strangers: bool) -> bool:
        """Each must come from a source of its own. A list may also bring in teams that had a bye."""
        word = Word.RUNS_AHEAD if offer.is_listed or entrants.after_groups else Word.FOLLOWS
        if leg.round and round_name(offer.entry.fixture.round).key == round_name(leg.round).key and offer.is_listed:
            word = Word.OVERRULES
        sources, strangers = set(), 0
        for slot, team in zip((leg.home, leg.away), sides, strict=True):
            if slot != UNKNOWN:
                sources.add(slot if entrants.sources.get(slot, Source((slot,), slot)).may_send(team, word) else "")
            elif (offer.is_listed or offer.is_guest) and team_key(team) not in self._teams:
                strangers += 1
            else:
                sources.add(entrants.source_of(team, word))
        may_be_strangers = takes_strangers or (word is Word.OVERRULES and leg.day is not None)
        return len(sources - {""}) + strangers == 2 and (strangers < 2 or may_be_strangers)


def _keys(row: Fixture) -> Pair:
    return team_key(row.home), team_key(row.away)
