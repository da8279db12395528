"""Keeping a cup going: a match for each slot that is decided, and a question about each tie that has no winner."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta

from sqlmodel import col, select

from db.game import life, matches, results
from db.game.queries import IS_FOLLOWED
from db.group.actor import Actor
from db.importing import applying
from db.notices import Notice, Priority
from db.store import Tx
from db.tables import Action, Cards, Follow, Group, Match, State
from db.tables.importing import ImportedCompetition
from db.tables.tournament import Pool, Watch
from db.tournament.queries import brackets
from db.tournament.watches import announce, is_asked_about, rest
from domain.game.life import Event, Move, Postpone, Result, Role, Void, Withdraw
from domain.importing import entries
from domain.importing.entries import Entry, is_past, is_timed
from domain.importing.offers import Pair
from domain.importing.pairing import sides
from domain.importing.rounds import shared_rounds
from domain.importing.seating import Seating, is_knockout
from domain.sources.competitions import competition_of
from domain.sources.records import Fixture, Status
from domain.sources.slots import slots
from domain.teams.names import team_key
from domain.teams.sameness import carried_over
from domain.text import Refusal, StaleButton

_FORGOTTEN_AFTER = timedelta(days=60)
_RESULT_AWAITED_FOR = timedelta(days=1)
_A_ROUND = {Cards.ONE: 1, Cards.THREE: 3}


@dataclass(frozen=True)
class WhoWentThrough(Notice):
    priority = Priority.NEWS
    watch_id: int
    tie: int
    """Its index in the watch's `through`."""


@dataclass(frozen=True)
class IsItATie(Notice):
    priority = Priority.NEWS
    watch_id: int
    number: int


def keep_up(tx: Tx, watched: Watch, seating: Seating, *, asks_again: bool = False) -> None:
    """`seating` must be of the competition as it is now."""
    if not (watched.is_imported or competition_of(watched.competition).cup):
        return
    if max((row.day or tx.now.date() for row in seating.rows), default=date.min) < tx.now.date() - _FORGOTTEN_AFTER:
        rest(tx, watched)
        return
    group = tx.session.get_one(Group, watched.group_id)
    theirs = select(Match).where(Match.group_id == group.id, col(Match.number).in_(seating.withdrawn.values()))
    withdrawn = tx.session.exec(theirs.where(Match.state != State.VOID)).all() if seating.withdrawn else ()
    life.apply(tx, [(match, Void()) for match in withdrawn], Role.FILE)

    numbers: dict[int, int | None] = dict.fromkeys(seating.withdrawn)
    missed = [entry.fixture for entry in seating.due if is_past(entry.fixture, tx.now)]
    sizes = Counter(row.round for row in seating.rows)
    coming = [entry for entry in seating.due if not is_past(entry.fixture, tx.now)]
    coming = [e for e in coming if _is_played_here(tx, watched, sides(e.fixture), sizes[e.fixture.round])]
    numbers |= _schedule(tx, group, watched, coming, seating)
    if numbers:
        _link(tx, watched, numbers)
        matches.offer_to_feeds(tx, group)

    if not watched.is_imported:
        _follow_slots(tx, watched, seating)

    stuck = seating.stuck + [(row.home, row.away) for row in missed if watched.is_imported]
    if stuck and not (watched.is_imported or is_asked_about(tx, watched)):  # worth a question only if it brings a card
        stuck = [tie for tie in stuck if slots(seating.rows) and _is_played_here(tx, watched, tie, 1)]
    pools = tx.session.exec(select(Pool).where(Pool.watch_id == watched.id)).all()
    if not (is_knockout(seating.rows) or pools):
        return
    overdue = [(row.home, row.away) for row in seating.awaited if is_past(row, tx.now - _RESULT_AWAITED_FOR)]
    stuck += [tie for tie in overdue if any(set(tie) <= set(pool.teams) and brackets(tx, pool) for pool in pools)]
    for tie in stuck:
        _ask(tx, watched, tie, asks_again=asks_again)
    for guest in seating.would_be_guests if watched.is_imported else ():
        if (key := str(guest.number)) not in watched.guests or (asks_again and watched.guests[key] is None):
            watched.guests = watched.guests | {key: None}
            announce(tx, watched, IsItATie(watched.id, guest.number))


def admit(tx: Tx, watched: Watch, actor: Actor, number: int, *, is_in: bool) -> None:
    """By the same people as `send_through`."""
    if str(number) not in watched.guests:
        raise StaleButton
    results.check_may_enter(tx.session.get_one(Group, watched.group_id), actor)
    if watched.guests[str(number)] not in (None, is_in) and not actor.is_admin():
        raise Refusal("That has been settled.")
    watched.guests, watched.check_at = watched.guests | {str(number): is_in}, tx.now


def send_through(tx: Tx, watched: Watch, actor: Actor, tie: int, side: int) -> None:
    """Whoever may enter a result may say so, and an admin may change it."""
    if not (0 <= tie < len(watched.through) and side in (0, 1)):
        raise StaleButton
    *teams, said = watched.through[tie]
    results.check_may_enter(tx.session.get_one(Group, watched.group_id), actor)
    if said not in ("", teams[side]) and not actor.is_admin():
        raise Refusal("{team} went through, and only an admin can change that.", team=said)
    watched.through = [[*teams, teams[side]] if index == tie else each for index, each in enumerate(watched.through)]
    watched.check_at = tx.now


def _follow_slots(tx: Tx, watched: Watch, seating: Seating) -> None:
    """A feed's row that never names its teams still speaks for its match, except over a member's word."""
    rows = {entry.number: entry.fixture for entry in seating.entries if entry.number and entry.fixture.slots}
    is_touched = select(Action.id).where(Action.match_id == Match.id).exists() | col(Match.creator_id).is_not(None)
    theirs = select(Match, is_touched).where(Match.group_id == watched.group_id, col(Match.number).in_(rows))
    for match, touched in tx.session.exec(theirs.where(Match.state != State.VOID, ~IS_FOLLOWED)).all() if rows else ():
        for event in _slot_events(match, rows[match.number], is_touched=touched):
            life.apply(tx, [(match, event)], Role.FEED)
            results.announce(tx, [match] if isinstance(event, Result) else [])


def _slot_events(match: Match, row: Fixture, *, is_touched: bool) -> Iterator[Event]:
    if match.score and match.result_by is not None:
        return
    if row.status in (Status.CANCELLED, Status.AWARDED):
        yield Void()
        return
    if not (is_touched or match.locked_at):
        if row.kickoff and is_timed(row) and (row.kickoff != match.kickoff or match.state is State.WAITING):
            yield Move(row.kickoff)
        elif row.status is Status.POSTPONED:
            yield Postpone()
    if match.locked_at and (score := carried_over(row.score, row, match)) != match.score:
        yield Result(score) if score else Withdraw()


def _schedule(tx: Tx, group: Group, watched: Watch, due: list[Entry], seating: Seating) -> dict[int, int]:
    """The new matches' numbers, by place. In an imported cup, a large round shares a card."""
    numbers = {entry.place: number for number, entry in enumerate(due, group.last_number + 1)}
    whole = [replace(e, number=numbers.get(e.place, e.number) or -e.place) for e in seating.entries]
    shared = shared_rounds(whole, group.last_number + 1) if due and watched.is_imported else []
    round_ids = applying.round_ids_of(tx, group, int(watched.competition), shared) if shared else {}
    applying.add(tx, group, [entry.fixture for entry in due], round_ids, watched.thread_id)
    return numbers


def _is_played_here(tx: Tx, watched: Watch, teams: Pair, size: int) -> bool:
    """Of a followed cup, a group plays its own teams' ties, and a round's if it plays as many as the round has."""
    if watched.is_imported:
        return True
    follows = select(Follow).where(Follow.group_id == watched.group_id, Follow.competition == watched.competition)
    return any(
        follow.team_key in map(team_key, teams) if follow.team_key else size <= _A_ROUND.get(follow.cards, size)
        for follow in tx.session.exec(follows)
    )


def _link(tx: Tx, watched: Watch, numbers: dict[int, int | None]) -> None:
    """Store the match, or none, of each of these places."""
    if watched.is_imported:
        competition = tx.session.get_one(ImportedCompetition, int(watched.competition))
        stored = entries.load(competition.entries)
        competition.entries = entries.dump([replace(e, number=numbers.get(e.place, e.number)) for e in stored])
    else:
        watched.slot_matches = watched.slot_matches | {str(place): number for place, number in numbers.items()}


def _ask(tx: Tx, watched: Watch, tie: Pair, *, asks_again: bool) -> None:
    asked = [set(each[:2]) for each in watched.through]
    if set(tie) not in asked:
        watched.through = [*watched.through, [*tie, ""]]
        announce(tx, watched, WhoWentThrough(watched.id, len(asked)))
    elif asks_again:
        announce(tx, watched, WhoWentThrough(watched.id, asked.index(set(tie))))
