"""Sources, documents, quotes, statements and entities."""

import json
from bisect import bisect_right
from collections.abc import Sequence
from itertools import permutations

from ...ontology.layout import Layout
from ...ontology.node import Json
from ...ontology.records import (
    Document,
    Entity,
    Evidence,
    Match,
    Source,
    Statement,
    TextPositionSelector,
    TextQuoteSelector,
)
from ...ontology.structure import Structure
from ...ontology.terms import derive
from ...ontology.text import normalise, one_line, sha256
from ...ontology.values import PartialDate
from ..errors import GraphError
from .core import GraphCore

_RELATED = 4  # Only the first entities of a statement are linked: a long list implies no relation.


def source_id(url: str) -> str:
    """Return the id of a canonical URL's source, which all researches share."""
    return derive("source", url)


def document_id(source: str, text: str) -> str:
    """Return the id of a source's normalised text, which all researches share."""
    return derive("document", source, sha256(text))


def evidence_id(document: str, start: int, end: int) -> str:
    """Return the id of a span of a document, which all researches share."""
    return derive("evidence", document, start, end)


def statement_id(graph: GraphCore, text: str, evidence: Sequence[str]) -> str:
    """Return the id of a statement with this text and these quotes, in one research."""
    return graph.mint("statement", text, *sorted(set(evidence)))


class EvidenceOperations(GraphCore):
    """The Graph Manager's operations on sources and evidence."""

    def create_source(
        self,
        url: str,
        *,
        title: str | None = None,
        publisher: str | None = None,
        published: str | None = None,
        authors: Sequence[str] = (),
        doi: str | None = None,
    ) -> str:
        """Add the source of a canonical URL. Existing metadata and corrections are kept."""
        source = source_id(url)
        given = {
            "title": one_line(title or ""),
            "publisher": one_line(publisher or ""),
            "published": PartialDate.parse(published) or published,
            "authors": one_line("; ".join(authors)),
            "doi": one_line(doi or ""),
        }
        with self.transaction():
            known = self.require(self.ensure_node(Source(id=source, url=url)), Source)
            missing = (k for k in given if not getattr(known, k) and k not in known.corrected)
            self.update_node(source, **{k: given[k] for k in missing if given[k]})
        return source

    def create_document(
        self,
        source: str,
        text: str,
        *,
        snippet: bool = False,
        abstract_only: bool = False,
        page_starts: Sequence[int] = (),
        layout: Layout | None = None,
        file_sha256: str | None = None,
    ) -> str:
        """Add a source's text. It is normalised first, and offsets count in the result."""
        text = normalise(text)
        document = Document(
            id=document_id(source, text),
            text=text,
            sha256=sha256(text),
            snippet=snippet,
            abstract_only=abstract_only,
            page_starts=Json(json.dumps(list(page_starts), separators=(",", ":")))
            if page_starts
            else None,
            layout=layout.to_json() if layout and layout != Layout() else None,
            file_sha256=file_sha256,
        )
        with self.transaction():
            self.add_edge(source, "has_document", self.ensure_node(document))
        return document.id

    def create_evidence(self, document: str, start: int, end: int) -> str:
        """Cut a quote from a stored document."""
        evidence = evidence_id(document, start, end)
        with self.transaction():
            stored = self.require(document, Document)
            if not 0 <= start < end <= len(stored.text):
                raise GraphError(f"{start}:{end} is not within the {len(stored.text)} characters.")
            selectors = (
                TextQuoteSelector(id=derive(evidence, "quote"), exact=stored.text[start:end]),
                TextPositionSelector(id=derive(evidence, "position"), start=start, end=end),
            )
            return self.ensure_node(
                Evidence(
                    id=evidence,
                    document=document,
                    selectors=tuple(map(self.ensure_node, selectors)),
                    page=bisect_right(json.loads(stored.page_starts or "[]"), start) or None,
                )
            )

    def create_entity(self, label: str, aliases: Sequence[str] = ()) -> str:
        """Add an entity, or more names for the one with this label."""
        label = one_line(label)
        with self.transaction():
            entity = self.ensure_node(Entity(id=self.mint("entity", label.casefold()), label=label))
            known = self.require(entity, Entity)
            names = {*known.aliases, *map(one_line, aliases)} - {known.label}
            self.update_node(entity, aliases=tuple(sorted(names)))
        return entity

    def create_statement(
        self,
        text: str,
        evidence: Sequence[str],
        *,
        query: str | None = None,
        relevance: float = 0.5,
        structure: Structure | None = None,
        speaker: str | None = None,
        entities: Sequence[str] = (),
    ) -> str:
        """Add what one document says, with its quotes, its speaker and the names in it."""
        text = one_line(text)
        with self.transaction():
            documents = {self.require(quote, Evidence).document for quote in evidence}
            if len(documents) != 1:
                raise GraphError("A statement needs one or more quotes, all from one document.")
            statement = statement_id(self, text, evidence)
            if not self.get_node(statement):
                named = [self.create_entity(name) for name in entities if name.strip()]
                for one, other in permutations(set(named[:_RELATED]), 2):
                    self.add_edge(one, "related_to", other)
                self.add_node(
                    Statement(
                        id=statement,
                        text=text,
                        supported_by=tuple(evidence),
                        mentions=tuple(named),
                        asserted_by=self.create_entity(speaker) if speaker else None,
                        **vars(structure or Structure()),
                    )
                )
                self.add_edge(documents.pop(), "extracted_statement", statement)
            if query:
                self.match_statement(statement, query, relevance)
        return statement

    def match_statement(
        self, statement: str, query: str, relevance: float, answer: str | None = None
    ) -> None:
        """Record that a statement answers a query. The highest relevance is kept."""
        match = self.mint("match", statement, query)
        with self.transaction():
            known = self.get_node(match, Match)
            relevance = round(min(1.0, max(relevance, known.relevance if known else 0.0)), 4)
            answer = answer or (known.answer if known else None)
            self.upsert_node(
                Match(
                    id=match, statement=statement, query=query, relevance=relevance, answer=answer
                )
            )
            self.add_edge(statement, "answers", query)
