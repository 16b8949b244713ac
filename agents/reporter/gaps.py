"""The section on what is missing and why the search stopped. Code writes it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

from ...ontology.records import (
    GridCell,
    OutlineSection,
    Query,
    SearchRun,
    Source,
    Statement,
    UserRequest,
)
from ...ontology.text import one_line
from ...store import GraphManager, Line
from ...store.phrases import Phrasebook
from ...store.reading import Rows
from ...store.reports.wording import Wording
from ...store.views.statements import statement_views, statements_of
from ..guards.faults import label_fault
from ..inquiry import known_texts
from .source_notes import citation_notes, limit_notes

_PLACES = {"local": "in_files", "url": "in_pages", "tavily": "on_web", "searxng": "on_web"}
_TITLES = {
    "wikipedia": "Wikipedia",
    "openalex": "OpenAlex",
    "arxiv": "arXiv",
    "europepmc": "Europe PMC",
}
_LEADS = 3

Block = list[Line]


def gap_lines(graph: GraphManager, say: Phrasebook) -> list[Line]:
    """List the queries that fell short, then say what was searched and what went wrong."""
    notices = graph.notices()
    if notices and (in_brief := say("notices_in_english", count=len(notices))):
        notices = [in_brief]
    blocks = [
        *_shortfalls(graph, say),
        [Line(text, kind="process", style="item") for text in citation_notes(graph, say)],
        [Line(text, kind="process") for text in _method(graph, say)],
        [Line(text, kind="process", style="item") for text in notices],
    ]
    return [replace(line, block=number) for number, block in enumerate(blocks) for line in block]


def gap_rows(graph: GraphManager) -> Rows:
    """Return the queries that fell short. Only a request that has changed is asked about again."""
    answered = {s.request for s in graph.sections() if s.role == "answer" and s.uses}
    stored = graph.reader.stored

    def state(request: UserRequest) -> object:
        """Return all that the saved query reads of a request, apart from its outline."""
        searches = (one for query in graph.queries(request.id) for one in query.searched_by)
        return request.id in answered, request.form, *map(stored, (*request.has_query, *searches))

    known = graph.reader.derived("gaps", [OutlineSection], dict[str, tuple[object, Rows]])
    states = {one: state(one) for one in graph.requests()}
    if changed := [one for one in states if known.get(one.id, [None])[0] != states[one]]:
        rows = graph.select("report-gaps", request=[one.id for one in changed])
        for one in changed:
            known[one.id] = states[one], [row for row in rows if row["query"] in one.has_query]
    rows = (row for one in states for row in known[one.id][1])
    return sorted(rows, key=lambda row: graph.require(row["query"], Query).position)


def _shortfalls(graph: GraphManager, say: Phrasebook) -> Iterator[Block]:
    """Yield the list of gaps. An unanswered query is followed by its closest passages."""
    rows = gap_rows(graph)
    asked = [request.draft or request.question for request in graph.requests()]
    asked += [row["text"] for row in rows if row["origin"] == "user"]

    @cache
    def quoted() -> list[str]:
        return known_texts(statement_views(graph, graph.ids(Statement)))

    def passes_guard(text: str) -> bool:
        if text in asked:  # The user's own words stand as they are, links and markup included.
            return True
        # Most other queries only reuse those words, which spares reading every quote.
        return not label_fault(text, asked) or not label_fault(text, asked + quoted())

    items: Block = []
    listed: set[str] = set()
    for row in rows:
        missing = row["missing"] if row["text"] not in (row["missing"] or "") else None
        opening = say(row["shortfall"], query=row["text"]) if row["shortfall"] != "partly" else None
        text = " ".join(filter(None, [opening, missing])) or row["missing"]
        # A model wrote most queries, so they pass the same guard as its headings.
        if not text or not passes_guard(row["text"]):
            text = _unmet(graph, say, row["query"], missing, passes_guard)
        if not text or text in listed:
            continue
        listed.add(text)
        items.append(Line(text, kind="process", style="item"))
        wants_leads = row["shortfall"] == "nothing_found" and not (row["need"] and row["answered"])
        if wants_leads and (leads := _leads(graph, row["query"], listed)):
            yield from (items, [Line(say("leads"), kind="process")], *leads)
            items = []
    yield items


def _unmet(
    graph: GraphManager,
    say: Phrasebook,
    query: str,
    missing: str | None,
    passes_guard: Callable[[str], bool],
) -> str | None:
    """Report an outline's need without its own words: by what is missing, or by its section."""
    for section in graph.linking(OutlineSection, "needs", query)[:1]:
        return missing or (
            say("unmet", title=section.title) if passes_guard(section.title) else None
        )
    return None


def _leads(graph: GraphManager, query: str, listed: set[str]) -> list[Block]:
    """Return the passages that came closest to a query, and add them to those `listed`."""
    usable = [one for one in statements_of(graph, query) if one.usable and one.twin == one.id]
    closest = [one for one in usable[:_LEADS] if one.id not in listed]
    listed.update(one.id for one in closest)
    return [
        [Line(one_line(quote.text), (one.id,), "process", quote.style) for quote in one.said]
        for one in closest
    ]


def _method(graph: GraphManager, say: Phrasebook) -> Iterator[str]:
    """Say where the search went, why it stopped, and how the sources were read."""
    runs = graph.runs()
    basis = [SearchRun, Query, GridCell, Source]
    used, searched, sources = graph.reader.derived("searched", basis, lambda: _searched(graph))
    places = list(dict.fromkeys(say(phrase) for name, phrase in _PLACES.items() if name in used))
    places += [_TITLES.get(name, name) for name in sorted(used - _PLACES.keys())]
    if places:
        searched += len(graph.timelines())
        yield say("searched", places=say("and").join(places), queries=searched, sources=sources)
    yield from limit_notes(graph, say)
    is_open = any(section.incomplete for section in graph.sections())
    for reason in [run.stop_reason for run in runs if run.stop_reason][-1:]:
        if not (is_open and reason == "sufficient"):
            yield say(f"stop_{reason}")
    if {run.engine for run in runs} == {"offline"}:
        yield Wording(graph.requests()[0].language)("extractive")  # Replaced after an edit.
    for models in dict.fromkeys(run.local_models for run in runs):
        yield say("read_by_models" if models else "read_plainly")


def _searched(graph: GraphManager) -> tuple[set[str], int, int]:
    """Return the back ends that answered, and the numbers of queries searched and sources read."""
    return (
        {one.backend for one in graph.search_nodes(SearchRun) if one.outcome != "error"},
        sum(bool(one.searched_by) for one in (*graph.queries(), *graph.search_nodes(GridCell))),
        sum(bool(one.has_document) for one in graph.search_nodes(Source)),
    )
