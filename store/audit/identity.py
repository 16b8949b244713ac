"""Whether nodes still hold what their IRIs were derived from.

This detects an edit that leaves the rest consistent, such as a text with a recomputed hash.
"""

import re
from collections.abc import Iterator

from ...ontology.records import Document, Edit, Evidence, ReportSection, Sentence, Source, Statement
from ..graph.evidence import document_id, evidence_id, source_id, statement_id
from ..graph.sections import sentence_id
from ..manager import GraphManager
from ..views.statements import quote
from .failure import Failure, excerpt


def identity_failures(graph: GraphManager) -> Iterator[Failure]:
    """Find the URLs, texts, offsets and sentences that were changed after they were stored."""
    for node, expected, what in _derivations(graph):
        if node not in expected:
            yield Failure("altered", node, f"{what} is not what its IRI was derived from.")


def _derivations(graph: GraphManager) -> Iterator[tuple[str, list[str], str]]:
    for source in graph.search_nodes(Source):
        if not re.match("file:(?!/)", source.url):  # An export has hidden such a file's path.
            yield source.id, [source_id(source.url)], f"The address {source.url}"
        for document in source.has_document:
            expected = document_id(source.id, graph.require(document, Document).text)
            yield document, [expected], f"The text of {source.url}"
    for found in (quote(graph, one) for one in graph.ids(Evidence)):
        expected = evidence_id(found.document, found.start, found.end)
        yield found.id, [expected], f"The place of the quote {excerpt(found.text)}"
    for statement in graph.search_nodes(Statement):
        expected = statement_id(graph, statement.text, statement.supported_by)
        yield statement.id, [expected], f"The statement {excerpt(statement.text)}, with its quotes,"
    for sentence in graph.search_nodes(Sentence):
        # A restored revision shares the sentences of the one that it restores.
        sections = graph.linking(ReportSection, "has_sentence", sentence.id)
        owners = [one.id for one in sections]
        if graph.linking(Edit, "about", sentence.id):
            owners.append(sentence.author or "agent")
        content = sentence.position, sentence.kind, sentence.text
        possible = [sentence_id(graph, owner, *content) for owner in owners]
        yield sentence.id, possible, f"The sentence {excerpt(sentence.text)}"
