"""Searches for a grid or a timeline, which read what is found in their own way."""

from ...ontology.records import Assessment, Grid, GridCell, Timeline, UserRequest
from ...store.graph.evidence import document_id, source_id
from ..context import Context
from ..documents.page import Page
from ..documents.passages import Passage
from ..search.base import SearchError, SearchQuery
from ..search.limits import Limits
from .gathering import best_of, gather_for
from .storing import record_search, store_pages


async def search_for(
    context: Context, seeker: Grid | GridCell | Timeline, request: str, words: str, limit: int
) -> list[Passage]:
    """Search within a request's limits, and store the search. Raises SearchError if all fail."""
    graph = context.graph
    asked = SearchQuery(words, limits=Limits.of(graph.require(request, UserRequest)))
    attempts = await gather_for(context, asked, limit)
    with graph.transaction():
        graph.ensure_node(seeker)
        store_pages(context, attempts)
        for attempt in attempts:
            record_search(context, seeker, attempt, words)
    errors = [one.error for one in attempts if one.error]
    if len(errors) == len(attempts):
        raise SearchError(" ".join(map(str, errors)), fatal=all(one.fatal for one in errors))
    return best_of(attempts, limit)


def is_trusted(context: Context, page: Page) -> bool:
    """Say whether the user has not distrusted a page's source."""
    ruling = context.graph.rulings().get(source_id(page.url))
    return not ruling or ruling.verdict != "reject"


def is_new(context: Context, page: Page) -> bool:
    """Say whether no earlier run has seen this text of a page."""
    document = document_id(source_id(page.url), page.text)
    assessments = context.graph.linking(Assessment, "document", document)
    return all(one.run == context.run_id for one in assessments)
