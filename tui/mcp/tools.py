"""The tools that read, and those that research within one call.

Their docstrings are what the assistant reads.
"""

import asyncio
import threading
from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal, TypeVar

from mcp.server.mcpserver import Context
from pydantic import Field

from ...agents.events import Listener
from ...ontology.errors import GraphResearcherError, UsageError
from ...ontology.files import vocabulary
from ...ontology.terms import short_id
from ...store import GraphManager, Summary, Workspace
from ...store.queries import saved_query
from ...store.reports import render
from ...store.sparql.library import saved_queries
from ...store.sparql.runner import run_query
from . import replies
from .arguments import Depth, Docs, Draft, Instructions, Name, Outline, Research, Sources, Words
from .starting import Opened, Starter
from .threads import as_tool_errors, in_thread, run_until, with_progress

T = TypeVar("T")


class Tools:
    """Each public method is a tool. None of them records a ruling."""

    def __init__(self, starter: Starter) -> None:
        self._starter, self._workspace = starter, Workspace(starter.settings.home)

    async def research(
        self,
        question: str,
        context: Context,
        depth: Depth = None,
        docs: Docs = (),
        name: Name = None,
        sources: Sources = None,
        words: Words = None,
        outline: Outline = None,
        instructions: Instructions = None,
    ) -> replies.Finished:
        """Research a question, and return a report in which each finding cites a quote.

        It can take minutes in one call. If calls have a time limit, use `start_research`.
        """
        given = {"depth": depth, "words": words, "outline": outline, "instructions": instructions}
        begin = partial(self._starter.research, question, docs, name, sources, **given)
        return await _run(begin, replies.finished, context)

    async def check_draft(
        self,
        draft: Draft,
        context: Context,
        docs: Docs = (),
        name: Name = None,
        sources: Sources = None,
    ) -> replies.Verdicts:
        """Fact-check a draft: each claim is supported, partly, contradicted or unsupported.

        It can take minutes in one call. If calls have a time limit, use `start_check`.
        """
        begin = partial(self._starter.check, draft, docs, name, sources)
        return await _run(begin, replies.verdicts, context)

    def list_researches(self) -> list[Summary]:
        """List the researches, newest first."""
        with as_tool_errors():
            return self._workspace.list_researches()

    def read_report(self, id: Research = None, format: Literal["md", "json"] = "md") -> str:
        """Read a research's report as Markdown, or its whole result as JSON."""
        with as_tool_errors(), self._workspace.read(id) as graph:
            return render(graph, format)

    def list_conflicts(self, id: Research = None) -> replies.Conflicts:
        """List where sources disagree: the sides, their quotes, any ruling and any proposal."""
        with as_tool_errors(), self._workspace.read(id) as graph:
            return replies.conflicts(graph)

    async def sparql(
        self,
        query: Annotated[str, Field(description="SPARQL, or the name of a saved query.")],
        id: Research = None,
        all: Annotated[bool, Field(description="Query all researches together.")] = False,
        limit: Annotated[int, Field(ge=1, le=2000, description="The most rows to return.")] = 100,
    ) -> replies.Rows:
        """Run a read-only SPARQL query. The vocabulary's prefixes are already declared.

        `read_vocabulary` gives the classes, the properties and the saved queries.
        """

        def answer(cancel: threading.Event) -> replies.Rows:
            if all and id:
                raise UsageError("Give either `id` or `all`, not both.")
            text = saved_query(query) if query in saved_queries() else query
            found = run_query(self._workspace, id, text, everything=all, cancel=cancel)
            return replies.Rows.of(found, limit)

        return await in_thread(answer)

    def read_vocabulary(self) -> str:
        """Read the graph's OWL vocabulary as Turtle, with the names of the saved queries."""
        saved = "".join(f"#   {name}: {about}\n" for name, about in saved_queries().items())
        return f"{vocabulary()}\n# Saved queries:\n{saved}"


async def _run(
    begin: Callable[[], Opened],
    read: Callable[[GraphManager, tuple[str, ...]], T],
    context: Context,
) -> T:
    """Run a new research to its end, and report its progress to the caller."""

    def work(cancel: threading.Event, listener: Listener) -> T:
        opened = begin()
        with opened.session as session:
            session.subscribe(listener)
            try:
                asyncio.run(run_until(session, cancel))
            except GraphResearcherError as error:
                resume = f"graphresearcher resume --id {short_id(session.graph.id)}"
                advice = f"`resume_research` or `{resume}` continues it."
                raise GraphResearcherError(f"{error}\n{advice}") from None
            return read(session.graph, opened.notices)

    return await with_progress(work, context.report_progress)
