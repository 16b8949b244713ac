"""Whether documents and quotes are as they were stored."""

from collections.abc import Iterator
from os.path import commonprefix

from ...ontology.records import Document, Evidence, Statement
from ...ontology.text import sha256
from ..manager import GraphManager
from ..views.statements import quote, source_of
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
