"""The database and its backups, the ratings, the fonts and the port."""

import socket
from collections.abc import AsyncIterator

import aiohttp

from bot.checks.finding import Finding, Verdict
from bot.server import DEFAULT_PORT
from bot.settings import Settings
from db.bundled import load_ratings
from db.store.backups import daily_backups
from db.store.engine import open_engine, sqlite_path
from db.store.health import examine
from domain.text import Refusal
from handlers.views.charts.lettering import drawable


async def check_machine(settings: Settings) -> AsyncIterator[Finding]:
    yield _database(settings)
    try:
        load_ratings(settings.ratings_file)
    except Refusal as refusal:
        yield Finding(Verdict.FAIL, "ratings", str(refusal))
    if drawable("足球"):
        yield Finding(Verdict.OK, "fonts", "Charts can be labelled in Chinese too.")
    else:
        yield Finding(Verdict.WARN, "fonts", "Charts will show Chinese names as numbers. Install fonts-noto-cjk.")
    if settings.webhook_url or settings.port is not None:
        yield await _port(settings.port or DEFAULT_PORT)


def _database(settings: Settings) -> Finding:
    try:
        engine = open_engine(settings.database_url)
        path, groups = sqlite_path(engine), examine(engine)
    except Refusal as refusal:
        return Finding(Verdict.FAIL, "database", str(refusal))
    words = f"SQLite, in {path.resolve()}." if path else "PostgreSQL."
    words += " It will be set up at the first start." if groups is None else f" Groups: {groups}."
    if path and (backups := daily_backups(path)):
        words += f" Latest backup: {backups[-1].name}."
    return Finding(Verdict.OK, "database", words)


async def _port(port: int) -> Finding:
    try:
        socket.create_server(("", port)).close()
    except OSError as error:
        health = await _health(port)
        if health == b"ok\n":
            return Finding(Verdict.OK, "port", f"A bot is running on {port}, and is healthy.")
        if health.startswith(b"the database is"):
            return Finding(Verdict.FAIL, "port", f"A bot is running on {port}, but cannot use its database.")
        return Finding(Verdict.FAIL, "port", f"Cannot listen on {port} ({error.strerror}). Set PORT to a free one.")
    return Finding(Verdict.OK, "port", f"{port} is free.")


async def _health(port: int) -> bytes:
    url, timeout = f"http://127.0.0.1:{port}/health", aiohttp.ClientTimeout(total=2)
    try:
        async with aiohttp.request("GET", url, timeout=timeout, allow_redirects=False) as reply:
            return await reply.content.read(32)
    except (aiohttp.ClientError, TimeoutError):
        return b""
