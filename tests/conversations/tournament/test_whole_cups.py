"""A sample. `python -m benchmarks cups` plays every size in every way."""

import pytest

from tests.whole_cup import WholeCup


@pytest.mark.parametrize(("size", "way"), [(8, "moved"), (8, "typed"), (12, "a sheet a round")])
async def test_a_cup_is_played_to_the_right_pool_winner(world, size, way):
    room = await world.group("Ava", "Dilan", zone="UTC")
    announced, best = await WholeCup(room, size, way, seed=1).play()
    assert announced == best
