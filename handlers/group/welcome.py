"""The welcome, /start and /help."""

from dataclasses import dataclass

from db.group import groups
from db.notices import Notice
from db.outbox import Address
from db.records import supergroup
from domain.text import Text
from handlers.conversation.incoming import Event
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.group.settings import choose
from handlers.group.views import welcome as view
from handlers.views.message import Message
from handlers.views.translator import spoken


@dataclass(frozen=True)
class Welcome(Notice):
    offered_language: str


def bot_added(request: Request) -> None:
    tx, incoming = request.tx, request.incoming
    if incoming.is_private:
        return
    known = groups.find(tx, incoming.chat_id)
    is_upgrade = known is not None and known.active and known.former_chat_id is not None
    group = groups.enter(tx, incoming.chat_id, incoming.chat_title, incoming.stamp)
    if not is_upgrade:
        greeting = Welcome(spoken(incoming.language_code))
        supergroup.greet(tx, Address(group.chat_id, group.id), group.title, greeting, incoming.user_id)


def start(request: Request, text: str) -> None:
    """In a group, /start with a value comes from the link that adds the bot, and the join has been greeted."""
    if request.incoming.is_private:
        request.reply(view.private_welcome(request.tr, request.services.bot_username))
    elif not text:
        request.reply(Welcome(spoken(request.incoming.language_code)))


def take_offered_language(request: Request, language: str) -> None:
    choose(request, "language", language)
    request.edit(Welcome(language))


def show_help(request: Request, _text: str) -> None:
    request.reply(view.manual(request.tr, request.services.manual, 0))


def turn_help(request: Request, page: int) -> None:
    request.edit(view.manual(request.tr, request.services.manual, page))


def welcome(context: RenderContext, notice: Welcome) -> list[Message]:
    return [view.welcome(context.tr, notice.offered_language)]


ROUTES = Routes(
    commands={
        "start": Command(start, None, in_private=True),
        "help": Command(show_help, Text("how to play"), everyday=True, in_private=True),
    },
    taps={"speak": take_offered_language, "help": turn_help},
    events={Event.BOT_ADDED: bot_added},
    posts={Welcome: welcome},
)
