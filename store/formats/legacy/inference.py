"""Infers what a prototype's file omits: positions, and each node's query or request."""

from collections import Counter
from collections.abc import Callable

from ....ontology.plurals import counted
from ....ontology.records import (
    Match,
    Query,
    ReportSection,
    SearchRun,
    Statement,
    UserRequest,
)
from .nodes import Draft


def complete(drafts: list[Draft], added: list[Draft], mint: Callable[..., str]) -> list[str]:
    """Fill in what the file implies, and return a note on anything that had to be guessed."""
    positions = Counter[object]()
    originals: dict[str, str] = {}
    for one in drafts:
        if one.kind in (UserRequest, Query):
            one.values["position"] = positions[one.kind]
            positions[one.kind] += 1
        if (url := one.values.get("url")) and originals.setdefault(url, one.id) != one.id:
            one.values["copy_of"] = originals[url]
        if one.kind is Query:
            _follow_searches(one)
    for one in [*drafts, *added]:
        if one.kind is SearchRun and one.edges["found_source"]:
            one.values["outcome"] = "found"
        for query in one.edges["answers"] if one.kind is Statement else ():
            values = {"statement": one.id, "query": query.id, "relevance": 0.5}
            added.append(Draft(mint("match", one.id, query.id), Match, values))
    return _assign_requests(drafts, added, mint)


def _follow_searches(query: Draft) -> None:
    """Let the statements of the sources that a query found answer it."""
    for search in query.edges["searched_by"]:
        search.values["words"] = query.values["text"]
        for source in search.edges["found_source"]:
            for document in source.edges["has_document"]:
                for statement in document.edges["extracted_statement"]:
                    statement.join("answers", query)


def _assign_requests(
    drafts: list[Draft], added: list[Draft], mint: Callable[..., str]
) -> list[str]:
    """Give a query its parent's request. Other queries, and sections, get the preceding request."""
    requests = [one for one in drafts if one.kind is UserRequest]
    if not requests:
        values = {"question": "(no request was recorded)", "planned": True}
        requests = [Draft(mint("request", 0), UserRequest, values)]
        added += requests
    placed = {
        one for r in requests for root in [*r.edges["has_query"]] for one in _add_subtree(r, root)
    }
    request, guessed, position = requests[0], 0, 0
    for one in drafts:
        if one.kind is UserRequest:
            request = one
        elif one.kind is ReportSection:
            # Each request has a thousand positions, of which the first is for its opening answer.
            position = max(position, request.values.get("position", 0) * 1000) + 1
            position += position % 1000 == 0
            one.values.update(request=request.id, position=position)
        elif one.kind is Query and one not in placed:
            placed.update(_add_subtree(request, one))
            guessed += 1
    count = counted(guessed, "query", "queries")
    return [f"Put under the request before them, as they had none: {count}."] if guessed else []


def _add_subtree(request: Draft, root: Draft) -> list[Draft]:
    """Add a query and its descendants to a request, and return them."""
    subtree = [root]
    for query in subtree:
        request.join("has_query", query)
        subtree += query.edges["parent_of"]
    return subtree
