"""Work that may take seconds or hundreds of megabytes, and so runs in a process that can be stopped."""

from collections.abc import Awaitable, Callable
from typing import Protocol, TypeVar

from domain.text import Refusal

T = TypeVar("T")


class InWorker(Protocol):
    async def __call__(self, work: Callable[[], T], /) -> T:
        """`work` and its result are pickled, so pass a `partial` of a module's function."""


Heavy = Callable[[InWorker], Awaitable[T]]
"""Has the worker do its heavy steps, and needs no transaction."""


class Stopped(Refusal):
    """The work passed a cap, or its process was ended."""
