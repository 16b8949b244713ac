"""Runs the agents of an open research on a background thread, one job at a time."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from importlib import import_module
from typing import Literal

from ..agents.events import Event
from ..agents.session.session import Session
from ..ontology.errors import GraphResearcherError, UsageError
from .priority import SerialExecutor, yield_to_ui

Job = Literal["search", "report"]

_EVENTS = 2000  # How many of the latest events are kept.
_CLOSE_TIMEOUT = 1.0  # Seconds to wait on closing for the agents to save their progress.


async def _run_serially(step: Callable[[], Awaitable[None]]) -> None:
    asyncio.get_running_loop().set_default_executor(SerialExecutor())
    await step()


class JobRunner:
    """A session and its background thread. Call it from the UI thread only.

    Attributes:
        job: The running job: "search" does all pending work, "report" only stale sections.
        failure: The error message of the last job, if it failed.
        changed: Whether the graph has changed since this was last set to False.
    """

    def __init__(self, session: Session) -> None:
        self.session = session
        self.job: Job | None = None
        self.failure: str | None = None
        self.changed = False
        self.events: deque[Event] = deque(maxlen=_EVENTS)
        self._arrived: deque[Event] = deque(maxlen=_EVENTS)
        self._wanted: Job | None = None
        self._future: Future[object] | None = None
        self._began = 0.0
        self._thread = ThreadPoolExecutor(1, "agents")
        session.subscribe(self._arrived.append)
        session.graph.subscribe(lambda _: setattr(self, "changed", True))
        session.graph.subscribe(yield_to_ui)

    @property
    def seconds(self) -> float:
        """How long the current job has been running."""
        return time.monotonic() - self._began

    def start(self, job: Job) -> None:
        """Start a job if there is work for it, or queue it behind the running one."""
        if self.job:
            self._wanted = "search" if self._wanted == "search" else job
        # A ruling must not set off the searches of a run that was interrupted.
        elif self.session.has_work and (job == "search" or not self.session.unfinished):
            step = self.session.run if job == "search" else self.session.update_report
            self._submit(job, step)

    def run_now(self, step: Callable[[], Awaitable[None]]) -> None:
        """Run other work on the report, or raise UsageError if a job is running."""
        if self.job:
            raise UsageError("The agents are busy. Try again when they have finished.")
        self._submit("report", step)

    def _submit(self, job: Job, step: Callable[[], Awaitable[None]]) -> None:
        self.job, self.failure, self._began = job, None, time.monotonic()
        self._future = self._thread.submit(lambda: asyncio.run(_run_serially(step)))

    def preload_reporter(self) -> None:
        """Import the code that a ruling needs, so that the first ruling responds at once."""
        self._thread.submit(import_module, "..agents.reporter.revising", __package__)

    def stop(self) -> None:
        """Stop searching, and write the report from the evidence so far."""
        self._wanted = None
        self.session.control.stop()

    def new_events(self) -> list[Event]:
        """Return the events that have arrived since the last call."""
        fresh = [self._arrived.popleft() for _ in range(len(self._arrived))]
        self.events += fresh
        return fresh

    def finished(self) -> Job | None:
        """Return the job that has just ended, if one has, and start the next."""
        if not (self._future and self._future.done()):
            return None
        error, job, wanted = self._future.exception(), self.job, self._wanted
        self._future = self.job = self._wanted = None
        if isinstance(error, GraphResearcherError):
            self.failure = str(error)
        elif error:
            log = self.session.folder.log
            self.failure = f"Unexpected {type(error).__name__}: {error}. The details are in {log}."
        elif wanted:
            self.start(wanted)
        return job

    def close(self) -> None:
        """Interrupt the running job and close the session. The job can be resumed later."""
        if future := self._future:
            while not (self.session.running or future.done()):  # It is about to begin.
                wait([future], timeout=0.01)
            self.session.interrupt()
            wait([future], timeout=_CLOSE_TIMEOUT)
        self._thread.shutdown(wait=False, cancel_futures=True)
        self.session.close()
