"""The daily backup of a SQLite database."""

import asyncio
import logging
from pathlib import Path

from bot.clock import Clock
from db.store.backups import back_up_daily
from domain.text import Refusal

log = logging.getLogger(__name__)

CHECK_SECONDS = 3600


async def back_up_if_due(database: Path, clock: Clock) -> None:
    try:
        if backup := await asyncio.to_thread(back_up_daily, database, clock.now().date()):
            log.info("Backed up the database to %s", backup)
    except Refusal as refusal:
        log.error("%s It will be tried again in an hour.", refusal)
