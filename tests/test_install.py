"""The package works outside the checkout."""

import asyncio
import re
import subprocess
import sys

import aiohttp
import pytest

from bot.practice.standin import StandIn
from tests.rig.bot import NO_FEEDS, ROOT, new_group, response

pytestmark = pytest.mark.install


@pytest.fixture(scope="module", params=["wheel", "git URL"])
def touchline(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    pip, source = [folder / "bin" / "pip", "-q"], f"git+{ROOT.as_uri()}"
    if request.param == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "-w", folder, ROOT], check=True)
        [source] = folder.glob("*.whl")
    subprocess.run([*pip, "install", "-c", ROOT / "constraints.txt", source], check=True)
    return folder / "bin" / "touchline"


async def test_the_bot_runs_with_its_migrations_ratings_and_translations(touchline, tmp_path):
    async with StandIn() as telegram:
        variables = f"TELEGRAM_BOT_TOKEN={telegram.token}\nTELEGRAM_API_URL={telegram.url}\n"
        variables += "".join(f"{name}=\n" for name in NO_FEEDS)
        (tmp_path / ".env").write_text((ROOT / ".env.example").read_text() + variables)
        process = await asyncio.create_subprocess_exec(touchline, "run", cwd=tmp_path, env={})
        try:
            chat = new_group(telegram, 1)
            assert (await response(telegram, chat, chat.members[0], "/odds Arsenal v Chelsea", "Arsenal")).photo
            assert "語言" in (await response(telegram, chat, chat.members[0], "/settings language zh")).text
        finally:
            process.terminate()
        assert await process.wait() == 0 and (tmp_path / "touchline.db").exists()


async def test_the_practice_page_is_served(touchline, tmp_path):
    process = await asyncio.create_subprocess_exec(touchline, "practice", cwd=tmp_path, env={}, stdout=subprocess.PIPE)
    try:
        address = re.search(r"http://\S+", (await process.stdout.readline()).decode())[0]
        async with aiohttp.request("GET", address) as page:
            assert page.status == 200 and "practice" in (await page.text()).lower()
    finally:
        process.terminate()
        await process.wait()
