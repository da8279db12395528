"""The Bot API's methods that the bot calls, with those that concern itself, its updates and its chats."""

import re
import time
from collections.abc import Callable

from bot.practice.standin import messaging
from bot.practice.standin.chat import Chat
from bot.practice.standin.objects import BOT, Person
from bot.practice.standin.state import Telegram
from bot.practice.standin.updates import is_loopback
from bot.practice.standin.wire import ApiError, Json, units

DOWNLOAD_BYTES = 20 * 1024 * 1024
WEBHOOK_SECONDS = 1
ADMIN_RIGHTS = (
    *("can_be_edited", "can_manage_chat", "can_delete_messages", "can_manage_video_chats"),
    *("can_restrict_members", "can_promote_members", "can_change_info", "can_invite_users"),
    *("can_post_stories", "can_edit_stories", "can_delete_stories"),
)


def get_me(telegram: Telegram, params: Json) -> Json:
    return BOT.as_json() | {"can_join_groups": True, "can_read_all_group_messages": False}


async def get_updates(telegram: Telegram, params: Json) -> list[Json]:
    updates = telegram.updates
    updates.allowed = params.get("allowed_updates", updates.allowed)
    limit = min(max(params.get("limit") or 100, 1), 100)
    return await updates.poll(params.get("offset") or 0, limit, params.get("timeout") or 0)


async def set_webhook(telegram: Telegram, params: Json) -> bool:
    url, secret, updates = params.get("url", ""), params.get("secret_token", ""), telegram.updates
    if url:
        if time.monotonic() < telegram.webhook_set_at + WEBHOOK_SECONDS:
            raise ApiError.too_many_requests(WEBHOOK_SECONDS)
        telegram.webhook_set_at = time.monotonic()
    if url and not url.startswith("https://") and not is_loopback(url):
        raise ApiError(400, "bad webhook: An HTTPS URL must be provided for webhook")
    if not re.fullmatch(r"[A-Za-z0-9_-]{0,256}", secret):
        raise ApiError(400, "secret token contains unallowed characters")
    updates.allowed = params.get("allowed_updates", updates.allowed)
    await updates.route(url, secret, params.get("max_connections", 40), params.get("drop_pending_updates", False))
    return True


async def delete_webhook(telegram: Telegram, params: Json) -> bool:
    await telegram.updates.route(drop=params.get("drop_pending_updates", False))
    return True


def get_webhook_info(telegram: Telegram, params: Json) -> Json:
    updates = telegram.updates
    info = {"url": updates.webhook_url, "has_custom_certificate": False, "pending_update_count": updates.unconfirmed}
    if not (updates.webhook_url and telegram.webhook_error):
        return info
    return info | {"last_error_date": int(telegram.now().timestamp()), "last_error_message": telegram.webhook_error}


def set_my_commands(telegram: Telegram, params: Json) -> bool:
    commands = {command["command"]: command["description"] for command in params.get("commands", ())}
    if len(commands) > 100:
        raise ApiError(400, "BOT_COMMANDS_TOO_MUCH")
    for name, description in commands.items():
        if not re.fullmatch(r"[a-z0-9_]{1,32}", name):
            raise ApiError(400, "BOT_COMMAND_INVALID")
        if not 1 <= units(description) <= 256:
            raise ApiError(400, "BOT_COMMAND_DESCRIPTION_INVALID")
    scope, language = params.get("scope", {}).get("type", "default"), params.get("language_code", "")
    if not re.fullmatch(r"([a-z]{2})?", language):
        raise ApiError(400, "invalid language code specified")
    telegram.commands[scope, language] = commands
    return True


def get_chat_administrators(telegram: Telegram, params: Json) -> list[Json]:
    chat = telegram.chat_of(params)
    if chat.type == "private":
        raise ApiError(400, "there are no administrators in the private chat")
    return [_membership(chat, admin) for admin in chat.admins]


def get_chat_member(telegram: Telegram, params: Json) -> Json:
    chat = telegram.chat_of(params)
    person = telegram.people.get(params.get("user_id", 0))
    if not person:
        raise ApiError(400, "member not found")
    return _membership(chat, person)


def get_file(telegram: Telegram, params: Json) -> Json:
    file_id = params.get("file_id", "")
    if file_id not in telegram.files:
        raise ApiError(400, "invalid file_id")
    size = len(telegram.files[file_id][1])
    if size > DOWNLOAD_BYTES:
        raise ApiError(400, "file is too big")
    return {"file_id": file_id, "file_unique_id": file_id, "file_size": size, "file_path": f"files/{file_id}"}


def _membership(chat: Chat, person: Person) -> Json:
    member = {"user": person.as_json()}
    if person not in chat.admins:
        return member | {"status": "member" if person is BOT or person in chat.members else "left"}
    if person is chat.admins[0]:
        return member | {"status": "creator", "is_anonymous": False}
    return member | {"status": "administrator", "is_anonymous": False} | dict.fromkeys(ADMIN_RIGHTS, False)


METHODS: dict[str, Callable[[Telegram, Json], object]] = {
    "getMe": get_me,
    "getUpdates": get_updates,
    "setWebhook": set_webhook,
    "deleteWebhook": delete_webhook,
    "getWebhookInfo": get_webhook_info,
    "setMyCommands": set_my_commands,
    "getChatAdministrators": get_chat_administrators,
    "getChatMember": get_chat_member,
    "getFile": get_file,
    "sendMessage": messaging.send_message,
    "sendPhoto": messaging.send_photo,
    "sendDocument": messaging.send_document,
    "editMessageText": messaging.edit_message_text,
    "editMessageMedia": messaging.edit_message_media,
    "answerCallbackQuery": messaging.answer_callback_query,
}
