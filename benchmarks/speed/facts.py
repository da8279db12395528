"""What its facts add to a card, in a new group and in a crowded one."""

import tracemalloc
from datetime import timedelta
from itertools import permutations
from pathlib import Path
from statistics import median
from time import process_time

from sqlalchemy import insert

from benchmarks.rig.filling import filling
from db.bundled.history import bundled_history
from db.game import facts, matches, queries
from db.group import groups
from db.stamp import Stamp
from db.store import Tx
from db.tables import FeedFixture, Match, State
from db.tables.importing import ImportedCompetition
from domain.game.factors import starter_set
from domain.game.question import Kind, Score
from domain.importing import entries
from domain.sources.competitions import COMPETITIONS
from domain.sources.records import Fixture, Status
from handlers.game.views.card import card
from handlers.views.translator import Translator
from tests.rig.bot import scratch_database

_MANY = 5000


def _time(title: str, tx: Tx, match: Match) -> None:
    times = []
    for _ in range(15):
        start = process_time()
        theirs = queries.factors(tx, match)
        known = facts.of_match(tx, match, theirs)
        message = card(Translator("en", None, tx.now), match, theirs, [], known, None, is_alone=False)
        times.append(1000 * (process_time() - start))
    assert "Form: " in message.text
    print(f"{title:50} {median(times):5.1f} ms of CPU, {times[0]:5.1f} the first time")


def run(_data: Path | None) -> None:
    with scratch_database() as database_url, filling(database_url) as tx:
        group = groups.enter(tx, -1, "Friends", Stamp(tx.now, tx.now))
        names = [team.name for team in tx.model.ratings.league("Premier League")]
        pairs = sorted(permutations(range(len(names)), 2), key=lambda pair: (pair[1] - pair[0]) % len(names))
        group.last_number = _MANY
        match = matches.schedule(tx, group, (names[0], names[1]), Kind.MATCH, tx.now + timedelta(days=1))
        tx.session.flush()
        matches.open_voting(tx, [match], {group.id: starter_set(group.method)})
        _time("the bundled history alone", tx, match)

        past = [
            (names[home], names[away], tx.now - timedelta(hours=17 * n + 30))
            for n in range(_MANY)
            for home, away in [pairs[n % len(pairs)]]
        ]
        fed = [
            {"competition": competition.key, "home": home + mark, "away": away + mark, "day": kickoff.date()}
            for competition in COMPETITIONS[:12]
            for mark in ["" if competition is COMPETITIONS[0] else f" {competition.name}"]
            for home, away, kickoff in past[: len(pairs)]
        ]
        same = {"source_id": "", "round": "", "kind": Kind.MATCH, "status": Status.FINISHED}
        tx.execute(insert(FeedFixture).values(goals=[1, 0, None, None, None, None], **same), fed)
        _time("and a season of twelve feeds", tx, match)

        own = [{"number": n, "home": home, "away": away, "kickoff": at} for n, (home, away, at) in enumerate(past)]
        scored = {"state": State.SCORED, "goals_home": 1, "goals_away": 0, "kind": Kind.MATCH, "method": match.method}
        tx.execute(insert(Match).values(group_id=group.id, **scored), own)
        _time(f"and {_MANY:,} matches of the group's own", tx, match)

        rows = [Fixture(home, away, at.date(), status=Status.FINISHED, score=Score((1, 0))) for home, away, at in past]
        document = entries.dump([entries.Entry(row) for row in rows])
        tx.session.add(ImportedCompetition(group_id=group.id, name="", entries=document))
        _time(f"and an import of {_MANY:,} results", tx, match)

    bundled_history.cache_clear()
    tracemalloc.start()
    bundled_history()
    print(f"the bundled history holds {tracemalloc.get_traced_memory()[0] / 2**20:.1f} MB once read")
    tracemalloc.stop()
