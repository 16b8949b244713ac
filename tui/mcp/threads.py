"""Runs blocking work in a thread, and stops it when its call is cancelled."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Generator
from contextlib import contextmanager
from itertools import count
from typing import TypeVar

import anyio
from mcp.server.mcpserver.exceptions import ToolError

from ...agents.events import Event, Listener
from ...agents.session.session import Session
from ...ontology.errors import GraphResearcherError

T = TypeVar("T")

_HEARTBEAT = 10  # Seconds. Many clients give up on a call that reports no progress.
_POLL = 0.05


@contextmanager
def as_tool_errors() -> Generator[None]:
    """Pass an error's message to the assistant. The SDK hides that of any other exception."""
    try:
        yield
    except (GraphResearcherError, OSError) as error:
        raise ToolError(str(error)) from None


async def in_thread(job: Callable[[threading.Event], T]) -> T:
    """Run a job in a thread. On cancellation, set its event and wait for it to end."""
    cancel = threading.Event()
    work = asyncio.ensure_future(asyncio.to_thread(job, cancel))
    try:
        with as_tool_errors():
            return await asyncio.shield(work)
    finally:
        cancel.set()
        with anyio.CancelScope(shield=True):
            await asyncio.gather(work, return_exceptions=True)


async def with_progress(
    job: Callable[[threading.Event, Listener], T],
    report: Callable[[float, None, str], Awaitable[None]],
) -> T:
    """Run a job in a thread, and report each of its events."""
    loop = asyncio.get_running_loop()
    events: asyncio.Queue[Event | None] = asyncio.Queue()

    def enqueue(event: Event | None) -> None:
        loop.call_soon_threadsafe(events.put_nowait, event)

    async def relay() -> None:
        message = "Starting"
        for step in count(1):
            await report(step, None, message)
            with anyio.move_on_after(_HEARTBEAT):
                if (event := await events.get()) is None:
                    return
                message = f"{event.agent}: {event.message}"

    relaying = asyncio.create_task(relay())
    try:
        result = await in_thread(lambda cancel: job(cancel, enqueue))
        enqueue(None)
        await relaying
        return result
    finally:
        relaying.cancel()


async def run_until(session: Session, cancel: threading.Event) -> None:
    """Do a session's work. If the event is set first, interrupt it."""
    running = asyncio.create_task(session.run())
    while not running.done():
        await asyncio.wait([running], timeout=_POLL)
        if cancel.is_set():
            session.interrupt()
            break
    await running
