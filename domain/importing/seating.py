"""Each tie in its place in the cup, whether results decided it, a member typed it or a later list gave it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, tzinfo
from itertools import chain, repeat

from domain.game.life import State
from domain.game.question import Kind
from domain.importing.entrants import Entrants, Source, from_groups
from domain.importing.entries import Entry, Known, Matches, as_played, is_timed
from domain.importing.offers import Offer, Offers, Pair
from domain.importing.respelling import is_respelling
from domain.sources.records import Fixture, Status
from domain.sources.rounds import round_name
from domain.sources.slots import UNKNOWN, slots
from domain.teams.names import team_key
from domain.text import Refusal
from domain.tournament.rules.facts import Facts
from domain.tournament.rules.layout import Layout, lay_out
from domain.tournament.rules.tree import Legs, first_day, is_open, legs_of, sides_of

_NOT_BEGUN = (State.SCHEDULED, State.WAITING, State.OPEN, State.VOID)


@dataclass(frozen=True, slots=True)
class Cup:
    """A competition as one group has it."""

    name: str
    entries: Sequence[Entry]
    matches: Matches
    zone: tzinfo | None
    through: Mapping[Pair, str] = field(default_factory=dict)
    """Who members said went through, by the tie's teams in alphabetical order."""
    guests: Collection[int] = ()
    """The typed matches that members said are ties, though they bring in a new team."""


@dataclass(slots=True)
class Seating:
    entries: list[Entry]
    """Those that are listed, with teams in the slots that are decided."""
    rows: list[Fixture] = field(default_factory=list)
    """The same as they were played."""
    seated: dict[int, Entry] = field(default_factory=dict)
    """The entry that each of the later rows became, by its index."""
    due: list[Entry] = field(default_factory=list)
    """Slots that are decided and have no match."""
    withdrawn: dict[int, int] = field(default_factory=dict)
    """By place, the number of a slot's match that is not its tie after all."""
    stuck: list[Pair] = field(default_factory=list)
    """Ties that are over with no winner."""
    awaited: list[Fixture] = field(default_factory=list)
    """The last leg of each other tie that has its teams and no winner."""
    would_be_guests: list[Known] = field(default_factory=list)
    """Typed matches that are ties if their new team had a bye, and else friendlies."""


def seat(cup: Cup, later: Mapping[int, Fixture] | None = None) -> Seating:
    """`later` is the rows of a new list that may be its next ties."""
    made = _Seater(cup, later or {}).seating()
    seated = {entry.number for entry in made.entries}
    typed = {number for number, match in cup.matches.items() if match.is_typed and match.state is not State.VOID}
    if not later and (others := typed - seated):
        widest = _Seater(replace(cup, guests=others.union(cup.guests)), {}).seating()
        made.would_be_guests = [cup.matches[entry.number] for entry in widest.entries if entry.number in others]
    return made


def is_knockout(rows: Sequence[Fixture]) -> bool:
    """Whether the rows say so themselves. A few matches between different teams could be anything."""
    return any(round_name(row.round).is_knockout or row.slots for row in rows) or bool(slots(rows))


class _Seater:
    def __init__(self, cup: Cup, later: Mapping[int, Fixture]) -> None:
        listed = [entry for entry in cup.entries if entry.is_listed]
        self.cup, self.slots = cup, slots([entry.fixture for entry in listed])
        self.through = dict(cup.through)
        """And the winners of replays."""
        begins = first_day([entry.fixture for entry in listed if round_name(entry.fixture.round).is_knockout])

        def is_stray(entry: Entry) -> bool:
            """Pasted into a knockout whose rounds have names, and not given one."""
            row = entry.fixture
            return (row.day or date.min) > begins and not (row.round or row.group or self._has_slot(entry))

        self.made = Seating([entry for entry in listed if not is_stray(entry)])
        offered = [Offer(Entry(row), row.day, is_listed=True, index=index) for index, row in later.items()]
        offered += [Offer(entry, entry.fixture.day, is_listed=True) for entry in listed if is_stray(entry)]
        theirs = {entry.number for entry in listed}
        offered += self._typed([m for m in cup.matches.values() if m.number not in theirs and _can_be_a_tie(m)])
        self.offers = Offers(offered, [entry.fixture for entry in self.made.entries])

    def seating(self) -> Seating:
        with suppress(Refusal):  # no whole competition, which whoever asks about it is told
            self._walk()
        self.made.rows = list(map(self.played, self.made.entries))
        return self.made

    def played(self, entry: Entry) -> Fixture:
        row = as_played(entry, self.cup.matches, self.cup.zone)
        through = self.through.get((min(row.home, row.away), max(row.home, row.away)))
        return replace(row, through=through) if through else row

    def _typed(self, matches: Sequence[Known]) -> Iterator[Offer]:
        standing = {frozenset((match.home, match.away)) for match in matches if match.state is not State.VOID}
        for match in matches:
            entry = Entry(Fixture(match.home, match.away, kind=match.kind), match.number)
            if is_void := match.state is State.VOID:  # it keeps its time, as a listed tie does
                entry.fixture = as_played(entry, {match.number: match._replace(state=State.OPEN)}, self.cup.zone)
            row = self.played(entry)
            is_in_doubt = is_void and (not row.through or {match.home, match.away} in standing)
            is_guest = match.number in self.cup.guests
            yield Offer(entry, row.day, is_listed=False, is_guest=is_guest, is_in_doubt=is_in_doubt)

    def _walk(self) -> None:
        entries = self.made.entries
        layout = lay_out([replace(entry.fixture, line=index) for index, entry in enumerate(entries)])
        if not layout.rounds or (layout.table and not self._is_knockout(layout.rounds[0][0][0])):
            return
        entrants = self._first_entrants(layout)
        for index, listed in enumerate(chain(layout.rounds, repeat([]))):
            if not listed and len(entrants.sources) < 2:
                return
            ties = self._seat_round(listed, entrants)
            names_rounds = any(entry.fixture.round for entry in entries)
            ties += self._add_ties(ties, entrants, f"Knockout {index + 1}" if names_rounds else "")
            if not ties:
                return
            named_later = set(chain.from_iterable(map(sides_of, layout.rounds[index + 1 :])))
            outcomes = [self._outcome(legs, legs_of(ties), named_later) for legs in ties]
            first_legs = (entries[legs[0].line] for legs in ties)
            self.offers.close_round([replace(entry, fixture=self.played(entry)) for entry in first_legs])
            if len(ties) == 2 and index >= len(layout.rounds) - 2:
                losers = {f"L{place}": source.of_loser() for place, source in enumerate(outcomes, 1)}
                self._seat_round(layout.third_place, Entrants(losers))
            byes = {team: Source((team,), team) for team in layout.byes.get(index + 1, ())}
            entrants = Entrants({f"W{place}": source for place, source in enumerate(outcomes, 1)} | byes)

    def _has_slot(self, entry: Entry) -> bool:
        return entry.fixture.home in self.slots or entry.fixture.away in self.slots

    def _is_knockout(self, leg: Fixture) -> bool:
        return round_name(leg.round).is_knockout or bool(leg.slots) or self._has_slot(self.made.entries[leg.line])

    def _first_entrants(self, layout: Layout) -> Entrants:
        if not layout.table or set(sides_of(layout.rounds[0])) <= set(chain(*layout.groups)):
            return Entrants({})
        self.offers.after = max(row.day or date.min for row in layout.table)
        ties = [(legs[0].home, legs[0].away) for legs in layout.rounds[0]]
        return from_groups(layout.groups, ties, list(map(self.played, self.made.entries)), self.cup.name)

    def _seat_round(self, listed: list[Legs], entrants: Entrants) -> list[Legs]:
        for side in sides_of(listed):
            entrants.claim(side)
        ties = []
        for legs in listed:
            sides = legs[0].home, legs[0].away
            if sides.count(UNKNOWN) == sides_of(listed).count(UNKNOWN) == len(entrants.free):  # no draw is needed
                free = iter(sorted(entrants.free))
                home, away = (next(free) if side == UNKNOWN else side for side in sides)
                sides = home, away
            teams = entrants.decided(sides[0]), entrants.decided(sides[1])
            first = self._seat_leg(legs[0], teams, entrants, may_swap=len(legs) == 1)
            if first.slots:
                teams = first.home, first.away
            returns = [(leg, teams if leg.home == sides[0] != sides[1] else (teams[1], teams[0])) for leg in legs[1:]]
            ties.append([first, *(self._seat_leg(leg, meant, entrants, may_swap=False) for leg, meant in returns)])
        return ties

    def _add_ties(self, ties: list[Legs], entrants: Entrants, name: str) -> list[Legs]:
        """Those of a round that its list lacks, in part or altogether."""
        added: list[Legs] = []
        blank = Fixture(UNKNOWN, UNKNOWN, round=ties[0][0].round if ties else "")
        if entrants.sources and not entrants.after_groups and UNKNOWN not in sides_of(ties):
            while found := self.offers.take(blank, entrants, takes_strangers=bool(added)):
                offer, _ = found
                blank.round = blank.round or offer.entry.fixture.round or name
                row = replace(offer.entry.fixture, round=offer.entry.fixture.round or blank.round)
                self.made.entries.append(replace(offer.entry, fixture=row))
                added.append([self._seated(offer, len(self.made.entries) - 1)])
        return added

    def _seat_leg(self, leg: Fixture, teams: Pair, entrants: Entrants, *, may_swap: bool) -> Fixture:
        """`teams` are those that the results put there, each empty until they do."""
        made, entry = self.made, self.made.entries[leg.line]
        match, is_slot = self.cup.matches.get(entry.number or 0), self._has_slot(entry)
        if not (is_slot or (match and match.state is State.VOID)):
            return leg
        if match and is_slot and not _is_between(match, teams):
            was_taken_for_a_team = any(f"Winner {side}" in self.slots for side in (match.home, match.away))
            if (all(teams) or was_taken_for_a_team) and match.state in _NOT_BEGUN:
                made.withdrawn[entry.place], match = match.number, None
            else:
                teams = match.home, match.away
        first_listed = entry.fixture.slots or ((entry.fixture.home, entry.fixture.away) if is_slot else None)
        is_played = match and match.state is State.SCORED
        if found := not is_played and self.offers.take(leg, entrants, teams, may_swap=may_swap, is_settled=bool(match)):
            offer, (home, away) = found
            if match and not match.has_card:
                made.withdrawn[entry.place] = match.number
            row = offer.entry.fixture if offer.is_listed else replace(entry.fixture, home=home, away=away)
            row = replace(row, round=entry.fixture.round, number=leg.number, slots=first_listed)
            made.entries[leg.line] = Entry(row, offer.entry.number, place=entry.place)
            return self._seated(offer, leg.line)
        if not (is_slot and all(teams)):
            return leg
        row = replace(entry.fixture, home=teams[0], away=teams[1], slots=first_listed)
        made.entries[leg.line] = Entry(row, match.number if match else None, place=entry.place)
        if match is None and row.score is None and not self.played(made.entries[leg.line]).through:
            made.due.append(made.entries[leg.line])
        entrants.claim(row.home)
        entrants.claim(row.away)
        return replace(row, line=leg.line)

    def _seated(self, offer: Offer, line: int) -> Fixture:
        if offer.index is not None:
            self.made.seated[offer.index] = self.made.entries[line]
        return replace(self.made.entries[line].fixture, line=line)

    def _outcome(self, legs: Legs, to_play: int, named_later: set[str]) -> Source:
        entries, teams = [self.made.entries[leg.line] for leg in legs], (legs[0].home, legs[0].away)
        if self._has_slot(entries[0]):
            return Source(tuple(team for team in teams if not is_open(team)))
        if len(named := named_later & set(teams)) == 1:
            return Source(teams, named.pop())
        played = [replace(self.played(e), home=leg.home, away=leg.away) for e, leg in zip(entries, legs, strict=True)]
        tie = Facts({teams[0]: 0, teams[1]: 1}, None).tie(played, to_play := max(to_play, len(legs)))
        matches = [(match, entry.fixture) for entry in entries if (match := self.cup.matches.get(entry.number or 0))]
        is_void = any(match.state is State.VOID for match, _ in matches)
        is_off = is_void or any(row.status in (Status.CANCELLED, Status.AWARDED) for row in played)
        if tie.winner is None and (is_off or len(tie.legs_played) >= to_play):
            return Source(teams, self._replay_winner(entries, teams))
        if tie.winner is None and len(legs) == to_play and not any(_is_put_off(*each) for each in matches):
            self.made.awaited.append(played[-1])
        return Source(teams, "" if tie.winner is None else teams[tie.winner])

    def _replay_winner(self, legs: list[Entry], teams: Pair) -> str:
        """Of a tie that is over with no winner. Until a replay has one, the tie is awaited or stuck."""
        last, listed = self.played(legs[-1]), (legs[0].fixture.home, legs[0].fixture.away)
        while replay := self.offers.take_replay(last):
            row = self.played(replay)
            if row.score is None:
                self.made.awaited.append(replace(row, home=listed[0], away=listed[1]))
                return ""
            if (side := Facts({row.home: 0, row.away: 1}, None).tie([row], 1).winner) is not None:
                winner = (row.home, row.away)[side]
                self.through[min(last.home, last.away), max(last.home, last.away)] = winner
                return teams[team_key(winner) != team_key(teams[0])]
        self.made.stuck.append(listed)
        return ""


def _can_be_a_tie(match: Known) -> bool:
    return match.is_typed and match.kind is not Kind.TWO_LEGS and match.state is not State.WAITING


def _is_put_off(match: Known, row: Fixture) -> bool:
    """A match also waits if the bot was away from its card's time until its kick-off, though it was played."""
    return match.state is State.WAITING and (match.has_card or not is_timed(row) or row.kickoff != match.kickoff)


def _is_between(match: Known, teams: Pair) -> bool:
    orders = teams, teams[::-1]
    return all(teams) and any(all(map(is_respelling, (match.home, match.away), order)) for order in orders)
