"""The section on what is missing and why the search stopped. Code writes it."""

from ...ontology.records import Query, SearchRun, Source, Statement
from ...store import GraphManager, Line
from ...store.phrases import Phrasebook
from ...store.views.statements import statement_views
from ..guards.faults import label_fault
from ..inquiry import vouchers

_PLACES = {"local": "in_files", "tavily": "on_web"}


def gap_lines(graph: GraphManager, say: Phrasebook) -> list[Line]:
    """List the queries that fell short, then say what was searched and what went wrong."""
    queries, runs = graph.queries(), graph.runs()
    known = [request.draft or request.question for request in graph.requests()]
    known += [query.text for query in queries if query.origin == "user"]
    known += vouchers(statement_views(graph, graph.ids(Statement)))
    answered = any(one.role == "answer" and one.uses for one in graph.sections())
    # A model wrote most queries, so they pass the same guard as its headings.
    shortfalls = [
        text
        for query in queries
        if query.origin != "claim" and not label_fault(query.text, known)
        if (text := _shortfall(graph, query, say, answered=answered))
    ]
    searches = graph.search_nodes(SearchRun)
    places = say("and").join(
        say(p) for name, p in _PLACES.items() if any(s.backend == name for s in searches)
    )
    searched = sum(bool(query.searched_by) for query in queries)
    closing = (
        [say("searched", places=places, queries=searched, sources=len(graph.ids(Source)))]
        if places
        else []
    )
    closing += [say(f"stop_{run.stop_reason}") for run in runs if run.stop_reason][-1:]
    if any(run.engine == "offline" for run in runs):
        closing.append(say("extractive"))
    notices = graph.notices()
    if notices and (in_brief := say("notices_in_english", count=len(notices))):
        notices = [in_brief]
    return [
        *(Line(text, kind="process", style="item") for text in dict.fromkeys(shortfalls)),
        *(Line(text, kind="process", block=1) for text in closing),
        *(Line(text, kind="process", style="item", block=2) for text in notices),
    ]


def _shortfall(graph: GraphManager, query: Query, say: Phrasebook, *, answered: bool) -> str | None:
    if query.status in ("pending", "skipped"):
        return say("not_searched", query=query.text)
    outcomes = {graph.require(one, SearchRun).outcome for one in query.searched_by}
    if outcomes == {"error"}:
        return say("search_failed", query=query.text)
    if not answered:
        why = query.missing if query.missing and query.text not in query.missing else ""
        return f"{say('nothing_found', query=query.text)} {why}".strip()
    if query.status == "blocked":
        rescued = any(graph.require(one, Query).status == "sufficient" for one in query.parent_of)
        return None if rescued else say("nothing_found", query=query.text)
    return None if query.status == "sufficient" else query.missing
