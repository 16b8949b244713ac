"""How many of a query's words and names a statement has."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from statistics import fmean

from ....store.views.records import StatementView
from ...text.concepts import (
    Concept,
    names_in,
    read_concepts,
    without_focus,
    without_joints,
)
from ...text.language import detect_language
from ...text.mentions import mentions
from ...text.terms import terms
from .plan import without_exclusions


def closeness(query: str, statements: Iterable[StatementView]) -> float:
    """Return the best sum of a statement's relevance and the share of a query's words in it."""
    concepts, language = _key_concepts(query), detect_language(query)
    return max(
        (s.relevance + share_of(concepts, terms_about(s, language)) for s in statements), default=0
    )


def has_every_word(query: str, statements: Iterable[StatementView]) -> bool:
    """Say whether one statement has each of a query's key words, or another for the same."""
    concepts, language = _key_concepts(query), detect_language(query)
    return any(
        share_of(concepts, terms_about(statement, language)) == 1 for statement in statements
    )


def with_all_asked(query: str, statements: Sequence[StatementView]) -> list[StatementView]:
    """Return those whose quotes have all that a query asks."""
    asked, language = asked_of(query), detect_language(query)
    return [s for s in statements if share_of(asked, frozenset(terms(s.quoted, language))) == 1]


def unknown_names(query: str, statements: Iterable[StatementView]) -> list[str]:
    """Return the names in a query that no quote, nor the title or publisher of one, mentions."""
    texts = [_text(statement) for statement in statements]
    names = names_in(without_exclusions(query))
    return [name for name in names if not any(mentions(text, name) for text in texts)]


def asked_of(query: str) -> list[Concept]:
    """Return what a query asks of the things that it names."""
    return [c for c in _key_concepts(query) if not c.name and not c.term[0].isdigit()]


def share_of(concepts: Sequence[Concept], words: frozenset[str]) -> float:
    """Return the share of the concepts that these terms stand for."""
    return fmean([not words.isdisjoint(c.forms) for c in without_joints(concepts, words)] or [0])


def terms_about(statement: StatementView, language: str) -> frozenset[str]:
    """Return the terms of a statement's quotes, with their title and publisher."""
    return frozenset(terms(_text(statement), language))


@lru_cache(maxsize=256)
def _key_concepts(query: str) -> list[Concept]:
    concepts = read_concepts(without_focus(without_exclusions(query)))
    return [concept for concept in concepts if concept.name or concept.emphasis >= 1] or concepts


def _text(statement: StatementView) -> str:
    return " ".join(f"{q.text} {q.title or ''} {q.publisher or ''}" for q in statement.quotes)
