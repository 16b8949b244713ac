"""Researches that keep running after the call that started them has returned."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from ...agents.session.runs import failure_message
from ...agents.session.session import Session
from ...ontology.errors import UsageError
from .starting import Opened
from .threads import run_until

MOST_RUNNING = 4
_STEPS_KEPT = 8


@dataclass
class Job:
    """One run on a thread of its own.

    Attributes:
        notices: What the assistant should know besides the research's own notices.
        steps: The agents' latest messages.
        ended: Is set once the research is closed, so that its snapshot is complete.
    """

    notices: tuple[str, ...]
    steps: deque[str] = field(default_factory=lambda: deque[str](maxlen=_STEPS_KEPT))
    error: str | None = None
    cancel: threading.Event = field(default_factory=threading.Event)
    ended: threading.Event = field(default_factory=threading.Event)


class BackgroundJobs:
    """The latest job of each research that this server has started or resumed."""

    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._starting = threading.Lock()

    def get(self, research_id: str) -> Job | None:
        """Return a research's latest job, running or not."""
        return self._jobs.get(research_id)

    def start(self, begin: Callable[[], Opened]) -> str:
        """Open a session, run it in the background, and return the research's id."""
        with self._starting:
            if sum(not job.ended.is_set() for job in self._jobs.values()) >= MOST_RUNNING:
                raise UsageError(
                    f"{MOST_RUNNING} researches are running. Wait for one, or interrupt one."
                )
            opened = begin()
            session = opened.session
            self._jobs[session.graph.id] = job = Job(opened.notices)
            threading.Thread(target=_run, args=(session, job), name="research").start()
        return session.graph.id

    def interrupt_all(self) -> None:
        """Interrupt every job, and wait until each can be resumed."""
        with self._starting:
            for job in self._jobs.values():
                job.cancel.set()
            for job in self._jobs.values():
                job.ended.wait()


def _run(session: Session, job: Job) -> None:
    try:
        with session:
            session.subscribe(lambda event: job.steps.append(f"{event.agent}: {event.message}"))
            asyncio.run(run_until(session, job.cancel))
    except asyncio.CancelledError:
        pass
    except Exception as error:  # No caller is waiting, so it is kept for the next progress call.
        job.error = failure_message(error, session.settings)
    finally:
        job.ended.set()
