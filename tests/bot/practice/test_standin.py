"""The stand-in, as python-telegram-bot meets it."""

import asyncio
from types import SimpleNamespace

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server
from telegram import Bot, BotCommandScopeAllGroupChats, ForceReply, InputMediaPhoto, error
from telegram import InlineKeyboardButton as Key
from telegram import InlineKeyboardMarkup as Keyboard
from telegram.request import HTTPXRequest

from bot.practice.standin import Button, Popup, StandIn
from bot.practice.standin.markup import read_buttons, read_text
from bot.practice.standin.rates import RateLimits
from bot.practice.standin.wire import ApiError

PNG = b"\x89PNG picture"


def client(tg, token="123:abc"):
    request = HTTPXRequest(httpx_kwargs={"verify": False, "trust_env": False})  # plain HTTP needs no CA file
    return Bot(token, f"{tg.url}/bot", f"{tg.url}/file/bot", request=request, get_updates_request=request)


@pytest.fixture
async def w():
    async with StandIn() as tg, client(tg) as bot:
        ava, mei = tg.person("Ava"), tg.person("Mei")
        chat = tg.group("Friends", members=[ava, mei], admins=[ava])
        chat.add_bot(by=ava)
        joined = await bot.get_updates()
        await bot.get_updates(joined[-1].update_id + 1)
        yield SimpleNamespace(tg=tg, bot=bot, ava=ava, mei=mei, chat=chat, joined=joined)


async def test_joining_arrives_as_a_membership_change_and_a_service_message(w):
    assert w.joined[0].my_chat_member.new_chat_member.status == "member"
    assert w.joined[1].message.new_chat_members[0].username == w.bot.username == "touchline_bot"
    assert w.tg.unconfirmed == 0
    assert w.ava.id > 2**32


async def test_privacy_mode_passes_only_commands_and_replies_to_the_bot(w):
    await w.bot.send_message(w.chat.id, "Which teams?", reply_markup=ForceReply())
    question = w.chat.messages[0]
    for text in ("hello", "/table", "/table@other_bot", "/table@Touchline_Bot", "see /table"):
        w.chat.say(w.ava, text)
    w.chat.say(w.ava, "/import", document=("a.csv", b"x"))
    w.chat.edit(w.chat.say(w.ava, "A v B", reply_to=question, anonymous=True), "A v C")
    *updates, edit = await w.bot.get_updates()
    assert [u.message.text for u in updates] == ["/table", "/table@Touchline_Bot", "A v B"]
    assert updates[2].message.sender_chat.id == w.chat.id
    assert edit.edited_message.text == "A v C"
    assert question.force_reply


async def test_a_poll_waits_and_only_a_higher_offset_confirms(w):
    poll = asyncio.create_task(w.bot.get_updates(timeout=5))
    await w.tg.until(lambda: w.tg.counts["getUpdates"] == 3)
    w.chat.say(w.ava, "/table")
    (update,) = await poll
    assert await w.bot.get_updates() == (update,)
    assert await w.bot.get_updates(update.update_id + 1) == ()
    w.tg.repeat()
    assert await w.bot.get_updates(update.update_id + 1) == (update,)
    assert w.tg.unconfirmed == 1
    assert await w.bot.get_updates(update.update_id + 2, allowed_updates=["callback_query"]) == ()
    w.chat.say(w.ava, "/table")
    assert w.tg.unconfirmed == 0


async def test_a_repeated_offset_gets_one_update_or_waits_for_news(w):
    for _ in range(2):
        w.chat.say(w.ava, "/table")
    first, second = await w.bot.get_updates(1)
    assert await w.bot.get_updates(1) == (first,)
    assert await w.bot.get_updates(second.update_id + 1) == ()
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(w.bot.get_updates(second.update_id + 1), 0.1)


async def test_a_second_poller_ends_the_first(w):
    poll = asyncio.create_task(w.bot.get_updates(timeout=5))
    await w.tg.until(lambda: w.tg.counts["getUpdates"] == 3)
    await w.bot.get_updates(1)
    with pytest.raises(error.Conflict, match="other getUpdates"):
        await poll


async def test_a_tap_is_answered_once(w):
    await w.bot.send_message(w.chat.id, "Card", reply_markup=Keyboard([[Key("Even", callback_data="e")]]))
    card = w.chat.messages[0]
    assert card.buttons == [[Button("Even", "e")]]
    popup = w.chat.tap(w.mei, card, "anything")
    query = (await w.bot.get_updates())[0].callback_query
    with pytest.raises(error.BadRequest, match="too_long"):
        await query.answer("⚽" * 199 + "😀")
    with pytest.raises(error.BadRequest, match="Url_invalid"):
        await query.answer(url="https://t.me/touchline_bot?start=a:b")
    await query.answer("Saved", show_alert=True)
    assert await popup == Popup("Saved", True, None)
    with pytest.raises(error.BadRequest, match="too old"):
        await query.answer("Saved")
    w.chat.tap(w.mei, card, "e")
    w.tg.expire_taps()
    with pytest.raises(error.BadRequest, match="too old"):
        await (await w.bot.get_updates(1))[1].callback_query.answer()


async def test_edits_must_change_an_existing_message_of_the_bots(w):
    sent = await w.bot.send_message(w.chat.id, "<b>One</b>", parse_mode="HTML")
    with pytest.raises(error.BadRequest, match="not modified"):
        await sent.edit_text("<b>One</b>", parse_mode="HTML")
    await sent.edit_text("Two")
    await sent.edit_text("Two", reply_markup=Keyboard([[Key("A", callback_data="a")]]))
    assert (w.chat.messages[0].text, w.chat.messages[0].edits) == ("Two", 2)
    with pytest.raises(error.BadRequest, match="can't be edited"):
        await w.bot.edit_message_text("Mine", w.chat.id, w.chat.say(w.ava, "hi").id)
    w.chat.delete(w.chat.messages[0])
    with pytest.raises(error.BadRequest, match="to edit not found"):
        await sent.edit_text("Three")
    with pytest.raises(error.BadRequest, match="to be replied not found"):
        await sent.reply_text("Three", do_quote=True)


async def test_files_travel_both_ways(w):
    sent = await w.bot.send_photo(w.chat.id, PNG, caption="Chart")
    await sent.edit_media(InputMediaPhoto(PNG + b"2", caption="Newer"))
    await w.bot.send_document(w.chat.id, b"a,b", filename="season.csv")
    chart, export = w.chat.messages
    assert (chart.photo, chart.text, export.document) == (PNG + b"2", "Newer", ("season.csv", b"a,b"))
    w.chat.say(w.ava, "/import", reply_to=w.chat.say(w.ava, "", document=("f.csv", b"1;2")))
    file = await (await w.bot.get_updates())[0].message.reply_to_message.document.get_file()
    assert await file.download_as_bytearray() == b"1;2"


async def test_the_bot_writes_only_where_it_is_welcome(w):
    private = w.tg.private(w.ava)
    with pytest.raises(error.Forbidden, match="can't initiate"):
        await w.bot.send_message(private.id, "Hi")
    private.say(w.ava, "/start")
    await w.bot.send_message(private.id, "Hi")
    private.remove_bot(by=w.ava)
    with pytest.raises(error.Forbidden, match="blocked"):
        await w.bot.send_message(private.id, "Hi")
    w.chat.remove_bot(by=w.ava)
    with pytest.raises(error.Forbidden, match="kicked from the supergroup"):
        await w.bot.send_message(w.chat.id, "Hi")
    with pytest.raises(error.BadRequest, match="Chat not found"):
        await w.bot.send_message(-5, "Hi")
    assert len(await w.bot.get_updates()) == 3


async def test_an_upgrade_changes_the_id_and_strands_old_messages(w):
    chat = w.tg.group("Old", members=[w.ava], supergroup=False)
    chat.add_bot(by=w.ava)
    await w.bot.send_message(chat.id, "Welcome")
    card = await w.bot.send_message(chat.id, "Card")
    chat.upgrade()
    *_, leaving, arriving = await w.bot.get_updates()
    assert (leaving.message.migrate_to_chat_id, arriving.message.migrate_from_chat_id) == (
        chat.id,
        card.chat_id,
    )
    with pytest.raises(error.ChatMigrated) as moved:
        await card.edit_text("New")
    with pytest.raises(error.BadRequest, match="to edit not found"):
        await w.bot.edit_message_text("New", moved.value.new_chat_id, card.message_id)


async def test_a_forum_takes_posts_only_in_its_topics(w):
    forum = w.tg.group("Forum", members=[w.ava], forum=True)
    forum.add_bot(by=w.ava)
    forum.say(w.ava, "/table", thread=77)
    await (await w.bot.get_updates())[-1].message.reply_text("Table")
    assert forum.messages[-1].thread == 77
    with pytest.raises(error.BadRequest, match="thread not found"):
        await w.bot.send_message(forum.id, "Table", message_thread_id=78)


async def test_members_admins_and_the_menu_are_known(w):
    assert (await w.bot.get_chat_member(w.chat.id, w.mei.id)).status == "member"
    assert (await w.bot.get_chat_member(w.chat.id, w.tg.person("Sam").id)).status == "left"
    w.chat.admins.append(w.mei)
    assert [a.status for a in await w.bot.get_chat_administrators(w.chat.id)] == ["creator", "administrator"]
    await w.bot.set_my_commands([("table", "The table")], BotCommandScopeAllGroupChats(), "zh")
    assert w.tg.commands == {("all_group_chats", "zh"): {"table": "The table"}}
    with pytest.raises(error.BadRequest, match="language code"):
        await w.bot.set_my_commands([("table", "The table")], language_code="ckb")


async def test_faults_follow_their_script(w):
    w.tg.fail("sendMessage", 429, retry_after=7)
    w.tg.fail("sendMessage", 502, after_effect=True)
    with pytest.raises(error.RetryAfter, match="7"):
        await w.bot.send_message(w.chat.id, "Refused")
    with pytest.raises(error.NetworkError, match="Bad Gateway"):
        await w.bot.send_message(w.chat.id, "Posted all the same")
    w.tg.down = True
    with pytest.raises(error.NetworkError):
        await w.bot.send_message(w.chat.id, "Lost")
    w.tg.down = False
    assert [m.text for m in w.chat.messages] == ["Posted all the same"]
    assert w.tg.refusals[0] == ("sendMessage", 429, "Too Many Requests: retry after 7")
    stranger = client(w.tg, "1:wrong")
    with pytest.raises(error.InvalidToken):
        await stranger.get_me()
    await stranger.request.shutdown()


async def test_a_webhook_is_called_with_its_secret_until_it_answers_200(w):
    secrets = []

    async def hook(request):
        secrets.append(request.headers["X-Telegram-Bot-Api-Secret-Token"])
        return web.Response(status=500 if len(secrets) == 1 else 200)

    app = web.Application()
    app.router.add_post("/", hook)
    async with Server(app) as server:
        w.chat.say(w.ava, "/table")
        await w.bot.set_webhook(str(server.make_url("/")), secret_token="s3")
        await w.tg.until(lambda: not w.tg.unconfirmed)
        w.tg.repeat()
        await w.tg.until(lambda: not w.tg.unconfirmed)
        assert secrets == ["s3"] * 3
        with pytest.raises(error.Conflict, match="webhook is active"):
            await w.bot.get_updates()
        await w.bot.delete_webhook()
    assert await w.bot.get_updates() == ()


async def test_json_is_read_and_rates_hold_without_history():
    async with StandIn(enforce_rates=True, history=False) as tg, aiohttp.ClientSession() as http:
        ava = tg.person("Ava")
        tg.private(ava).say(ava, "/start")
        url, body = f"{tg.url}/bot123:abc/sendMessage", {"chat_id": ava.id, "text": "Hi"}
        assert [(await http.post(url, json=body)).status for _ in range(6)] == [200] * 5 + [429]
        assert (tg.calls, tg.counts["sendMessage"]) == ([], 6)


@pytest.mark.parametrize(("chats", "gap", "wait"), [([1] * 6, 0.1, 5), ([-1] * 21, 1.0, 40), (range(1, 32), 0.01, 1)])
def test_each_rate_refuses_the_first_message_past_it(chats, gap, wait):
    rates = RateLimits()
    for n, chat in enumerate(chats[:-1]):
        rates.spend(chat, n * gap)
    with pytest.raises(ApiError, match=f"retry after {wait}$"):
        rates.spend(chats[-1], (len(chats) - 1) * gap)


def test_html_becomes_text_and_entities_in_utf16_units():
    source = '😀 <b>A &amp; <i>B</i></b> <tg-time unix="5" format="wDT">t</tg-time>&nbsp;>'
    text, _, entities = read_text(source + "<blockquote expandable>q</blockquote>", "HTML", caption=False)
    assert text == "😀 A & B t&nbsp;>q"
    assert [(e["type"], e["offset"], e["length"]) for e in entities] == [
        ("bold", 3, 5),
        ("italic", 7, 1),
        ("date_time", 9, 1),
        ("expandable_blockquote", 17, 1),
    ]


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("1 < 2", 'Unsupported start tag ""'),
        ("<br>", 'Unsupported start tag "br"'),
        ("<b>open", "Can't find end tag"),
        ("<b><i>x</b></i>", "Unmatched end tag"),
        ("x</b>", "Unexpected end tag"),
        ("<b", "Unclosed start tag"),
        ('<tg-time unix="1" format="Tw">x</tg-time>', "Invalid date"),
        ("<b> </b>", "text is empty"),
        ("😀" * 2049, "message is too long"),
        ("<b>x</b>" * 101, "ENTITIES_TOO_LONG"),
    ],
    ids=lambda value: value[:16],
)
def test_bad_text_is_refused(source, reason):
    with pytest.raises(ApiError, match=reason):
        read_text(source, "HTML", caption=False)


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ([[{"text": "a", "callback_data": "é" * 33}]], "BUTTON_DATA_INVALID"),
        ([[{"text": "a"}]], "text buttons"),
        ([[{"text": "a", "callback_data": "a"}] * 9], "too long"),
        ([[{"text": "a", "callback_data": "a"}]] * 101, "too long"),
    ],
)
def test_bad_keyboards_are_refused(rows, reason):
    with pytest.raises(ApiError, match=reason):
        read_buttons({"inline_keyboard": rows})
