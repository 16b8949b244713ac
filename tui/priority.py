"""Lets the screen answer a key before the other threads, which share its interpreter, go on."""

import gc
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_SWITCH = 0.0005  # Seconds that the screen's thread waits each time another holds the interpreter.
_HOLD = 0.1  # The most seconds for which one key holds the others up.
_FULL_COLLECTIONS = 300  # Partial collections between two full ones, which stop every thread.

_answered = threading.Event()
_until = 0.0


def favour_the_screen() -> None:
    """Tune the interpreter, for a process that shows the app."""
    sys.setswitchinterval(_SWITCH)
    gc.set_threshold(*gc.get_threshold()[:2], _FULL_COLLECTIONS)


def key_pressed() -> None:
    """Have the other threads wait where they give way."""
    global _until
    _until = time.monotonic() + _HOLD
    _answered.clear()


def key_answered() -> None:
    """Let them go on."""
    _answered.set()


def give_way(_: object = None) -> None:
    """Wait for a moment if the screen, which is on the main thread, has a key to answer."""
    if threading.current_thread() is not threading.main_thread():
        _answered.wait(_until - time.monotonic())


class SingleFile(ThreadPoolExecutor):
    """One thread, which gives way before each job. More would only compete with the screen."""

    def __init__(self) -> None:
        super().__init__(1, "computing")

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """Queue a job."""
        super().submit(give_way)
        return super().submit(fn, *args, **kwargs)
