"""Databases with a past, written directly: playing 5,000 matches through the chat would take days."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from sqlalchemy import ColumnElement, bindparam, delete, func, insert, update
from sqlmodel import SQLModel, col, select

from bot.practice.standin import Chat
from db.current_model import CurrentModel
from db.game import lessons, life, lock, matches, scoring
from db.group import groups
from db.group.actor import Actor
from db.stamp import Stamp
from db.store import Tx
from db.store.engine import open_engine
from db.store.schema import migrate
from db.store.transaction import Signals
from db.tables import Factor, Forecast, Group, Match, OwnMatch, Post, StoredVote
from domain.fold import fold
from domain.game.factors import SUGGESTIONS
from domain.game.forecast import Vote, forecast
from domain.game.life import Result, Role
from domain.game.question import Kind, Score

_STEPS = (Vote.HOME, Vote.HOME, Vote.EVEN, Vote.AWAY)
_ORIGINALS = 50
KEEN = 12
"""This many members have a vote on every factor of every match."""


@contextmanager
def filling(database_url: str) -> Iterator[Tx]:
    engine = open_engine(database_url)
    migrate(engine)
    with engine.begin() as connection:
        tx = Tx(connection, datetime.now(UTC), Signals(), CurrentModel())
        with tx.savepoint():
            yield tx
    engine.dispose()


def add_group(tx: Tx, chat: Chat) -> Group:
    stamp = Stamp(tx.now, tx.now)
    group = groups.enter(tx, chat.id, chat.title, stamp)
    group.timezone = "Europe/London"
    for person in chat.members:
        groups.remember(tx, group.id, Actor(person.id, person.first_name, None, True, frozenset, stamp))
    return group


def add_open_match(tx: Tx, group: Group, chat: Chat, kickoff: datetime, factors: int) -> Match:
    """Everyone has voted on every factor."""
    chance = random.Random(group.last_number)
    league = tx.model.ratings.league("Premier League")
    home, away = chance.sample(league, 2)
    teams = home.name, away.name
    match = matches.schedule(tx, group, teams, Kind.MATCH, kickoff)
    now, tx.now = tx.now, min(tx.now, kickoff - timedelta(minutes=1))  # no card opens after kick-off
    tx.session.flush()
    matches.open_voting(tx, [match], {})
    tx.now = now
    names = [str(suggestion.name) for suggestion in SUGGESTIONS] + [f"Factor {n}" for n in range(factors)]
    rows = [Factor(match_id=match.id, name=n, key=fold(n), weight=chance.randint(1, 3)) for n in names[:factors]]
    tx.session.add_all(rows)
    tx.session.flush()
    votes, forecasts = [], []
    for person in chat.members:
        ballot = list(zip(rows, chance.choices(_STEPS, k=factors), strict=True))
        chances = forecast([(f.weight, vote) for f, vote in ballot], match.method, match.start, match.kind)
        keys = {"match_id": match.id, "player_id": person.id, "group_id": group.id, "exact": False}
        forecasts.append(keys | dict(zip(("p_home", "p_draw", "p_away"), chances, strict=True)))
        votes += [{"factor_id": f.id, "user_id": person.id, "value": vote.value} for f, vote in ballot]
    tx.execute(insert(StoredVote), votes)
    tx.execute(insert(Forecast), forecasts)
    return match


def add_history(tx: Tx, group: Group, chat: Chat, played: int, factors: int) -> None:
    """One match every two hours, up to two days ago. The bot locks and scores fifty, and the rest are their copies.

    Only those fifty have everyone's votes, and half of the copies are between local teams.
    The copies belong to no week, or one week would have them all. The database must hold no other match yet.
    """
    chance, now = random.Random(played), tx.now
    for ago in range(_ORIGINALS, 0, -1):
        tx.now = now - timedelta(hours=2 * ago + 48)
        match = add_open_match(tx, group, chat, tx.now, factors)
        lock.lock_in(tx, [group])
        life.apply(tx, [(match, Result(Score((chance.randint(0, 3), chance.randint(0, 2)))))], Role.FEED)
    tx.now = now
    tx.execute(delete(Post))
    last_match = match.id
    first_factor, last_factor = tx.session.exec(select(func.min(Factor.id), func.max(Factor.id))).one()
    keen = col(StoredVote.user_id).in_([person.id for person in chat.members[:KEEN]])
    for copy in range(1, played // _ORIGINALS):
        match_shift, factor_shift = copy * _ORIGINALS, copy * (last_factor - first_factor + 1)
        _copy(tx, Match, col(Match.id) <= last_match, id=match_shift, number=match_shift)
        _copy(tx, Forecast, col(Forecast.match_id) <= last_match, match_id=match_shift)
        _copy(tx, Factor, col(Factor.id) <= last_factor, id=factor_shift, match_id=match_shift)
        _copy(tx, StoredVote, (col(StoredVote.factor_id) <= last_factor) & keen, factor_id=factor_shift)
    tallies = map(col, (Factor.votes_home, Factor.votes_even, Factor.votes_away))
    thinned = {tally: tally * KEEN // len(chat.members) for tally in tallies}
    tx.execute(update(Factor).where(col(Factor.id) > last_factor).values(thinned))
    copies = range(_ORIGINALS + 1, played + 1)
    earlier = [{"copy": n, "kickoff": now - timedelta(hours=2 * n + 48), "round_id": None} for n in copies]
    local = [{"copy": n, "home": f"Class {n % 19}", "away": f"Class {19 + n % 21}"} for n in copies[::2]]
    for changes in earlier, local:
        tx.execute(update(Match).where(col(Match.number) == bindparam("copy")), changes)
    tx.execute(insert(OwnMatch), [{"match_id": last_match - _ORIGINALS + n} for n in copies[::2]])
    group.last_number = played
    scoring.recount(tx, group.id)
    lessons.relearn(tx, [group.id])


def _copy(tx: Tx, model: type[SQLModel], which: ColumnElement[bool], **shifts: int) -> None:
    columns = SQLModel.metadata.tables[str(model.__tablename__)].c
    shifted = [column + shifts[column.name] if column.name in shifts else column for column in columns]
    tx.execute(insert(model).from_select(columns.keys(), select(*shifted).where(which)))
