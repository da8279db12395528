"""SIGKILL at random moments while groups play."""

import asyncio
from pathlib import Path

from tests.rig.bot import scratch_database
from tests.rig.crashes import survive

KILLS = 200


def run(_data: Path | None) -> None:
    with scratch_database() as database_url:
        found = asyncio.run(survive(database_url, KILLS))
    print(f"{KILLS} kills over {found['matches']} matches: {found['saved']} votes saved, {found['refused']} too late")
    print(f"lost or miscounted: {found['faults']}; every reveal and scoring message came, {found['repeats']} twice")
    print(f"set aside though innocent: {found['set aside']}")
