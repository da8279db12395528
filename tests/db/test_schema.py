"""Migrations, backups and the move to PostgreSQL."""

import shutil
import sqlite3
import stat
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot.cli.database import backup, copy
from db.store.copies import back_up
from db.store.engine import open_engine, sqlite_path
from db.store.schema import MIGRATIONS, migrate, run_migrations
from db.tables import Group
from domain.text import Refusal
from tests.harness import running_world

NEXT_RELEASE = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "9999", "{head}"
def upgrade():
    with op.batch_alter_table("chat_group", recreate="always") as table:
        table.add_column(sa.Column("motto", sa.String()))
    {then}
"""


def query(path, sql):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(sql).fetchall()


@pytest.fixture
async def played(sqlite_url, monkeypatch, tmp_path):
    """A running bot on SQLite with one scored match and one open."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", sqlite_url)
    async with running_world(sqlite_url) as world:
        room = await world.group("Ava", "Dilan")
        await room.play("A v B", {room.people[0]: "60 20 20"}, "1-0")
        await room.vote(room.people[1], await room.match(), "home")
        yield room


@pytest.fixture
def next_release(tmp_path, sqlite_url):
    def write(then=""):
        [(head,)] = query(sqlite_path(open_engine(sqlite_url)), "SELECT * FROM alembic_version")
        folder = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
        (folder / "versions" / "9999_next.py").write_text(NEXT_RELEASE.format(head=head, then=then))
        return folder

    return write


async def goes_on_from(room, database_url):
    ava = room.people[0]
    await room.world.stop()
    room.world.database_url = database_url
    await room.world.start()
    assert "+18" in await room.ask(ava, "/table")
    await room.vote(ava, room.last("⚽"), "away")
    assert "#3" in (await room.match("C v D, in 9h")).text
    await room.world.later(hours=2)
    assert "Ava" in room.last("🔒").text and "Dilan" in room.last("🔒").text


def test_the_migrations_give_the_tables_that_the_code_expects(database_url):
    with open_engine(database_url).connect() as connection:
        stamped = MigrationContext.configure(connection).get_current_revision()
        Group.metadata.drop_all(connection)
        connection.exec_driver_sql("DROP TABLE alembic_version")
        run_migrations(connection)
        assert MigrationContext.configure(connection).get_current_revision() == stamped
        assert compare_metadata(MigrationContext.configure(connection), Group.metadata) == []


def test_a_new_database_is_private_to_its_owner(tmp_path):
    path = tmp_path / "folder" / "new.db"
    migrate(open_engine(f"sqlite:///{path}"))
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


async def test_a_backup_taken_while_running_restores(played, tmp_path):
    backup(tmp_path / "copy.db")
    assert stat.S_IMODE((tmp_path / "copy.db").stat().st_mode) == 0o600
    await goes_on_from(played, f"sqlite:///{tmp_path / 'copy.db'}")


def test_a_backup_replaces_only_another_database(tmp_path):
    live, settings = tmp_path / "live.db", tmp_path / ".env"
    migrate(open_engine(f"sqlite:///{live}"))
    settings.write_text("PORT=8080")
    for _ in range(2):
        back_up(live, tmp_path / "saved.db")
    for target, cause in (settings, "not a SQLite database"), (live, "itself"), (tmp_path / "live.db-wal", "itself"):
        with pytest.raises(Refusal, match=cause):
            back_up(live, target)
    assert settings.read_text() == "PORT=8080"


def test_a_backup_that_fails_leaves_nothing_behind(tmp_path):
    (tmp_path / "broken.db").write_text("not a database" * 99)
    for target in (tmp_path, tmp_path / "copy.db"):
        with pytest.raises(Refusal):
            back_up(tmp_path / "broken.db", target)
    assert [file.name for file in tmp_path.iterdir()] == ["broken.db"]


async def test_an_upgrade_keeps_a_backup_and_every_row_and_cannot_be_opened_by_this_release(
    played, sqlite_url, next_release, tmp_path
):
    await played.world.stop()
    path = tmp_path / "touchline.db"
    forecasts = query(path, "SELECT * FROM forecast")
    migrate(open_engine(sqlite_url), next_release())
    [before] = tmp_path.glob("*.bak")
    assert query(path, "SELECT motto FROM chat_group") == [(None,)]
    assert query(path, "SELECT * FROM forecast") == query(before, "SELECT * FROM forecast") == forecasts != []

    upgraded = path.read_bytes()
    with pytest.raises(Refusal, match="newer Touchline"):
        migrate(open_engine(sqlite_url))
    assert path.read_bytes() == upgraded


def test_an_upgrade_that_fails_changes_nothing(sqlite_url, next_release, tmp_path):
    schema = query(tmp_path / "touchline.db", "SELECT sql FROM sqlite_master")
    with pytest.raises(Refusal):
        migrate(open_engine(sqlite_url), next_release(then="op.execute('nonsense')"))
    assert query(tmp_path / "touchline.db", "SELECT sql FROM sqlite_master") == schema


@pytest.mark.postgres
async def test_a_group_moves_to_postgresql_in_mid_match(played, postgres_url):
    with pytest.raises(Refusal, match="Stop it first"):
        copy(postgres_url)
    await played.world.stop()
    copy(postgres_url)
    with pytest.raises(Refusal, match="already holds"):
        copy(postgres_url)
    await goes_on_from(played, postgres_url)
