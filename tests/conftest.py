"""Tests run on SQLite, or on PostgreSQL where TEST_POSTGRES_URL names a server that they may create databases on."""

import gc
import logging
import os
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest
from sqlalchemy import Engine, event, make_url

from db.store.engine import open_engine
from db.store.schema import migrate
from db.tables import Group
from tests.harness import running_world
from tests.league import PATH, League
from tests.rig.conformance import Specification, parser_faults
from tests.rig.feed_server import feed_server

os.environ["PTB_TIMEDELTA"] = "1"  # as bot.process sets it
POSTGRES = os.environ.get("TEST_POSTGRES_URL")


def pytest_collection_modifyitems(items):
    gc.freeze()  # as bot.process does
    for item in items:
        if item.get_closest_marker("postgres") and not POSTGRES:
            item.add_marker(pytest.mark.skip(reason="needs TEST_POSTGRES_URL"))


class CompiledStatements(dict):
    """SQLAlchemy files them under an engine's own dialect object, so each test's bot would compile them all again."""

    def get(self, key):
        return super().get((key[0].name, *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


@pytest.fixture(scope="session", autouse=True)
def compile_each_statement_once():
    compiled = CompiledStatements()
    event.listen(Engine, "engine_connect", lambda connection: connection.execution_options(compiled_cache=compiled))


@pytest.fixture(scope="session")
def empty_sqlite(tmp_path_factory):
    path = tmp_path_factory.mktemp("database") / "empty.db"
    migrate(open_engine(f"sqlite:///{path}"))
    return path


@pytest.fixture(scope="session")
def postgres():
    name, server = f"touchline_test_{os.getpid()}", open_engine(POSTGRES)
    with server.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name} ENCODING 'UTF8' TEMPLATE template0")
        engine = open_engine(make_url(POSTGRES).set(database=name).render_as_string(hide_password=False))
        migrate(engine)
        yield engine
        engine.dispose()
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def postgres_url(postgres):
    with postgres.begin() as connection:
        for table in reversed(Group.metadata.sorted_tables):
            connection.execute(table.delete())
    return postgres.url.render_as_string(hide_password=False)


@pytest.fixture
def sqlite_url(empty_sqlite, tmp_path):
    return f"sqlite:///{shutil.copy(empty_sqlite, tmp_path / 'touchline.db')}"


@pytest.fixture
def database_url(request):
    return request.getfixturevalue("postgres_url" if POSTGRES else "sqlite_url")


@pytest.fixture(scope="session")
def second_opinions():
    """Finds fault with the bot's calls by the specification at TEST_BOT_API_SPEC, and by TDLib if it is installed."""
    path, has_tdlib = os.environ.get("TEST_BOT_API_SPEC"), find_spec("tdjson")
    specification = path and Specification(Path(path))

    def faults(telegram):
        for _, method, params in telegram.calls:
            yield from specification.faults(method, params) if specification else ()
            yield from parser_faults(params) if has_tdlib else ()

    return faults


@pytest.fixture
def steady_jobs(request, monkeypatch):
    """So that a slow machine changes no conversation: `world.later` does all that is due, and nothing else posts."""
    monkeypatch.setattr("bot.app._WATCH_SECONDS", 3600)
    if not request.node.get_closest_marker("postgres"):  # those are about not waiting for another process
        monkeypatch.setattr("bot.jobs.scheduler._PATIENCE", 10)


@pytest.fixture
async def world(database_url, caplog, request, second_opinions, steady_jobs):
    """Unless the test is marked `faults`, the bot may log no error and Telegram may refuse nothing that matters."""
    async with running_world(database_url) as world:
        yield world
    assert list(second_opinions(world.telegram)) == []
    if not request.node.get_closest_marker("faults"):
        assert [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []
        refusals = [r for r in world.telegram.refusals if r[:2] != ("setWebhook", 429)]  # two processes start at once
        assert [r for r in refusals if "not modified" not in r[2] and r[1] != 409] == []


@pytest.fixture
async def room(world):
    """Ava (the admin), Dilan and Mei, in London."""
    return await world.group("Ava", "Dilan", "Mei")


@pytest.fixture
def trusted():
    """Makes `league` or `cup` one of the operator's own feeds, whose scores settle matches."""


@pytest.fixture
async def league(world, request):
    """A feed on loopback, which the bot takes for openfootball."""
    league = League(world)
    async with feed_server(league.answer) as league.server:
        if "trusted" in request.fixturenames:
            world.variables["extra_feeds"] = f"Premier League={league.server.url}{PATH}"
        else:
            world.variables["openfootball_url"] = league.server.url
        await world.restart()
        yield league
        await world.stop()
