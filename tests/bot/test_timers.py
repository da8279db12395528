import asyncio

from bot.jobs.timers import Timers


async def test_a_job_that_outlasts_its_interval_runs_once_more_and_nothing_is_logged(caplog):
    timers, finish, runs = Timers(), asyncio.Event(), []

    async def work():
        runs.append(None)
        await finish.wait()

    timers.every(0.02, work, leader_only=True)
    timers.start()
    timers.set_leading(True)
    await asyncio.sleep(0.2)
    timers.set_leading(False)
    await asyncio.sleep(0.02)
    finish.set()
    await asyncio.sleep(0.02)
    await timers.stop()
    assert len(runs) == 2
    assert "maximum number" not in caplog.text
