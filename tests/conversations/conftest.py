import pytest

from tests.cup import PATH, Cup
from tests.rig.feed_server import feed_server


@pytest.fixture
async def cup(world, room, request):
    """A small World Cup on loopback, which the group follows."""
    cup = Cup(world)
    async with feed_server(cup.answer) as cup.server:
        if "trusted" in request.fixturenames:
            world.variables["extra_feeds"] = f"World Cup={cup.server.url}{PATH}"
        else:
            world.variables["openfootball_url"] = cup.server.url
        await world.restart()
        await cup.follow(room, "World Cup")
        yield cup
        await world.stop()
