"""Runs the work that only one process may do, in whichever process has the lead."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from bot.jobs.timers import Timers
from bot.tasks import Job, Tasks
from db.store.lead import Lead

log = logging.getLogger(__name__)


class Leadership:
    def __init__(self, lead: Lead, timers: Timers, post: Job) -> None:
        self._lead = lead
        self._timers = timers
        self._post = post
        self._posting = Tasks()
        self._keeper = ThreadPoolExecutor(1, thread_name_prefix="lead")  # one, so a release follows a pending hold

    async def check(self) -> None:
        is_leading = await asyncio.wrap_future(self._keeper.submit(self._lead.hold))
        if is_leading == bool(self._posting):
            return
        self._timers.set_leading(is_leading)
        if is_leading:
            log.info("This process now does the posting")
            self._posting.keep_running(self._post)
        else:
            await self._posting.stop()

    async def give_up(self) -> None:
        await self._posting.stop()
        await asyncio.wrap_future(self._keeper.submit(self._lead.release))
        self._keeper.shutdown()
