"""Choosing a group's matches from the fixtures that it follows, about a week ahead."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import timedelta
from functools import cache, partial
from typing import Any, NamedTuple

from sqlalchemy import insert
from sqlmodel import col, select

from db import outbox
from db.following import starts
from db.following.coming import AHEAD, ComingFixtures
from db.game import matches, rounds, winners
from db.game.queries import IS_FOLLOWED
from db.notices import FirstFixtures, Notice
from db.store import Tx
from db.tables import Cards, Feed, FeedFixture, FeedLink, Follow, Group, Match, State
from domain.game.question import Kind
from domain.sources.competitions import competition_of, openfootball_path

_PLANNED_EVERY = timedelta(hours=12)
_A_ROUND = {Cards.ONE: 1, Cards.THREE: 3}
_UNSETTLED = (State.SCHEDULED, State.WAITING, State.OPEN, State.LOCKED)


class _Pick(NamedTuple):
    follow: Follow
    """The whole competition's where the group follows that too, so that a team's match joins its round."""
    fixture: FeedFixture
    round_name: str
    typed: Match | None

    @property
    def round(self) -> rounds.Name | None:
        if self.follow.team_key:
            return None
        competition = competition_of(self.fixture.competition)
        key = f"{openfootball_path(competition, self.fixture.day)} {self.round_name}"
        return rounds.Name(self.follow.group_id, key, competition.name, self.round_name)


def plan(tx: Tx, held: Mapping[int, Group]) -> None:
    follows = defaultdict(list)
    for follow in tx.session.exec(select(Follow).where(col(Follow.group_id).in_(held)).order_by(col(Follow.team_key))):
        follows[follow.group_id, follow.competition].append(follow)
    coming_of = cache(partial(ComingFixtures, tx))
    linked, typed = _linked_fixtures(tx, held), _unlinked_matches(tx, held)
    picks: list[_Pick] = []
    for (group_id, competition), together in follows.items():
        if any(follow.plan_at <= tx.now for follow in together):
            for follow in together:
                follow.plan_at = tx.now + _PLANNED_EVERY
            if held[group_id].active:
                picks += _adopt_typed(together[0], coming_of(competition), linked[group_id], typed[group_id])
                picks += _pick_coming(together, coming_of(competition), linked[group_id])
    if picks:
        _link(tx, held, picks)
    _report_first_fixtures(tx, held)


def _report_first_fixtures(tx: Tx, held: Mapping[int, Group]) -> None:
    """A team may have changed division, so its report waits until all of its competitions have been tried."""
    theirs = col(Follow.group_id).in_(held)
    unreported = tx.session.exec(select(Follow).where(theirs, ~col(Follow.is_reported))).all()
    if not unreported:
        return
    untried = select(Follow).join(Feed, col(Feed.competition) == Follow.competition)
    untried = untried.where(theirs, Feed.due_at <= tx.now)
    waiting = {(follow.group_id, follow.team or follow.competition) for follow in tx.session.exec(untried)}
    reports: list[tuple[outbox.Address, Notice]] = []
    for follow in unreported:
        if (follow.group_id, follow.team or follow.competition) not in waiting:
            follow.is_reported, group = True, held[follow.group_id]
            reports.append((outbox.Address(group.chat_id, group.id, follow.thread_id), FirstFixtures(follow.id)))
    outbox.post_all(tx, reports)


def _adopt_typed(follow: Follow, coming: ComingFixtures, linked: set[int], typed: list[Match]) -> Iterator[_Pick]:
    """A match that someone typed is the feed's match too, and from now on follows the feed."""
    for match in list(typed):
        if (fixture := coming.fixture_of(match)) and fixture.id not in linked:
            match.creator_id, fixture.is_news = None, True
            linked.add(fixture.id)
            typed.remove(match)
            yield _Pick(follow, fixture, coming.round_of(fixture), match)


def _pick_coming(follows: Sequence[Follow], coming: ComingFixtures, linked: set[int]) -> Iterator[_Pick]:
    """`follows` are one group's in one competition, with the whole competition's first if it has that."""
    teams = {follow.team_key for follow in follows}
    for follow in follows:
        wanted = [fixture for fixture in coming.next_week(follow.team_key) if fixture.id not in linked]
        if not follow.team_key and follow.cards is not Cards.ALL:
            names, count = set(map(coming.round_of, wanted)), _A_ROUND[follow.cards]
            chosen = {fixture.id for name in names for fixture in coming.biggest(name, count, linked, teams)}
            wanted = [fixture for fixture in wanted if fixture.id in chosen]
        linked.update(fixture.id for fixture in wanted)
        for fixture in wanted:
            yield _Pick(follow if follows[0].team_key else follows[0], fixture, coming.round_of(fixture), None)


def _link(tx: Tx, held: Mapping[int, Group], picks: Sequence[_Pick]) -> None:
    names = [pick.round for pick in picks]
    round_ids = rounds.ids_of(tx, [name for name in names if name])
    links, new_links, rows, regrouped = [], [], [], set()
    for (follow, fixture, _, typed), name in zip(picks, names, strict=True):
        round_id = round_ids[name] if name else None
        is_shared = bool(round_id) and follow.cards is Cards.ALL
        link = {"group_id": follow.group_id, "fixture_id": fixture.id, "is_adopted": bool(typed)}
        if typed is None:
            row = _row(tx, held[follow.group_id], fixture)
            rows.append(row | {"thread_id": follow.thread_id, "round_id": round_id, "is_shared": is_shared})
            new_links.append(link | {"version": fixture.version, "kickoff": row["kickoff"]})
            continue
        links.append(link | {"match_id": typed.id, "version": 0, "kickoff": None})
        if round_id:
            if typed.state is State.SCORED:
                regrouped |= {typed.round_id or 0, round_id}
            typed.round_id, typed.is_shared = round_id, is_shared and typed.locked_at is None
    links += [link | {"match_id": id_} for link, id_ in zip(new_links, matches.store_rows(tx, rows), strict=True)]
    winners.recount(tx, regrouped)
    tx.execute(insert(FeedLink), links)


def _row(tx: Tx, group: Group, fixture: FeedFixture) -> dict[str, Any]:
    """One whose early lock has passed waits for a time."""
    start = starts.start_of(fixture, group.zone)
    assert start
    teams, is_timed = (fixture.home, fixture.away), start.moment > tx.now
    return matches.next_row(tx, group, teams, fixture.kind, start.moment, is_timed=is_timed) | starts.marks(start)


def _linked_fixtures(tx: Tx, group_ids: Iterable[int]) -> dict[int, set[int]]:
    recent = select(FeedFixture.id).where(FeedFixture.day >= tx.now.date() - AHEAD)
    links = select(FeedLink.group_id, FeedLink.fixture_id).where(
        col(FeedLink.group_id).in_(group_ids), col(FeedLink.fixture_id).in_(recent)
    )
    linked = defaultdict(set)
    for group_id, fixture_id in tx.execute(links):
        linked[group_id].add(fixture_id)
    return linked


def _unlinked_matches(tx: Tx, group_ids: Iterable[int]) -> dict[int, list[Match]]:
    may_be_feeds = col(Match.state).in_(_UNSETTLED), col(Match.kind).in_((Kind.MATCH, Kind.NEUTRAL)), ~IS_FOLLOWED
    unlinked = defaultdict(list)
    for match in tx.session.exec(select(Match).where(col(Match.group_id).in_(group_ids), *may_be_feeds)):
        unlinked[match.group_id].append(match)
    return unlinked
