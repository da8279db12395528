"""Cups of each size, entered in each way in shuffled row order, and played to their pool's winner."""

import asyncio
from pathlib import Path

from tests.harness import running_world
from tests.rig.bot import scratch_database
from tests.whole_cup import SIZES, WAYS, WholeCup


async def _is_right(size: int, way: str) -> bool:
    with scratch_database() as database_url:
        async with running_world(database_url) as world:
            room = await world.group("Ava", "Dilan", "Mei", zone="UTC")
            announced, best = await WholeCup(room, size, way, seed=f"{size} {way}").play()
    return bool(announced == best)


def run(_data: Path | None) -> None:
    for way in WAYS:
        verdicts = (f"{size} teams {'right' if asyncio.run(_is_right(size, way)) else 'WRONG'}" for size in SIZES)
        print(f"{way:16}", ", ".join(verdicts), flush=True)
