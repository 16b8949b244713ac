"""Stops the reading of files in a thread, which Ctrl-C does not reach."""

import asyncio
from collections.abc import Callable
from contextvars import ContextVar
from threading import Event
from typing import TypeVar

T = TypeVar("T")

_signal = ContextVar[Event | None]("signal", default=None)


class _Stopped(BaseException):
    """It passes the handlers that take any Exception for a damaged file."""


async def stoppable(job: Callable[[], T]) -> T:
    """Run a job in a thread. If the caller is cancelled, it ends at its next checkpoint."""
    signal = Event()

    def run() -> T:
        _signal.set(signal)
        return job()

    try:
        return await asyncio.to_thread(run)
    finally:
        signal.set()


def checkpoint() -> None:
    """End the job in this thread if it is no longer wanted."""
    if (signal := _signal.get()) and signal.is_set():
        raise _Stopped
