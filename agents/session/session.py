"""One open research, and all that a user can have the agents do with it."""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing, asynccontextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from ...ontology.errors import UsageError
from ...ontology.records import Run, UserRequest
from ...ontology.terms import short_id
from ...store import GraphManager
from ...store.views.report import is_behind
from ..config import check_settings
from ..control import Control
from ..events import Event, Listener
from ..middleware.log import logger, research_log
from ..search import registry
from ..search.limits import Limits
from ..settings import Settings
from . import requests, runs
from .opening import SessionBase
from .places import Places

if TYPE_CHECKING:
    from ..context import Context


class Session(SessionBase):
    """An open research with its agents. Making one does no research: `run` does."""

    def __init__(
        self, graph: GraphManager, settings: Settings, places: Places | None, control: Control
    ) -> None:
        super().__init__(graph, settings, places, control)
        self._listeners: tuple[Listener, ...] = ()
        self._task: asyncio.Task[object] | None = None
        self._interrupted = False

    @property
    def running(self) -> bool:
        """Whether the agents are at work."""
        return self._task is not None

    @property
    def unfinished(self) -> bool:
        """Whether the last run has yet to be done."""
        return any(run.status != "done" for run in self.graph.runs()[-1:])

    @property
    def has_work(self) -> bool:
        """Whether `run` has anything to do."""
        return self.unfinished or bool(requests.waiting(self.graph)) or self._is_behind

    @property
    def _is_behind(self) -> bool:
        return is_behind(self.graph) or bool(self.graph.select("unchecked-sentences"))

    def subscribe(self, listener: Listener) -> None:
        """Tell a listener what the agents do, on any thread."""
        self._listeners += (listener,)

    def ask(self, question: str) -> None:
        """Add a follow-up for `run` to answer."""
        first = next(map(Limits.of, self.graph.requests()), Limits())
        add = requests.question(question, self.settings, "ask", self.given, first)
        self._check_can_start()
        add(self.graph)
        self.given = Places()

    def refresh(self) -> None:
        """Have `run` search everything again and find what has changed."""
        self._check_can_start()
        self._change_limits(self.graph.requests())
        runs.begin(self.graph, "refresh", self.graph.requests()[0].id, self.settings)

    def interrupt(self) -> None:
        """Cancel the work from any thread. It can be resumed."""
        self._interrupted = True
        if task := self._task:
            with suppress(RuntimeError):  # Its loop has just closed.
                task.get_loop().call_soon_threadsafe(task.cancel)

    async def run(self) -> None:
        """Do all that is outstanding: an unfinished run, the user's queries, stale sections."""
        async with self._working():
            if self.graph.runs() and not self.unfinished:
                from ..reporter.revising import revise

                revise(self.graph)  # A crash may have come between a ruling and its record.
            while self.unfinished or requests.waiting(self.graph):
                check_settings(self.settings)
                places = self._required_places()
                registry.check(places.engines, self.settings)
                if not self.unfinished:
                    runs.begin(
                        self.graph, "research", requests.waiting(self.graph)[0], self.settings
                    )
                run = self.graph.runs()[-1]
                self._change_limits([self.graph.require(run.request, UserRequest)])
                await self._execute(run, places)
            await self._update_sections()

    async def update_report(self) -> None:
        """Write again the sections that rulings and pins have outdated. Nothing is searched."""
        async with self._working():
            await self._update_sections()

    async def rewrite_section(self, position: int, instruction: str) -> None:
        """Have the model rewrite one section as the user says. It is stored as an edit."""
        from ..editing.rewriting import rewrite_section

        check_settings(self.settings)
        async with self._working(), self._context(self.graph.runs()[-1], None) as context:
            await rewrite_section(context, position, instruction)

    async def _execute(self, run: Run, places: Places) -> None:
        async with runs.running(self.graph, run, self.settings):
            from ..loop import run_loop

            async with self._context(run, places) as context:
                await run_loop(context)
        self.control.stopping = False
        self.settings = runs.for_follow_ups(self.settings)

    async def _update_sections(self) -> None:
        while self._is_behind:
            from ..editing.checking import check_edits
            from ..reporter.writing import write_report

            check_settings(self.settings)
            async with self._context(self.graph.runs()[-1], None) as context:
                if is_behind(self.graph):
                    await write_report(context)
                await check_edits(context)

    @asynccontextmanager
    async def _working(self) -> AsyncGenerator[None]:
        if self._task:
            raise UsageError("The agents are already at work on this research.")
        self._task, self._interrupted = asyncio.current_task(), False
        try:
            with research_log(self.folder.log, self.settings):
                yield
        except asyncio.CancelledError:
            self._interrupted = True
            raise
        finally:
            self._task = None

    @asynccontextmanager
    async def _context(self, run: Run, places: Places | None) -> AsyncGenerator["Context"]:
        from ..context import Context
        from ..engines.choice import choose_engine
        from ..meaning.choice import choose_meaning
        from ..middleware.services import Services
        from ..reporter.revising import disclose_new

        def listener(event: Event) -> None:
            if self._interrupted:  # This is how indexing, on its own thread, learns of it.
                raise asyncio.CancelledError
            logger.info("%s: %s", event.agent, event.message)
            if event.warning and not event.passing:
                runs.add_notice(self.graph, run.id, event.message)
            for each in self._listeners:
                each(event)

        settings = self.settings
        services = Services(settings, self.folder.cache, listener, fresh=run.kind == "refresh")
        async with aclosing(services), runs.accounting(self.graph, run, services.ledger):
            meaning = choose_meaning(settings)
            if places:
                request = self.graph.require(run.request, UserRequest)
                understood = meaning.understands(request.draft or request.question)
                self.graph.update_node(run.id, local_models=understood)
                if understood:  # They load while the files are indexed.
                    meaning.prepare(answers=settings.chosen_engine != "llm" and not request.draft)
            local = places and await places.local(settings, listener)
            online = places and places.online(services)
            engines = places.engines if places else ()
            backends = (local, online, *(online.engines.values() if online else ()))
            yield Context(
                graph=self.graph,
                run_id=run.id,
                settings=settings,
                engine=choose_engine(settings, services, meaning, listener, engines),
                meaning=meaning,
                backends=tuple(one for one in backends if one),
                online=online,
                model=services.model if settings.chosen_engine == "llm" else None,
                ledger=services.ledger,
                control=self.control,
                listener=listener,
                disclose=disclose_new,
            )

    def _change_limits(self, changed: Sequence[UserRequest]) -> None:
        """Apply the options of `open` to requests that were made before."""
        given = self.given
        limits = {one.id: Limits.of(one).updated(given.limits).checked() for one in changed}
        with self.graph.transaction():
            for request, own in limits.items():
                only_pages = own.only_pages and not given.names_web
                self.graph.update_node(request, **replace(own, only_pages=only_pages).stored())
        self.given = Places()

    def _required_places(self) -> Places:
        if self.chosen is None:
            raise UsageError(
                "This research was imported, and a received file never chooses what is read. "
                "Give --docs with its folders, or --web."
            )
        return self.chosen

    def _check_can_start(self) -> None:
        check_settings(self.settings)
        if self.unfinished:
            raise UsageError(
                "This research is not finished. Finish it first: "
                f"graphresearcher resume --id {short_id(self.graph.id)}"
            )
        self._required_places().checked(self.settings)
