"""What runs in the worker process. It imports little, so that the process starts quickly and small."""

import faulthandler
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import psutil

T = TypeVar("T")


def prepare(parent_id: int) -> int:
    """Returns this process's id."""
    for stop in (signal.SIGINT, signal.SIGTERM):  # a terminal or systemd sends these to both; the bot decides
        signal.signal(stop, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=(parent_id,), daemon=True).start()
    return os.getpid()


def do(work: Callable[[], T], most_seconds: float) -> T:
    # Ends an orphan even inside a call that never lets `_end_with` run, such as a regular expression's.
    faulthandler.dump_traceback_later(most_seconds + 1, exit=True)
    try:
        return work()
    except Exception as error:
        error.add_note(traceback.format_exc())  # pickling drops the traceback
        raise
    finally:
        faulthandler.cancel_dump_traceback_later()


def _end_with(parent_id: int) -> None:
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(parent_id)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.1)
    os._exit(1)
