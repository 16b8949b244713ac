"""Whether documents and quotes are as they were stored."""

from collections.abc import Iterator
from decimal import Decimal
from os.path import commonprefix

from ...ontology.records import Document, Evidence, Statement
from ...ontology.text import sha256
from ..manager import GraphManager
from ..tables.rounding import amount_of
from ..views.statements import quote, source_of, statement_view
from .failure import Failure, excerpt


def evidence_failures(graph: GraphManager) -> Iterator[Failure]:
    """Check texts against their hashes, and quotes against their documents."""
    for document in graph.search_nodes(Document):
        if sha256(document.text) != document.sha256:
            source, _ = source_of(graph, document.id)
            name = source.url if source else "this document"
            yield Failure("hash", document.id, f"The text of {name} does not match its SHA-256.")
    for evidence in graph.ids(Evidence):
        yield from _quote_failures(graph, evidence)
    for statement in graph.search_nodes(Statement):
        made_by = {one.id for one in graph.linking(Document, "extracted_statement", statement.id)}
        quoted = {graph.require(one, Evidence).document for one in statement.supported_by}
        if not quoted <= made_by:
            message = f"The statement {excerpt(statement.text)} has another document's quote."
            yield Failure("quote", statement.id, message)
        elif any(graph.require(one, Document).layout for one in quoted):
            yield from _cell_failures(graph, statement)


def _cell_failures(graph: GraphManager, statement: Statement) -> Iterator[Failure]:
    """Word a statement's cell again from the stored text, and compare the values."""
    said = statement_view(graph, statement.id).said
    amount = amount_of(said[0].cell or "") if len(said) == 1 else None
    is_typed = isinstance(statement.value, Decimal)
    if amount and is_typed and statement.value != amount.value * amount.factor:
        message = f"Its value is {statement.value}, but its cell says {excerpt(said[0].text)}."
        yield Failure("figure", statement.id, message)


def _quote_failures(graph: GraphManager, evidence: str) -> Iterator[Failure]:
    found = quote(graph, evidence)
    text = graph.require(found.document, Document).text
    there = text[found.start : found.end]
    place = f"{found.start}:{found.end} of {found.url or 'its document'}"
    if not 0 <= found.start < found.end <= len(text):
        yield Failure("quote", evidence, f"{excerpt(found.text)} cannot be at {place}.")
    elif there != found.text:
        near = max(0, len(commonprefix([there, found.text])) - 25)
        lead = "…" if near else ""
        ours, theirs = excerpt(lead + found.text[near:]), excerpt(lead + there[near:])
        yield Failure("quote", evidence, f"The quote reads {ours}, but {place} reads {theirs}.")
