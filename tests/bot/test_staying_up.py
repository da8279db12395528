"""Start-up on a bad network, daily backups, restoring one, and the container's guard."""

import asyncio
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from aiohttp.test_utils import unused_port

from bot.cli.database import restore
from db.store import backups
from db.store.copies import back_up, damage_in
from db.store.engine import open_engine
from db.store.health import examine
from db.store.restore import put_back
from db.store.schema import migrate
from domain.text import Refusal
from tests.harness import NOW, running_world
from tests.rig.bot import ROOT


@pytest.mark.faults
async def test_start_up_outlasts_a_missing_network_a_502_and_a_429(world, room, caplog):
    await world.stop()
    world.telegram.down = True
    world.telegram.fail("deleteWebhook", 502)
    starting = asyncio.create_task(world.start())
    while "Cannot reach Telegram" not in caplog.text and not starting.done():
        await asyncio.sleep(0.01)
    world.telegram.down = False
    await starting
    port = unused_port()
    for _ in range(2):  # the second comes within Telegram's second
        await world.restart(webhook_url=f"http://127.0.0.1:{port}", webhook_secret="s", port=port)
    assert await room.match()


@pytest.mark.faults
async def test_a_webhook_that_telegram_refuses_stops_the_start(world):
    with pytest.raises(Refusal, match="WEBHOOK_URL"):
        await world.restart(webhook_url="http://bot.example", webhook_secret="s", port=unused_port())


async def test_seven_daily_backups_are_kept_and_any_can_be_restored(sqlite_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", sqlite_url)
    async with running_world(sqlite_url) as world:
        room = await world.group("Ava")
        ava = room.people[0]
        await room.play("A v B", {ava: "60 20 20"}, "1-0")
        await world.later()
        Path("backups/mine.db").write_text("not the bot's")
        for _ in range(8):
            await world.later(days=1)
        oldest, *later = sorted(Path("backups").glob("touchline*"))
        assert oldest.name == "touchline.db.2027-03-12.bak" and len(later) == 6
        assert os.name == "nt" or oldest.stat().st_mode & 0o777 == 0o600
        await room.match("C v D, in 2h")
        with pytest.raises(Refusal, match="Stop it first"):
            restore(oldest)
        await world.stop()
        with pytest.raises(Refusal, match="not a sound Touchline backup"):
            restore(Path("backups/mine.db"))
        restore(oldest)
        await world.start()
        await world.later()  # the week's recap has come due since the backup
        assert "Ava" in await room.ask(ava, "/table") and "C v D" not in await room.ask(ava, "/matches")
    assert len(list(Path().glob("touchline.db.replaced-*.bak"))) == 1


@pytest.mark.skipif(not shutil.which("mountpoint"), reason="needs Linux")
@pytest.mark.parametrize(
    ("verb", "database", "is_mounted", "starts"),
    [("run", "", False, False), ("setup", "", False, False), ("run", "", True, True), ("check", "", False, True),
     ("run", "postgresql://database/touchline", False, True), ("run", "sqlite:////no/volume/game.db", True, False),
     ("run", "sqlite:////dev/below/game.db", False, True)],
)  # fmt: skip
def test_a_container_keeps_no_game_outside_a_volume(tmp_path, verb, database, is_mounted, starts):
    """/dev stands for a volume, and /etc for the container's own disk. The command does nothing."""
    (tmp_path / "touchline").symlink_to(shutil.which("true"))
    variables = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "DATABASE_URL": database}
    command = ["sh", ROOT / "deploy/entrypoint.sh", "touchline", verb]
    ended = subprocess.run(command, cwd="/dev" if is_mounted else "/etc", env=variables, capture_output=True, text=True)
    assert (ended.returncode == 0) == starts and ("-v touchline:" in ended.stderr) != starts


def test_a_damaged_database_replaces_no_good_backup(empty_sqlite, tmp_path):
    database = Path(shutil.copy(empty_sqlite, tmp_path / "real.db"))
    back_up(database, saved := tmp_path / "saved.db")
    good = saved.read_bytes()
    for damaged in good[:-8192] + b"\xff" * 8192, b"":
        database.write_bytes(damaged)
        with pytest.raises(Refusal, match=r"Cannot copy .*real\.db"):
            back_up(database, saved)
        assert saved.read_bytes() == good
    (link := tmp_path / "link.db").symlink_to(database)
    put_back(saved, link, NOW)
    assert link.is_symlink() and damage_in(database) is None


@pytest.mark.parametrize(("start", "length"), [(0, None), (0, 0), (0, 100), (16, 4000), (8192, 20_000)])
def test_a_damaged_database_is_refused_with_the_command_that_restores_it(empty_sqlite, tmp_path, start, length):
    database = Path(shutil.copy(empty_sqlite, tmp_path / "real.db"))
    backup = backups.back_up_daily(database, NOW.date())
    good = database.read_bytes()
    database.write_bytes(good[:start] + b"\xff" * length + good[start + length :] if length else b"")
    if length is None:
        database.unlink()
    for use in migrate, examine:
        with pytest.raises(Refusal, match=f"real.db is damaged .* touchline restore .*{backup.name}$"):
            use(open_engine(f"sqlite:///{database}"))
    put_back(backup, database, NOW)
    assert examine(open_engine(f"sqlite:///{database}")) == 0


def test_a_newer_releases_backup_is_not_restored(empty_sqlite, tmp_path):
    database, newer = (Path(shutil.copy(empty_sqlite, tmp_path / name)) for name in ("real.db", "newer.db"))
    with closing(sqlite3.connect(newer)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = {file: file.read_bytes() for file in tmp_path.glob("*.db*")}
    with pytest.raises(Refusal, match="newer Touchline"):
        put_back(newer, database, NOW)
    assert {file: file.read_bytes() for file in tmp_path.glob("*.db*")} == before
