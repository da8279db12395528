"""The practice page in a real browser. Run with `pytest -m browser`."""

import shutil

import pytest

from bot.practice.launch import practice_chat

pytestmark = pytest.mark.browser


@pytest.fixture
def expect():
    playwright = pytest.importorskip("playwright.async_api")
    playwright.expect.set_options(timeout=20_000)
    return playwright.expect


@pytest.fixture
async def page(expect):
    from playwright.async_api import async_playwright

    async with practice_chat(0) as address, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(viewport={"width": 390, "height": 844})
        complaints, requests = [], []
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("request", lambda request: requests.append(request.url))
        await page.goto(address)
        await expect(page.locator(".message")).to_have_count(1)
        yield page
        assert await page.evaluate("document.body.scrollWidth") == 390
        assert complaints == []
        assert all(url.startswith(address) for url in requests)
        await browser.close()


async def say(page, text):
    await page.get_by_role("textbox").fill(text)
    await page.keyboard.press("Enter")


async def click(page, label):
    await page.get_by_role("button", name=label, exact=True).last.click()


async def test_a_newcomer_reaches_a_rounds_recap_with_one_click_a_step(page, expect):
    await click(page, "Create it")
    await click(page, "Add factors")
    for name in ("Ava", "Dilan", "Mei"):
        await click(page, f"Vote as {name}")
        await expect(page.get_by_role("status")).to_contain_text("Saved")
    await click(page, "Go to kick-off")
    await expect(page.get_by_alt_text("Chart", exact=True)).not_to_have_js_property("naturalWidth", 0)
    await expect(page.locator(".text", has_text="🔒")).to_be_in_viewport(ratio=0.9)
    await click(page, "Enter 2-1")
    await expect(page.get_by_role("log")).to_contain_text("Brier")
    await page.locator("#coach").get_by_text("Follow a league").click()
    await expect(page.locator("#coach-title")).not_to_have_text("That’s one match")
    while not await page.locator("#coach.finished").count():
        await page.locator("#coach-actions button:enabled").click()
        await expect(page.locator("#coach-actions button:disabled")).to_have_count(0)
    await expect(page.locator(".text", has_text="the round with").last).to_be_in_viewport()
    await page.locator("#coach").get_by_text("/export").click()
    async with page.expect_download() as download:
        await page.locator(".document").click()
    export = (await (await download.value).path()).read_text("utf-8-sig")
    assert all(word in export for word in ("brier", "Ava", "Dilan", "Mei"))


async def test_a_member_answers_a_question_and_votes_in_private(page, expect):
    await click(page, "Mei")
    await click(page, "New match")
    await expect(page.locator("#pending")).to_contain_text("Reply to Touchline")
    await page.reload()
    await expect(page.locator("#pending")).to_contain_text("Reply to Touchline")
    await say(page, "Leeds v York, in 2h")
    await click(page, "Vote in private")
    await expect(page.locator("#chat-title")).to_have_text("Touchline")
    await expect(page.locator(".message:has(.keyboard)")).to_contain_text("Leeds v York")
    await page.get_by_role("textbox").fill("/vote 60 20 20")
    await click(page, "Back to the group")
    await expect(page.get_by_role("textbox")).to_have_value("")
    await click(page, "Commands")
    await page.locator("#menu").get_by_text("/help").click()
    await expect(page.get_by_role("log")).to_contain_text("How to play")


async def test_a_double_tap_on_kick_off_locks_one_match(page, expect):
    for match in ("Leeds v York, in 2h", "Hull v Derby, in 5h"):
        await say(page, f"/forecast {match}")
    await expect(page.locator(".text", has_text="⚽")).to_have_count(2)
    await page.locator("#to-kickoff").dblclick(delay=120)
    await expect(page.locator("#to-kickoff")).to_be_enabled()
    await expect(page.locator(".text", has_text="Locked at kick-off")).to_have_count(1)


async def test_what_members_type_or_attach_stays_text_in_its_own_direction(page, expect):
    await say(page, "/forecast <i>Leeds</i> v A&B, in 2h")
    await expect(page.locator(".message:has(.keyboard)").nth(1)).to_contain_text("<i>Leeds</i> v A&B")
    await page.locator("#file").set_input_files({"name": "<b>.csv", "mimeType": "text/csv", "buffer": b"a,b"})
    await say(page, "چێڵسی")
    sent = page.locator(".mine:has(.document)")
    await expect(sent).to_contain_text("<b>.csv")
    await expect(sent.locator(".text")).to_have_css("direction", "rtl")
