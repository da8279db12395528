"""The real worker process: its caps, its turns and its end."""

import asyncio
import os
import sys
import time
from contextlib import suppress
from functools import partial
from operator import mul

import psutil
import pytest

from bot.worker.sharing import Worker
from domain.heavy import Stopped
from domain.sources.fixtures import check_size
from domain.text import Refusal
from tests.rig.bot import ROOT, WorkerThread


async def ended(process):
    async with asyncio.timeout(10):
        with suppress(psutil.NoSuchProcess):
            while process.status() != psutil.STATUS_ZOMBIE:
                await asyncio.sleep(0.01)


async def test_work_that_is_stopped_by_the_clock_is_told_that_limit(monkeypatch):
    monkeypatch.setattr("bot.worker.process.WALL_SECONDS", 1)
    with pytest.raises(Stopped, match="not done after 1 seconds"):
        await Worker().on_behalf_of(1)(partial(time.sleep, 30))


async def test_work_past_a_cap_is_stopped_and_the_next_is_done(monkeypatch):
    monkeypatch.setattr("bot.worker.process.CPU_SECONDS", 0.2)
    monkeypatch.setattr("bot.worker.process.MEGABYTES", 120)
    in_worker = Worker().on_behalf_of(1)
    first = psutil.Process(await in_worker(os.getpid))
    with pytest.raises(Stopped, match="seconds"):
        await in_worker(partial(sum, range(10**12)))
    await ended(first)
    monkeypatch.setattr("bot.worker.process.CPU_SECONDS", 15)
    with pytest.raises(Stopped, match="120 MB"):
        await in_worker(partial(mul, b"x", 2**30))
    with pytest.raises(Refusal, match="at most 2 MB"):
        await in_worker(partial(check_size, 2**30))

    with pytest.raises(Stopped, match="cut short"):
        await in_worker(partial(os._exit, 1))
    monkeypatch.setattr("bot.worker.sharing.IDLE_SECONDS", 0.05)
    await ended(psutil.Process(await in_worker(os.getpid)))


async def test_a_group_that_has_had_no_time_goes_before_those_that_have():
    worker, order = Worker(WorkerThread()), []

    async def ask(group):
        await worker.on_behalf_of(group)(partial(time.sleep, 0.01))
        order.append(group)

    await asyncio.gather(*map(ask, [1, 1, 1, 2, 2, 3]))
    worker.rest()
    assert order[:3] == [1, 2, 3]


async def test_a_busy_worker_ends_with_a_bot_that_is_killed():
    program = """if True:
        import asyncio, functools, os, time
        from bot.worker.sharing import Worker

        async def main():
            in_worker = Worker().on_behalf_of(1)
            pid = await in_worker(os.getpid)
            asyncio.get_running_loop().call_later(0.1, functools.partial(print, pid, flush=True))
            await in_worker(functools.partial(time.sleep, 50))

        asyncio.run(main())
    """
    bot = await asyncio.create_subprocess_exec(sys.executable, "-c", program, cwd=ROOT, stdout=asyncio.subprocess.PIPE)
    worker = psutil.Process(int(await bot.stdout.readline()))
    bot.kill()
    await bot.wait()
    await ended(worker)
