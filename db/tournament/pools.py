"""A bracket pool's life: it opens, takes picks, locks at the first kick-off and is scored round by round."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from datetime import datetime, time, tzinfo
from typing import Any

from sqlmodel import col, select

from db import outbox
from db.group.actor import Actor
from db.notices import Notice, Priority
from db.stamp import Overtaken
from db.store import Tx
from db.tables.tournament import Picks, Pool, Watch
from db.tournament import queries as tournaments
from db.tournament.watches import announce
from domain.forecasting.listing import Listing
from domain.game.timetable import at
from domain.importing.respelling import is_respelling
from domain.text import Refusal, Text
from domain.tournament.outlook import Knockout, Progress


@dataclass(frozen=True)
class PoolPost(Notice):
    """The invitation, or from the lock the standings."""

    pool_id: int
    is_redrawn: bool = False
    is_corrected: bool = False


class PoolNews(PoolPost):
    priority = Priority.NEWS


@dataclass(frozen=True)
class PicksDropped(Notice):
    """Only ever posted to a private chat, which its member opened in order to pick."""

    priority = Priority.NEWS
    pool_id: int


def keep_up(tx: Tx, watched: Watch, listing: Listing, progress: Progress) -> PoolNews | None:
    """Bring the pool in line with the fixtures and the clock. Returns what the group has yet to hear."""
    pool, knockout = find(tx, watched, progress), progress.knockout
    news = None
    if isinstance(knockout, Knockout):
        if pool is None:
            if watched.wants_pool and _is_to_come(tx, knockout, listing.zone):
                owners = {"watch_id": watched.id, "group_id": watched.group_id}
                pool = _add(tx, knockout, **owners, year=progress.year, name=listing.name)
            news, watched.wants_pool = PoolNews(pool.id) if pool else None, False
        elif _is_overtaken(tx, _respelt(pool, knockout.tree.teams), knockout, listing.zone):
            pool = _redraw(tx, pool, knockout)
            news = PoolNews(pool.id, is_redrawn=True)
        if pool:
            told = tournaments.picked_late(tx, pool)
            _follow_kickoff(tx, pool, knockout, listing.zone)
            late = sorted(tournaments.picked_late(tx, pool) - told)
            outbox.post_all(tx, [(outbox.Address(member, pool.group_id), PicksDropped(pool.id)) for member in late])
    if pool is None:
        return None
    if not pool.is_locked(tx.now):
        watched.check_at = min(watched.check_at, pool.locks_at or watched.check_at)
        return news
    is_news, is_corrected, pool.is_revealed = not pool.is_revealed, False, True
    if isinstance(knockout, Knockout):
        rounds = [won for won in knockout.winners if 2 * len(won) <= len(pool.teams)]
        winners = [[place for place, team in enumerate(pool.teams) if team in won] for won in rounds]
        is_corrected = winners[: len(pool.winners_told)] != pool.winners_told
        is_news = is_news or is_corrected or len(winners) != pool.rounds_told
        pool.rounds_told, pool.winners_told = len(winners), winners
    return PoolNews(pool.id, is_corrected=is_corrected) if is_news and tournaments.brackets(tx, pool) else None


def find(tx: Tx, watched: Watch, progress: Progress) -> Pool | None:
    """A cup that is moved into another year before it starts keeps its pool."""
    theirs = tx.session.exec(select(Pool).where(Pool.watch_id == watched.id)).all()
    fitting = [pool for pool in theirs if pool.year == progress.year]
    pool = next(iter(fitting or [pool for pool in theirs if watched.is_imported and not pool.is_revealed]), None)
    if pool:
        pool.year = progress.year
    return pool


def why_none(progress: Progress) -> Text:
    if isinstance(progress.knockout, Knockout):
        return Text("This knockout has kicked off, so it is too late for brackets. /tournament has the chances.")
    if progress.is_league:
        return progress.knockout
    return Text("{reason} I will post it here then.", reason=progress.knockout)


def pick(tx: Tx, pool: Pool, actor: Actor, tie: int, team: str) -> None:
    """It counts from when it was made, however long it has waited since."""
    stamp, user_id = actor.stamp, actor.user_id
    if pool.is_locked(tx.now) and not (pool.locks_at and stamp.at < pool.locks_at <= tx.now):
        raise Refusal("Too late: the brackets locked at the first kick-off. Your earlier picks count.")
    theirs = select(Picks.at, Picks.update_id).where(Picks.pool_id == pool.id, Picks.user_id == user_id)
    if any(stamp.is_overtaken_by(*later) for later in tx.session.exec(theirs.order_by(col(Picks.id).desc()).limit(1))):
        raise Overtaken
    bracket = tournaments.bracket_of(tx, pool, user_id).choose(tie, team)
    owners = {"pool_id": pool.id, "group_id": pool.group_id, "user_id": user_id}
    tx.session.add(Picks(**owners, at=stamp.at, update_id=stamp.update_id, picks=bracket.picks, earned=bracket.earned))
    if pool.is_revealed:
        announce(tx, tx.session.get_one(Watch, pool.watch_id), PoolNews(pool.id))


def _add(tx: Tx, knockout: Knockout, **columns: Any) -> Pool:
    tree = knockout.tree
    pool = Pool(teams=list(tree.teams), is_fixed=tree.fixed, favourites=list(knockout.favourites), **columns)
    tx.session.add(pool)
    tx.session.flush()
    return pool


def _redraw(tx: Tx, old: Pool, knockout: Knockout) -> Pool:
    """A new pool, so that the old buttons pick nothing. Points, and the picks that still fit, are kept."""
    kept = old.model_dump(include={"watch_id", "group_id", "year", "name", "locks_at"})
    if old.is_revealed:
        kept["locks_at"] = None
    brackets = tournaments.brackets(tx, old)
    saved = {row.user_id: row.at for row in tx.session.exec(select(Picks).where(Picks.pool_id == old.id))}
    played = [won for won, lost in knockout.earlier if old.is_revealed and won | lost <= set(old.teams)]
    favourites = old.favourites
    tx.session.delete(old)
    tx.session.flush()
    pool = _add(tx, knockout, **kept)
    for user_id, bracket in brackets.items():
        earned = bracket.earned + sum(bracket.filled(favourites).points_for(played))
        owners = {"pool_id": pool.id, "group_id": pool.group_id, "user_id": user_id}
        tx.session.add(Picks(**owners, at=saved[user_id], picks=bracket.carried_to(pool.teams).picks, earned=earned))
    return pool


def _follow_kickoff(tx: Tx, pool: Pool, knockout: Knockout, zone: tzinfo | None) -> None:
    """Picks that have been seen never open again. Only a known kick-off takes back picks already saved."""
    kickoff, until_now = knockout.tree.kickoff, min(pool.locks_at or tx.now, tx.now)
    if pool.is_revealed:
        pool.locks_at = min(kickoff or until_now, until_now)
        return
    start = _start(knockout, zone)
    pool.locks_at = kickoff or (start and max(start, until_now))
    pool.favourites = list(knockout.favourites)
    if knockout.has_result:
        pool.locks_at = min(pool.locks_at or tx.now, tx.now)


def _start(knockout: Knockout, zone: tzinfo | None) -> datetime | None:
    """With a day and no time, it is as that day begins."""
    tree = knockout.tree
    return tree.kickoff or (at(tree.day, time(), zone) if tree.day else None)


def _respelt(pool: Pool, teams: Sequence[str]) -> Pool:
    """Picks are places in the tree, so a team whose name was put right keeps them."""
    fresh = [team for team in teams if team not in pool.teams]
    names = {old: new for old in pool.teams if old not in teams for new in fresh if is_respelling(old, new)}
    if names:
        pool.teams, pool.favourites = (
            [names.get(team, team) for team in each] for each in (pool.teams, pool.favourites)
        )
    return pool


def _is_overtaken(tx: Tx, pool: Pool, knockout: Knockout, zone: tzinfo | None) -> bool:
    """Picks that have been seen stand, unless teams with a bye show that the bracket proper is yet to start."""
    tree = knockout.tree
    if pool.is_revealed:
        return len(set(tree.teams) - set(pool.teams)) > 1 and _is_to_come(tx, knockout, zone)
    pool.is_fixed = tree.fixed
    return _shape(pool.teams, tree.fixed) != _shape(tree.teams, tree.fixed)


def _is_to_come(tx: Tx, knockout: Knockout, zone: tzinfo | None) -> bool:
    start = _start(knockout, zone)
    return not (knockout.has_result or (start and start <= tx.now))


def _shape(teams: Sequence[Hashable], is_fixed: bool) -> Hashable:
    """Who meets whom, whichever is named first: in the first round, or in all if they are fixed."""
    ties = list(map(frozenset, zip(teams[::2], teams[1::2], strict=True)))
    return _shape(ties, is_fixed) if is_fixed and len(ties) > 2 else frozenset(ties)
