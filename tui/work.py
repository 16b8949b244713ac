"""Runs an open research's agents beside the screen, one job at a time."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from importlib import import_module
from typing import Literal

from ..agents.events import Event
from ..agents.session.session import Session
from ..ontology.errors import GraphResearcherError
from .priority import SingleFile, give_way

Job = Literal["search", "report"]

_EVENTS = 2000  # The last ones are kept.
_PATIENCE = 1.0  # Seconds that closing waits for the agents to record where they were.


async def _in_single_file(step: Callable[[], Awaitable[None]]) -> None:
    asyncio.get_running_loop().set_default_executor(SingleFile())
    await step()


class Work:
    """The session, and the thread on which it works. Only the screen's thread calls this.

    Attributes:
        job: What is under way: all that is outstanding, or only the report's stale sections.
        failure: Why the last job failed.
        changed: There has been a commit since this was last set to False.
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
        session.graph.subscribe(give_way)

    @property
    def seconds(self) -> float:
        """For how long the job has been under way."""
        return time.monotonic() - self._began

    def start(self, job: Job) -> None:
        """Do a job now, or after the one that is under way, if there is anything left to do."""
        if self.job:
            self._wanted = "search" if self._wanted == "search" else job
        # A ruling must not set off the searches of a run that was interrupted.
        elif self.session.has_work and (job == "search" or not self.session.unfinished):
            step = self.session.run if job == "search" else self.session.update_report
            self.job, self.failure, self._began = job, None, time.monotonic()
            self._future = self._thread.submit(lambda: asyncio.run(_in_single_file(step)))

    def expect_rulings(self) -> None:
        """Load what a ruling needs, so that the first one's key does not wait for it."""
        self._thread.submit(import_module, "..agents.reporter.revising", __package__)

    def stop(self) -> None:
        """End the search, and have the report written from what is there."""
        self._wanted = None
        self.session.control.stop()

    def news(self) -> list[Event]:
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
        """Give up the research at once. What was under way can be resumed."""
        if future := self._future:
            while not (self.session.running or future.done()):  # It is about to begin.
                wait([future], timeout=0.01)
            self.session.interrupt()
            wait([future], timeout=_PATIENCE)
        self._thread.shutdown(wait=False, cancel_futures=True)
        self.session.close()
