"""Runs the agents of an open research in a worker process, one job at a time."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Literal

from ..agents.events import Event
from ..agents.session.session import Session
from ..ontology.errors import UsageError
from .worker.process import Worker
from .worker.protocol import Done, Interrupt, Start, Steer, Steering

Job = Literal["search", "report"]

_EVENTS = 2000  # How many of the latest events are kept.
_CLOSE_TIMEOUT = 1.0  # Seconds to wait on closing for the agents to save their progress.


class JobRunner:
    """A session and its worker, which starts with the first job. Call it from the UI thread only.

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
        self._worker: Worker | None = None
        self._done: SimpleQueue[Done] = SimpleQueue()
        self._on_done: Callable[[str | None], None] | None = None
        self._began = 0.0
        session.graph.subscribe(lambda _: setattr(self, "changed", True))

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
            method = "run" if job == "search" else "update_report"
            self._submit(job, Start(method, (), self.session.given))

    def rewrite(self, position: int, instruction: str, done: Callable[[str | None], None]) -> None:
        """Have the model rewrite a section. `done` gets the error, if there is one."""
        if self.job:
            raise UsageError("The agents are busy. Try again when they have finished.")
        self._on_done = done
        start = Start("rewrite_section", (position, instruction), self.session.given)
        self._submit("report", start)

    def _submit(self, job: Job, start: Start) -> None:
        self.job, self.failure, self._began = job, None, time.monotonic()
        if not (self._worker and self._worker.alive):
            self._end_worker()
            self._done = SimpleQueue()
            self._worker = Worker(self.session, self._arrived.append, self._done.put)
        self._worker.send(start)

    def steer(self, method: Steering) -> None:
        """Call a method of the session's `Control`, here and in the worker."""
        if method == "stop":
            self._wanted = None
        getattr(self.session.control, method)()
        if self._worker:
            self._worker.send(Steer(method))

    def new_events(self) -> list[Event]:
        """Return the events that have arrived since the last call."""
        fresh = [self._arrived.popleft() for _ in range(len(self._arrived))]
        self.events += fresh
        return fresh

    def finished(self) -> Job | None:
        """Return the job that has just ended, if one has, and start the next."""
        if not self.job or self._done.empty():
            return None
        done, job, wanted, on_done = self._done.get(), self.job, self._wanted, self._on_done
        self.job = self._wanted = self._on_done = None
        if done.given and job == "search":
            self.session.given = done.given
        if done.error:  # The worker may be dead, or its replica behind. So it is replaced.
            self._end_worker()
            self.session.control.proceed()
            self.session.graph.interrupt_runs()
        if on_done:
            on_done(done.error)
        else:
            self.failure = done.error
        if wanted and not self.failure:
            self.start(wanted)
        return job

    def close(self) -> None:
        """Interrupt the running job and close the session. The job can be resumed later."""
        if self.job and self._worker:
            self._worker.send(Interrupt())
            with suppress(Empty):
                self._done.get(timeout=_CLOSE_TIMEOUT)
        self._end_worker()
        self.session.close()

    def _end_worker(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = None
