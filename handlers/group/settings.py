"""/settings, as a menu or as NAME VALUE."""

import re
from dataclasses import dataclass
from typing import NoReturn

from markupsafe import Markup

from db import outbox
from db.group import settings
from db.notices import Notice, Priority
from db.store import Tx
from db.tables import Group, State
from domain.fold import tidy
from domain.text import Text
from domain.typed.zone import parse_zone
from handlers.conversation.choosing import in_state
from handlers.conversation.intents import Intent, Question
from handlers.conversation.questions import ask, attempt
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.group.views import settings as view
from handlers.views.message import Message

_REPEATED_COMMAND = re.compile(r"/settings(?:@\w+)?", re.IGNORECASE)


class SettingsMenu(Notice):
    pass


class CommandMenu(Notice):
    """The group's own. Telegram would pick one by each member's client, which knows no Sorani."""

    priority = Priority.REFRESH


def change(request: Request, text: str) -> None:
    """One setting a line. A pasted list repeats the command on each."""
    for line in filter(str.strip, _REPEATED_COMMAND.sub("\n", text).splitlines()):
        name, _, value = tidy(line.replace("=", " ")).replace("time zone", "timezone").partition(" ")
        name = name.lower().rstrip(":")
        if name == "timezone" and not value:
            ask_for_zone(request)
        choose(request, name, value if name == "timezone" else value.lower().replace(" ", ""))
    if not text:
        request.reply(SettingsMenu())


def tap(request: Request, name: str, value: str) -> None:
    choose(request, name, value)
    request.edit(SettingsMenu())


def choose(request: Request, name: str, value: str) -> None:
    """The asker is told what stands, which is another value where a later choice has come first."""
    tx, group = request.tx, request.group
    is_latest = settings.choose(tx, group, request.actor, name, parse_zone(value).key if name == "timezone" else value)
    if name == "language":
        set_menu(tx, group)
    if name in ("language", "table"):
        for match in in_state(request, State.OPEN):
            outbox.refresh(tx, match)
    stands = view.setting_line(request.tr, group, name)
    request.tell(stands if is_latest else Text("A later change stands. {setting}", setting=stands))


@dataclass(frozen=True)
class WhichZone(Question):
    then: Intent | None
    """What was waiting for a zone."""

    def answer(self, request: Request, typed: str) -> None:
        # While this question was open, someone else may have answered theirs.
        if self.then and request.group.timezone:
            request.tell(view.setting_line(request.tr, request.group, "timezone"))
        else:
            choose(request, "timezone", typed)
        if self.then:
            attempt(request, self.then)  # its fault must not undo the zone, or ask for it again


def ask_for_zone(request: Request, then: Intent | None = None) -> NoReturn:
    settings.check_may_choose(request.group, request.actor, "timezone")
    words = Text("Which time zone is this group in? Reply with a city, such as London or Erbil.")
    ask(request, words, WhichZone(then))


def tap_for_zone(request: Request) -> None:
    ask_for_zone(request)


def menu(context: RenderContext, _notice: SettingsMenu) -> list[Message]:
    return [view.menu(context.tr, context.group)]


def set_menu(tx: Tx, group: Group) -> None:
    outbox.post_all(tx, [(outbox.Address(group.chat_id, group.id), CommandMenu())])


def command_menu(context: RenderContext, _notice: CommandMenu) -> list[Message]:
    menu = [(name, context.tr.show(summary)) for name, summary in context.services.menu.items()]
    return [Message(Markup(), menu=menu)]


ROUTES = Routes(
    commands={"settings": Command(change, Text("this group's options"), everyday=True)},
    taps={"set": tap, "zone": tap_for_zone},
    posts={SettingsMenu: menu, CommandMenu: command_menu},
)
