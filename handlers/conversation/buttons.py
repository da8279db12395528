"""From a button's data, which can be anything at all, to its handler's arguments.

A handler says what it takes by its annotations: `str`, `int`, `bool`, an enum, or a `Match` of the asker's group.
"""

import re
from collections.abc import Sequence
from functools import cache
from inspect import Parameter, signature
from typing import Any

from db.tables import Match
from domain.text import StaleButton
from handlers.conversation.request import Request
from handlers.conversation.routes import ButtonHandler

_NUMBER = re.compile(r"-?[0-9]{1,18}")


def press(handler: ButtonHandler | None, request: Request, values: Sequence[str]) -> None:
    if handler is None:
        raise StaleButton
    wanted = _parameters(handler)
    if len(values) > len(wanted) or any(each.default is Parameter.empty for each in wanted[len(values) :]):
        raise StaleButton
    handler(request, *(_read(request, each.annotation, value) for each, value in zip(wanted, values, strict=False)))


def _read(request: Request, kind: Any, value: str) -> object:
    try:
        if issubclass(kind, str):
            return kind(value)
        if _NUMBER.fullmatch(value):
            return request.match(int(value)) if kind is Match else kind(int(value))
    except ValueError:
        pass  # none of the enum's
    raise StaleButton


@cache
def _parameters(handler: ButtonHandler) -> list[Parameter]:
    return list(signature(handler).parameters.values())[1:]
