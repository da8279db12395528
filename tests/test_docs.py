"""The docs' examples work, and their lists are complete."""

import re
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from bot.settings import Settings
from domain.game.question import Kind
from domain.typed.exact import parse_exact
from domain.typed.kickoff import parse_kickoff
from domain.typed.match import parse_match
from domain.typed.result import parse_result
from handlers.topics import all_routes
from tests.harness import NOW

ROOT = Path(__file__).parent.parent
PARSERS = {
    "teams": parse_match,
    "kick-off": lambda text: parse_kickoff(text, NOW, ZoneInfo("Europe/London")),
    "result": lambda text: parse_result(text, "Real Madrid", "Chelsea", Kind.MATCH),
    "exact numbers": lambda text: parse_exact(text, Kind.MATCH),
}


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


async def test_the_readmes_match_can_be_played(world):
    room = await world.group("Ava", zone=None)
    ava = room.people[0]
    for line in re.search(r"```chat\n(.*?)```", page("README.md"), re.DOTALL)[1].splitlines():
        if line.startswith("/result"):
            await room.vote(ava, room.last("⚽"), "home", "Injuries")
            await world.later(hours=4)
        await room.say(ava, line)
    assert re.search(r"1\. \+4 .* Ava", room.last().text)


@pytest.mark.parametrize("row", PARSERS)
def test_what_the_manual_says_can_be_typed_is_read(row):
    examples = re.findall("`(.+?)`", re.search(rf"^\| {row} \|(.*)", page("docs/playing.md"), re.MULTILINE)[1])
    assert len(examples) > 2 and all(map(PARSERS[row], examples))


def test_every_command_and_variable_is_documented():
    commands = [name for name, command in all_routes().commands.items() if command.summary]
    assert [name for name in commands if f"`/{name}" not in page("docs/playing.md")] == []
    assert [name for name in Settings.model_fields if f"{name.upper()}=" not in page(".env.example")] == []


@pytest.mark.parametrize(
    "path", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda path: path.name
)
def test_links_lead_somewhere(path):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]+)', page(path))
    assert [link for link in links if not (path.parent / link).exists()] == []
