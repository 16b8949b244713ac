"""An inquiry's topics, gathered under the parts of the question that they serve."""

from collections.abc import Sequence
from dataclasses import dataclass

from ....store.views.records import StatementView
from ...text.answers import asked_for, offers
from ...text.concepts import names_in
from ...text.terms import terms
from ..base import Topic

_ANSWERS = 0.45
_ANSWERS_LONG_QUERY = 0.25
_FIRST_HAND = ("question", "plan", "horizontal", "user")


@dataclass(frozen=True)
class Thread:
    """A part of the question, with the topics that went deeper into it."""

    topic: Topic
    deeper: tuple[Topic, ...]

    @property
    def answers(self) -> list[StatementView]:
        """The statements that answer the part itself, best first."""
        asking = [self.topic, *(topic for topic in self.deeper if topic.origin == "reworded")]
        found = [statement for topic in asking for statement in answers_to(topic)]
        return sorted(found, key=lambda statement: -statement.relevance)


def threads_of(topics: Sequence[Topic]) -> list[Thread]:
    """Return a thread for each part, in order. The whole question's comes last."""
    by_id = {topic.id: topic for topic in topics}

    def head(topic: Topic) -> Topic:
        parent = by_id.get(topic.parent or "")
        return topic if topic.origin in _FIRST_HAND or parent is None else head(parent)

    heads = sorted((t for t in topics if head(t) is t), key=lambda t: t.origin == "question")
    return [Thread(h, tuple(t for t in topics if t is not h and head(t) is h)) for h in heads]


def answers_to(topic: Topic) -> list[StatementView]:
    """Return the statements that cover enough of a query, and hold the kind of answer it asks."""
    kind = asked_for(topic.text)
    needed = enough(topic.text)
    return [
        statement
        for statement in topic.statements
        if statement.relevance >= needed
        and (kind not in ("money", "number", "date") or offers(kind, wording(statement)))
    ]


def enough(query: str) -> float:
    """Return the relevance at which a statement answers. No one sentence covers a long query."""
    size = len(set(terms(query)))
    return max(_ANSWERS_LONG_QUERY, _ANSWERS - 0.02 * max(0, size - 4))


def wording(statement: StatementView) -> str:
    """Return a statement's quotes as one text."""
    return " ".join(quote.text for quote in statement.quotes)


def unknown_names(query: str, statements: Sequence[StatementView]) -> list[str]:
    """Return the names in a query that no quote, nor the title or publisher of one, mentions."""
    known: set[str] = set()
    for quote in (quote for statement in statements for quote in statement.quotes):
        known.update(terms(f"{quote.text} {quote.title or ''} {quote.publisher or ''}", "en"))
    return [name for name in names_in(query) if not known.issuperset(terms(name, "en")[-1:])]
