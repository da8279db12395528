"""Running the bot as a process, until it is told to stop."""

import asyncio
import ctypes
import gc
import os
import signal
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8


def reduce_memory() -> None:
    """Saves some megabytes, if called before the bot's libraries are imported."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.modules["httpx._main"] = None  # type: ignore[assignment]  # its optional command line, which loads Rich
    if sys.platform == "linux":
        with suppress(AttributeError):  # glibc alone has it, and would give each thread a heap of its own
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
            ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 2**16)  # or it keeps the room of large passing buffers


def _shorten_collections() -> None:
    """A collection stops every thread. Libraries' objects never die, so none walks them, however late they load."""
    loaded = 0

    def freeze_new_modules(phase: str, _details: object) -> None:
        nonlocal loaded
        if phase == "stop" and len(sys.modules) > loaded:
            loaded = len(sys.modules)
            gc.freeze()

    gc.callbacks.append(freeze_new_modules)
    gc.collect(0)
    gc.set_threshold(10_000, 3, 3)  # a full poll's objects die by themselves a moment later


def run_forever(main: Coroutine[Any, Any, None]) -> None:
    """SIGTERM and Ctrl+C both cancel `main`, which then shuts down in order."""
    # The writer gives up the interpreter at every statement, and by default waits 5 ms to get it back.
    sys.setswitchinterval(0.0005)
    os.environ.setdefault("PTB_TIMEDELTA", "1")
    _shorten_collections()

    async def until_stopped() -> None:
        task, loop = asyncio.create_task(main), asyncio.get_running_loop()
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: loop.call_soon_threadsafe(task.cancel))
        await asyncio.wait([task])
        if not task.cancelled():
            task.result()

    if sys.platform == "win32":
        asyncio.run(until_stopped())
    else:
        import uvloop

        uvloop.run(until_stopped())
