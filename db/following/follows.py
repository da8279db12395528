"""Starting and ceasing to follow a competition or a team."""

from collections.abc import Sequence

from sqlalchemy import delete
from sqlmodel import col, select

from db.following import feeds
from db.group.actor import Actor
from db.store import Tx
from db.tables import Cards, FeedFixture, FeedLink, Follow, Group, Match, State
from db.tournament import watches
from domain import limits
from domain.sources.competitions import Competition
from domain.teams.names import team_key
from domain.text import Refusal


def check_admin(actor: Actor) -> None:
    if not actor.is_admin():
        raise Refusal("Only an admin can change what the group follows.")


def of_group(tx: Tx, group_id: int) -> Sequence[Follow]:
    return tx.session.exec(select(Follow).where(Follow.group_id == group_id).order_by(col(Follow.id))).all()


def follow(
    tx: Tx, group: Group, competitions: Sequence[Competition], team: str, cards: Cards | None, thread_id: int | None
) -> Follow:
    """Follow the `team` in these competitions, or with no team the whole of one. Returns the first."""
    key = team_key(team) if team else ""
    present = {(f.competition, f.team_key): f for f in of_group(tx, group.id)}
    follows = []
    for place, competition in enumerate(competitions):
        feeds.add(tx, competition)
        if competition.cup:
            watches.watch(tx, group, competition.key, thread_id)
        entry = present.get((competition.key, key))
        if not team and (entry is None or cards not in (None, entry.cards)):
            _drop_unopened(tx, group, competition.key, even_moved=False)  # to be planned again, in rounds
        if entry is None:
            # Only the first is worth a word if it has no fixtures: the rest are followed just in case.
            entry = Follow(
                group_id=group.id,
                competition=competition.key,
                team_key=key,
                team=team,
                plan_at=tx.now,
                is_reported=place > 0,
            )
            present[competition.key, key] = entry
        entry.cards, entry.thread_id, entry.plan_at = cards or entry.cards, thread_id, tx.now
        follows.append(entry)
    if len({entry.team or entry.competition for entry in present.values()}) > limits.FOLLOWS:
        raise Refusal(
            "A group can follow {limit} competitions and teams. /follow lets you stop one.", limit=limits.FOLLOWS
        )
    tx.session.add_all(follows)
    tx.session.flush()
    tx.signals.timetable_changed = True
    return follows[0]


def stop(tx: Tx, group: Group, followed: Follow) -> None:
    """Cards that are up stay, and still get their results."""
    for entry in of_group(tx, group.id):
        if entry is followed or (followed.team and entry.team == followed.team):
            _drop_unopened(tx, group, entry.competition, even_moved=True)
            tx.session.delete(entry)
        else:
            entry.plan_at = tx.now  # another follow may want some of the same matches
    tx.signals.timetable_changed = True


def _drop_unopened(tx: Tx, group: Group, competition: str, *, even_moved: bool) -> None:
    linked = (
        select(FeedLink.match_id)
        .join(FeedFixture)
        .where(FeedLink.group_id == group.id, FeedFixture.competition == competition)
    )
    if not even_moved:  # planned afresh, it would lose the time that an admin gave it
        is_unmoved = select(Match.id).where(Match.id == FeedLink.match_id)
        is_unmoved = is_unmoved.where((col(Match.kickoff) == FeedLink.kickoff) | (col(Match.state) == State.WAITING))
        linked = linked.where(is_unmoved.correlate(FeedLink).exists())
    unopened = col(Match.state).in_((State.SCHEDULED, State.WAITING)), col(Match.opened_at).is_(None)
    tx.execute(delete(Match).where(col(Match.id).in_(linked.where(~col(FeedLink.is_adopted))), *unopened))
    adopted = select(Match.id).where(col(Match.id).in_(linked), *unopened)
    tx.execute(delete(FeedLink).where(col(FeedLink.match_id).in_(adopted)))
