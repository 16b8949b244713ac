"""Compares a source as it is now with the versions that a research has stored."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from ...ontology.layout import read_layout
from ...ontology.records import Assessment, Document, Query, Source
from ...ontology.text import one_line
from ...store import GraphManager
from ...store.graph.evidence import source_id
from ...store.tables.stored import has_cell
from ...store.views.records import Quote, StatementView
from ...store.views.statements import statement_views
from ..context import Context
from ..documents.page import Page
from ..documents.passages import Passage
from ..searcher.known_files import format_1_document, is_still_there, was_there
from ..searcher.searching import searches_of
from .rereading import is_whole


def unseen(context: Context, query: Query) -> Callable[[Passage], bool]:
    """Return a filter for the passages that earlier runs have not seen."""
    graph = context.graph

    @cache
    def past(page: Page) -> tuple[list[Document], list[str], list[str]]:
        """Return a page's earlier versions, their texts, and the quotes that it has lost."""
        source = graph.get_node(source_id(page.url), Source)
        documents = (
            graph.require(one, Document) for one in (source.has_document if source else ())
        )
        earlier = [one for one in documents if not is_new_version(context, one)]
        statements = statement_views(graph, (s for one in earlier for s in one.extracted_statement))
        lost = [one for one in statements if not (one.withdrawn or still_says(graph, one, [page]))]
        quotes = [one_line(quote.text) for one in lost for quote in one.said]
        return earlier, [one_line(one.text) for one in earlier], quotes

    def is_unseen(passage: Passage) -> bool:
        page, words = passage.page, one_line(passage.text)
        if not is_whole(context, page):
            return False
        earlier, texts, lost = past(page)
        if not earlier:
            # A new page is no news for a follow-up that was answered without a search.
            return len(query.searched_by) > len(searches_of(context, query))
        if page.volume and any(one.file_sha256 == page.digest for one in earlier):
            return False  # Another volume of a file that has not changed.
        old = format_1_document(graph, page, context.run_id)
        if old and was_there(graph, old, passage):
            return False
        if passage.cell:
            written = page.text[passage.start : passage.end]
            return not any(has_cell(d.text, read_layout(d.layout), written, words) for d in earlier)
        return not any(words in text for text in texts) or any(words in quote for quote in lost)

    return is_unseen


def is_new_version(context: Context, document: Document) -> bool:
    """Say whether this run has stored a document."""
    assessments = context.graph.linking(Assessment, "document", document.id)
    return any(one.run == context.run_id for one in assessments)


def still_says(graph: GraphManager, statement: StatementView, pages: Sequence[Page]) -> bool:
    """Say whether one of these pages has all of a statement's quotes."""
    old = graph.require(statement.quotes[0].document, Document)
    written = {quote.id: quote.text for quote in statement.quotes}

    def has(page: Page, quote: Quote) -> bool:
        if page.digest and page.digest == old.file_sha256:
            return True
        if quote.cell:  # Its figure and its headers may all still be there, and not together.
            return has_cell(page.text, page.layout, written[quote.id], quote.cell)
        if one_line(quote.text) in _flat(page):
            return True
        return not (old.file_sha256 or old.layout) and is_still_there(graph, old, quote.text, page)

    return any(all(has(page, quote) for quote in statement.said) for page in pages)


@lru_cache(maxsize=8)
def _flat(page: Page) -> str:
    return one_line(page.text)
