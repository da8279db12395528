"""What a member wants, as a small frozen dataclass that can wait in the database for an answer."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import cache
from typing import Any, ClassVar

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from domain import limits
from handlers.conversation.request import Request


@dataclass(frozen=True)
class Intent:
    """Something to do. A question's button holds one."""

    def run(self, request: Request) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Question:
    """What a typed answer goes to."""

    longest: ClassVar[int | None] = limits.COMMAND

    def answer(self, request: Request, typed: str) -> None:
        raise NotImplementedError


def dump(waiting: Intent | Question) -> dict[str, Any]:
    values = {each.name: getattr(waiting, each.name) for each in fields(waiting)}
    return {"class": type(waiting).__name__} | {
        name: dump(value) if isinstance(value, Intent | Question) else to_jsonable_python(value)
        for name, value in values.items()
    }


def load(stored: dict[str, Any]) -> Any:
    """Raises LookupError or ValueError for what another release stored in another shape."""
    kind = {each.__name__: each for base in (Intent, Question) for each in _descendants(base)}[stored["class"]]
    return kind(**{each.name: _value(each.type, stored[each.name]) for each in fields(kind)})


def _value(annotation: Any, stored: Any) -> Any:
    if isinstance(stored, dict) and "class" in stored:
        return load(stored)
    return stored if stored is None else _adapter(annotation).validate_python(stored)


@cache
def _adapter(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation)


def _descendants(base: type[Any]) -> Iterator[type[Any]]:
    for child in base.__subclasses__():
        yield child
        yield from _descendants(child)
