"""The tools for long researches. Their docstrings are what the assistant reads."""

import threading
import time
from functools import partial

from ...ontology.errors import UsageError
from ...store import Workspace
from . import replies
from .arguments import (
    Depth,
    Docs,
    Draft,
    Instructions,
    Name,
    Outline,
    Research,
    Sources,
    Wait,
    Words,
)
from .background import BackgroundJobs
from .starting import Starter
from .threads import in_thread

_POLL = 0.1  # Seconds.
_INTERRUPT_TIMEOUT = 30  # Seconds that an interruption may take.


class BackgroundTools:
    """Each public method is a tool that returns well within a minute."""

    def __init__(self, starter: Starter, jobs: BackgroundJobs) -> None:
        self._starter, self._jobs = starter, jobs
        self._workspace = Workspace(starter.settings.home)

    async def start_research(
        self,
        question: str,
        depth: Depth = None,
        docs: Docs = (),
        name: Name = None,
        sources: Sources = None,
        words: Words = None,
        outline: Outline = None,
        instructions: Instructions = None,
    ) -> replies.Progress:
        """Start researching a question in the background, and return its id at once.

        Then call `research_progress` until the status is no longer `running`.
        """
        given = {"depth": depth, "words": words, "outline": outline, "instructions": instructions}
        begin = partial(self._starter.research, question, docs, name, sources, **given)
        return await in_thread(lambda _: self._progress(self._jobs.start(begin)))

    async def start_check(
        self, draft: Draft, docs: Docs = (), name: Name = None, sources: Sources = None
    ) -> replies.Progress:
        """Start fact-checking a draft in the background, and return its id at once.

        Then call `research_progress` until the status is no longer `running`.
        """
        begin = partial(self._starter.check, draft, docs, name, sources)
        return await in_thread(lambda _: self._progress(self._jobs.start(begin)))

    async def research_progress(self, id: Research = None, wait: Wait = 30) -> replies.Progress:
        """Wait for a research or check to end, and return its status and latest steps.

        When the status is `done`, `result` has the report or the draft's verdicts. While it is
        `running`, call this again. If it is `interrupted` or `failed`, call `resume_research`.
        """
        return await in_thread(lambda cancel: self._wait_for_end(self._find(id), wait, cancel))

    async def resume_research(self, id: Research = None) -> replies.Progress:
        """Continue an interrupted or failed research or check in the background.

        Its finished steps are not repeated. Then call `research_progress`.
        """

        def resume(_: threading.Event) -> replies.Progress:
            research_id = self._find(id)
            if not self._is_running(research_id):
                self._jobs.start(partial(self._starter.reopen, research_id))
            return self._progress(research_id)

        return await in_thread(resume)

    async def interrupt_research(self, id: Research = None) -> replies.Progress:
        """Stop a research that this server runs in the background. It can be resumed."""

        def interrupt(cancel: threading.Event) -> replies.Progress:
            research_id = self._find(id)
            if (job := self._jobs.get(research_id)) and not job.ended.is_set():
                job.cancel.set()
            elif self._is_running(research_id):
                raise UsageError("This research is not running in this server's background.")
            return self._wait_for_end(research_id, _INTERRUPT_TIMEOUT, cancel)

        return await in_thread(interrupt)

    def _find(self, research: str | None) -> str:
        return self._workspace.find(research).id

    def _is_running(self, research_id: str) -> bool:
        job = self._jobs.get(research_id)
        if job and not job.ended.is_set():
            return True
        return self._workspace.find(research_id).status == "running"

    def _wait_for_end(
        self, research_id: str, seconds: float, cancel: threading.Event
    ) -> replies.Progress:
        deadline = time.monotonic() + seconds
        while self._is_running(research_id) and time.monotonic() < deadline:
            if cancel.wait(_POLL):
                break
        return self._progress(research_id)

    def _progress(self, research_id: str) -> replies.Progress:
        # Asked before the snapshot is read, so that an ended run is never shown incomplete.
        running, job = self._is_running(research_id), self._jobs.get(research_id)
        with self._workspace.read(research_id) as graph:
            return replies.progress(graph, job, running=running)
