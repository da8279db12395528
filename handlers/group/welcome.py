"""The welcome, /start and /help."""

from dataclasses import dataclass

from db.group import settings
from db.notices import Notice
from domain.text import Text
from handlers.conversation.incoming import Event
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.group.language import set_menu
from handlers.group.views import welcome as view
from handlers.views.message import Message
from handlers.views.translator import spoken


@dataclass(frozen=True)
class Welcome(Notice):
    offered_language: str


def bot_added(request: Request) -> None:
    if not request.incoming.is_private:
        request.reply(Welcome(spoken(request.incoming.language_code)))


def start(request: Request) -> None:
    link, _, values = request.text.partition("_")
    if not request.incoming.is_private:
        bot_added(request)
    elif follow := request.services.routes.links.get(link):
        request.text = values.replace("_", ":")
        follow(request)
    else:
        request.reply(view.private_welcome(request.tr, request.services.bot_username))


def take_offered_language(request: Request) -> None:
    settings.choose(request.group, request.actor, "language", request.text)
    set_menu(request.tx, request.group)
    request.edit(Welcome(request.text))


def show_help(request: Request) -> None:
    commands = request.services.routes.commands.items()
    request.reply(view.manual(request.tr, {name: command.summary for name, command in commands if command.summary}))


def welcome(context: RenderContext, notice: Welcome) -> list[Message]:
    return [view.welcome(context.tr, notice.offered_language)]


ROUTES = Routes(
    commands={
        "start": Command(start, None, in_private=True),
        "help": Command(show_help, Text("how to play"), everyday=True, in_private=True),
    },
    taps={"speak": take_offered_language},
    events={Event.BOT_ADDED: bot_added},
    posts={Welcome: welcome},
)
