"""What the first release stored from openfootball."""

import sqlite3
from contextlib import closing
from pathlib import Path

from db.store.engine import open_engine
from db.store.schema import migrate


def test_its_scores_become_claims_and_matches_with_no_time_are_looked_at_again(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as database:
        database.executescript(Path(__file__).with_name("first_release.sql").read_text(encoding="utf-8"))
        database.execute("UPDATE fixture SET status = 'finished', goals = '[1, 1]' WHERE id = 1")
        database.execute("UPDATE fixture SET kickoff = NULL WHERE id = 2")
        database.commit()
        migrate(open_engine(f"sqlite:///{tmp_path / 'old.db'}"))
        rows = database.execute("SELECT status, goals, claimed, is_news FROM fixture WHERE id < 4 ORDER BY id")
        assert rows.fetchall() == [
            ("scheduled", "[]", "[1, 1]", 0),
            ("scheduled", "[]", "[]", 1),
            ("scheduled", "[]", "[]", 0),
        ]
