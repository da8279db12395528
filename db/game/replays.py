"""Starting, continuing and ending a run of replays.

A replay is a match with a `run_id`, never in the table. It bears its teams' names only from its lock, at which it also
gets its result. Until then they are in its `Replay` row alone.
"""

from sqlalchemy import update
from sqlmodel import col, select

from db import outbox
from db.bundled.history import bundled_history
from db.game import lock, matches, queries, unveiling, votes
from db.group import groups
from db.group.actor import Actor
from db.notices import Card
from db.store import Tx
from db.tables import Focus, Group, Match, Reference, Replay, State
from domain.facts.replay import ABANDONED_AFTER, FACTORS, OPEN_FOR
from domain.game.question import Kind
from domain.text import Refusal


def start(tx: Tx, group: Group, actor: Actor, length: int, aliases: tuple[str, str], thread_id: int | None) -> Match:
    """The first match of a new run. One that was left unfinished ends first."""
    matches.check_may_add(group, actor)
    if latest := unfinished(tx, group):
        stop(tx, latest, actor)
    if actor.is_person:  # so that a lecturer who never votes can ask for the grades in private
        groups.remember(tx, group.id, actor)
    return _open(tx, group, aliases, thread_id, actor.user_id, (1, length), run_id=None)


def carry_on(tx: Tx, previous: Match, actor: Actor, aliases: tuple[str, str]) -> Match:
    """Numbers that a member then types in private are for the new match."""
    _check_leads(tx, previous, actor)
    group, replay = tx.session.get_one(Group, previous.group_id), tx.session.get_one(Replay, previous.id)
    place = replay.place + 1, replay.run_length
    match = _open(tx, group, aliases, previous.thread_id, previous.creator_id, place, previous.run_id)
    tx.execute(update(Focus).where(col(Focus.match_id) == previous.id).values(match_id=match.id))
    return match


def lock_now(tx: Tx, match: Match, actor: Actor) -> None:
    if match.state is not State.OPEN:
        raise Refusal("#{number} has already locked.", number=match.number)
    _check_leads(tx, match, actor)
    if not queries.voters(tx, match):
        raise Refusal("Nobody has voted yet. Tap the card first, or end the run: /replay stop")
    _lock(tx, match)


def stop(tx: Tx, latest: Match, actor: Actor) -> None:
    """Make this match its run's last."""
    _check_leads(tx, latest, actor)
    replay = tx.session.get_one(Replay, latest.id)
    replay.run_length = replay.place
    if latest.state is State.OPEN:
        _lock(tx, latest)
    else:
        unveiling.sum_up(tx, latest, replay)


def unfinished(tx: Tx, group: Group) -> Match | None:
    """The group's latest replay, if it is open or its run has more to come."""
    latest = queries.latest_replay(tx, group.id)
    goes_on = latest and (latest.state is State.OPEN or not tx.session.get_one(Replay, latest.id).is_last)
    return latest if goes_on else None


def _check_leads(tx: Tx, match: Match, actor: Actor) -> None:
    if tx.now - match.kickoff > ABANDONED_AFTER:
        matches.check_may_add(tx.session.get_one(Group, match.group_id), actor)
    elif actor.user_id != match.creator_id and not actor.is_admin():
        raise Refusal("A replay is on, and only whoever started it or an admin can lock it, go on or stop.")


def _lock(tx: Tx, match: Match) -> None:
    match.kickoff = min(match.kickoff, tx.now)
    lock.lock_in(tx, [tx.session.get_one(Group, match.group_id)])


def _open(
    tx: Tx,
    group: Group,
    aliases: tuple[str, str],
    thread_id: int | None,
    creator_id: int | None,
    place: tuple[int, int],
    run_id: int | None,
) -> Match:
    used = select(col(Replay.day), Replay.home, Replay.away).join(Match).where(Match.group_id == group.id)
    past = bundled_history().draw({tuple(row) for row in tx.execute(used)})
    if past is None:
        raise Refusal("This group has replayed every match that I know.")
    match = matches.schedule(tx, group, aliases, Kind.MATCH, tx.now + OPEN_FOR)
    match.creator_id, match.thread_id, match.is_in_table = creator_id, thread_id, False
    tx.session.flush()
    match.run_id = run_id or match.id
    hidden = {"goals_home": past.goals[0], "goals_away": past.goals[1], **past._asdict()}
    tx.session.add(Replay(match_id=match.id, place=place[0], run_length=place[1], **hidden))
    matches.open_voting(tx, [match], {group.id: FACTORS})
    votes.store(tx, match, Reference.MODEL.value, past.model, exact=False)
    if group.start == "model":
        match.start_home, match.start_draw, match.start_away = past.model
    outbox.announce(tx, match, Card(match.id))
    return match
