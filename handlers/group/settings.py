"""/settings, as a menu or as NAME VALUE."""

from typing import Any, NoReturn

from db.group import settings
from db.notices import Notice
from domain.fold import tidy
from domain.text import Text
from domain.typed.zone import parse_zone
from handlers.conversation.questions import ask
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.group.language import CommandMenu, command_menu, set_menu
from handlers.group.views import settings as view
from handlers.views.message import Message


class SettingsMenu(Notice):
    pass


def change(request: Request) -> None:
    name, _, value = tidy(request.text.replace("=", " ")).replace("time zone", "timezone").partition(" ")
    name = name.lower().rstrip(":")
    if not name:
        request.reply(SettingsMenu())
    elif name != "timezone":
        _choose(request, name, value.lower().replace(" ", ""))
    elif value:
        request.text = value
        with_zone(request, {})
    else:
        ask_for_zone(request)


def tap(request: Request) -> None:
    name, _, value = request.text.partition(":")
    _choose(request, name, value)
    request.edit(SettingsMenu())


def _choose(request: Request, name: str, value: str) -> None:
    settings.choose(request.group, request.actor, name, value)
    if name == "language":
        set_menu(request.tx, request.group)
    request.tell(view.setting_line(request.tr, request.group, name))


def ask_for_zone(request: Request, then: dict[str, Any] | None = None) -> NoReturn:
    """`then` is the answer that was waiting for a zone: its `topic`, `known` and `text`."""
    settings.check_may_set_zone(request.group, request.actor)
    ask(
        request,
        "zone",
        then or {},
        Text("Which time zone is this group in? Reply with a city, such as London or Erbil."),
    )


def with_zone(request: Request, then: dict[str, Any]) -> None:
    # While this question was open, someone else may have answered theirs.
    if not (then and request.group.timezone):
        settings.set_zone(request.group, request.actor, parse_zone(request.text))
    request.tell(Text("Time zone: {zone}, where it is now {time}.", zone=request.group.timezone, time=request.tx.now))
    if then:
        request.text = then["text"]
        request.services.routes.answers[then["topic"]](request, then["known"])


def menu(context: RenderContext, _notice: SettingsMenu) -> list[Message]:
    return [view.menu(context.tr, context.group)]


ROUTES = Routes(
    commands={"settings": Command(change, Text("this group's options"), everyday=True)},
    taps={"set": tap, "zone": ask_for_zone},
    answers={"zone": with_zone},
    posts={SettingsMenu: menu, CommandMenu: command_menu},
)
