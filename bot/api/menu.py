"""The command menu, in each language."""

import logging
from datetime import datetime

from telegram import Bot, BotCommandScopeAllPrivateChats, BotCommandScopeDefault
from telegram.error import TelegramError

from handlers.conversation.routes import Routes
from handlers.views.translator import CLIENT_CODES, LANGUAGES, Translator

log = logging.getLogger(__name__)


async def publish_menu(bot: Bot, routes: Routes, now: datetime) -> None:
    menus = {
        BotCommandScopeAllPrivateChats(): routes.summaries(lambda command: command.in_private),
        BotCommandScopeDefault(): routes.summaries(lambda command: command.everyday),
    }
    try:
        # Telegram picks a menu by the reader's language, and knows only two-letter codes.
        for language in reversed(LANGUAGES):
            tr, code = Translator(language, None, now), CLIENT_CODES.get(language, language)
            for scope, menu in menus.items():
                commands = [(name, tr.show(summary)) for name, summary in menu.items()]
                await bot.set_my_commands(commands, scope, None if language == "en" else code)
    except TelegramError as error:
        log.warning("The command menu was not set (%s); the next start tries again", error)
