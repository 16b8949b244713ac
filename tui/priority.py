"""Gives the UI thread priority over the worker threads, which share its interpreter lock."""

import gc
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_SWITCH_INTERVAL = 0.0005  # Seconds before a thread that holds the lock must release it.
_MAX_WAIT = 0.1  # The longest that one key press delays the worker threads, in seconds.
_FULL_COLLECTIONS = 300  # Partial collections between two full ones, which stop every thread.

_key_handled = threading.Event()
_until = 0.0


def tune_interpreter() -> None:
    """Shorten thread switches and make full garbage collections rare."""
    sys.setswitchinterval(_SWITCH_INTERVAL)
    gc.set_threshold(*gc.get_threshold()[:2], _FULL_COLLECTIONS)


def key_pressed() -> None:
    """Make worker threads wait in `yield_to_ui` until the key is handled."""
    global _until
    _until = time.monotonic() + _MAX_WAIT
    _key_handled.clear()


def key_handled() -> None:
    """Let the worker threads continue."""
    _key_handled.set()


def yield_to_ui(_: object = None) -> None:
    """On a worker thread, wait briefly if the UI is handling a key."""
    if threading.current_thread() is not threading.main_thread():
        _key_handled.wait(_until - time.monotonic())


class SerialExecutor(ThreadPoolExecutor):
    """An executor with one worker, which yields to the UI before each task."""

    def __init__(self) -> None:
        super().__init__(1, "computing")

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """Queue a task."""
        super().submit(yield_to_ui)
        return super().submit(fn, *args, **kwargs)
