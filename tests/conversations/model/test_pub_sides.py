"""Local teams that bear famous names."""

from sqlmodel import select

from db.current_model import CurrentModel
from db.tables import Forecast, Reference
from domain.model.rated_teams import NEITHER


async def matches_with_the_model(room):
    its = select(Forecast.match_id).where(Forecast.player_id == Reference.MODEL.value)
    return len(await room.world.app.store.read(lambda tx: tx.session.exec(its).all()))


async def test_pub_sides_called_rangers_and_celtic_get_a_button_to_say_so(room):
    ava = room.people[0]
    await room.match("Wolves v Arsenal, in 9h")
    assert room.count("The model takes") == 0
    await room.match("Rangers v Celtic, in 2h")
    assert "Scottish Premiership" in room.last("The model takes “Rangers”").text
    assert await matches_with_the_model(room) == 2

    await room.press(ava, room.last("takes “Rangers”"), "another team")
    assert await matches_with_the_model(room) == 1
    await room.world.later(hours=4)
    await room.say(ava, "/result Rangers 5-0")
    await room.press(ava, room.last("takes “Celtic”"), "another team")
    assert "Your own teams" in await room.ask(ava, "/ratings Celtic")
    assert "Scottish Premiership" in await room.ask(ava, "/ratings Glasgow Celtic")

    await room.match("Celtic v Rangers, in 2h")
    assert room.count("“Rangers”") == 1


def test_a_stored_answer_outlasts_its_name_becoming_a_known_nickname():
    rated, stored = CurrentModel().teams, {"toffees": NEITHER, "alemania": "albania"}
    assert [rated.side(name, stored).key for name in ("Toffees", "Everton", "Alemania")] == [
        "toffees",
        "everton",
        "albania",
    ]
