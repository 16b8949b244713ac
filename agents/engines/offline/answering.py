"""Whether statements answer a query, or merely share some of its words."""

from collections.abc import Iterable, Sequence

from ....store.views.records import StatementView
from ...text.answers import VALUES, asked_for, offers
from ...text.clauses import is_plain_question
from ...text.concepts import names_in, read_concepts
from ...text.language import detect_language
from ...text.terms import terms
from ..base import Topic
from .plan import without_exclusions

_ENOUGH = 0.36
_ENOUGH_FOR_LONG_QUERY = 0.2
_SHORT_QUERY = 4


def answers_to(topic: Topic) -> list[StatementView]:
    """Return the statements that cover enough of a query, and hold the kind of answer it asks."""
    needed = enough(topic.text)
    found = [statement for statement in topic.statements if statement.relevance >= needed]
    return sorted(on_the_point(topic.text, found), key=_worth, reverse=True)


def _worth(statement: StatementView) -> tuple[float, bool, str]:
    """Rank by relevance and the source's quality; then an original first, and then the newest."""
    quote = statement.quotes[0]
    worth = statement.relevance * (0.8 + 0.4 * quote.quality)
    return round(worth, 2), quote.origin == quote.source, quote.published or ""


def near_best(answers: Sequence[StatementView], share: float) -> list[StatementView]:
    """Return the answers that have at least this share of the first one's relevance."""
    return [answer for answer in answers if answer.relevance >= share * answers[0].relevance]


def enough(query: str) -> float:
    """Return the relevance at which a statement answers. No one sentence covers a long query."""
    return max(_ENOUGH_FOR_LONG_QUERY, _ENOUGH - 0.02 * max(0, len(set(terms(query))) - 4))


def wording(statement: StatementView) -> str:
    """Return a statement's quotes as one text."""
    return " ".join(quote.text for quote in statement.quotes)


def unknown_names(query: str, statements: Iterable[StatementView]) -> list[str]:
    """Return the names in a query that no quote, nor the title or publisher of one, mentions."""
    known = {term for statement in statements for term in _about(statement, "en")}
    names = names_in(without_exclusions(query))
    return [name for name in names if not known.issuperset(terms(name, "en")[-2:])]


def on_the_point(query: str, statements: Sequence[StatementView]) -> list[StatementView]:
    """Keep those that hold the kind of answer asked for and, of a short query, what is asked."""
    kind = asked_for(query)
    statements = [s for s in statements if kind not in VALUES or offers(kind, wording(s))]
    language = detect_language(query)
    concepts = read_concepts(without_exclusions(query))
    asked = [concept for concept in concepts if not concept.name and concept.emphasis == 1]
    if not (0 < len(asked) <= _SHORT_QUERY and is_plain_question(query)):
        return statements

    def held(statement: StatementView) -> int:
        about = _about(statement, language)
        return sum(not about.isdisjoint(concept.forms) for concept in asked)

    best = max(map(held, statements), default=0)
    return [s for s in statements if 2 * held(s) >= len(asked)] if 2 * best > len(asked) else []


def _about(statement: StatementView, language: str) -> set[str]:
    return {
        term
        for quote in statement.quotes
        for term in terms(f"{quote.text} {quote.title or ''} {quote.publisher or ''}", language)
    }
