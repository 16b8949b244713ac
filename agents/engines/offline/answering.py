"""Whether statements answer a query, or merely share some of its words."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ....store.views.records import StatementView
from ...text.answers import VALUES, asked_for, is_about_past, offers
from ...text.clauses import is_plain_question
from ...text.concepts import (
    Concept,
    asked_measure,
    names_in,
)
from ...text.language import detect_language
from ...text.namesakes import is_about_namesake
from ...text.terms import terms
from ...text.wordlists import word_patterns
from ..base import DraftConflict, QueryView
from .overlap import asked_of, closeness, share_of, terms_about, unknown_names

_ENOUGH = 0.3
_ENOUGH_FOR_LONG_QUERY = 0.2
_SHORT_QUERY = 4
# The closeness that a short question's best answer needs.
# The more sources match about as well, the likelier one matches by chance.
_CONVINCING = 0.68
_PER_SOURCE = 0.12
_RIVAL = 0.75
_FEW_SOURCES = 2
_MANY_SOURCES = 5
_YEAR = re.compile(r"\b20\d\d\b")
_IN_YEAR = re.compile(r"^\D*\b(?:in|for|during) ((?:1[5-9]|20)\d\d)\b\D*$", re.I)
_SETTING = re.compile(r" \([^()]*\)\?$")  # What a part takes over from the one before it.
_CLAUSE_END = re.compile(r"[,;:—] |\. | (?:and|but) ")


def answers_to(topic: QueryView, disputes: Sequence[DraftConflict] = ()) -> list[StatementView]:
    """Return the statements that cover enough of a query, and hold the kind of answer it asks."""
    needed = enough(topic.text)
    found = [statement for statement in topic.statements if statement.relevance >= needed]
    found = on_the_point(topic.text, found)
    if is_plain_question(topic.text) and not _is_convincing(topic, found):
        found = _disputed(topic, disputes)
    return sorted(found, key=worth, reverse=True)


def _disputed(topic: QueryView, disputes: Sequence[DraftConflict]) -> list[StatementView]:
    """Return what sources that disagree on a query say, for they answer it in whatever words."""
    sides = (side for dispute in disputes if dispute.query == topic.id for side in dispute.sides)
    ids = {statement for side in sides for statement in side.statements}
    return about_the_same(topic.text, [s for s in topic.statements if s.id in ids])


def _is_convincing(topic: QueryView, found: Sequence[StatementView]) -> bool:
    best = max((statement.relevance for statement in topic.statements), default=0.0)
    sources = len({s.quotes[0].url for s in topic.statements if s.relevance >= _RIVAL * best})
    needed = _CONVINCING + _PER_SOURCE * min(sources, _MANY_SOURCES)
    return closeness(topic.text, found) >= needed


def worth(statement: StatementView) -> tuple[float, bool, str]:
    """Rank by relevance and the source's quality; then an original first, and then the newest."""
    quote = statement.quotes[0]
    weighed = statement.relevance * (0.8 + 0.4 * quote.quality)
    return round(weighed, 2), not quote.copied, quote.published or ""


def near_best(answers: Sequence[StatementView], share: float) -> list[StatementView]:
    """Return the answers that have at least this share of the first one's relevance."""
    return [answer for answer in answers if answer.relevance >= share * answers[0].relevance]


def enough(query: str) -> float:
    """Return the relevance at which a statement answers. No one sentence covers a long query."""
    return max(_ENOUGH_FOR_LONG_QUERY, _ENOUGH - 0.0125 * max(0, len(set(terms(query))) - 4))


def on_the_point(query: str, statements: Sequence[StatementView]) -> list[StatementView]:
    """Keep those that hold the kind of answer asked for and, of a short query, what is asked."""
    kind = asked_for(query)
    statements = [s for s in statements if kind not in VALUES or offers(kind, s.quoted)]
    if not is_plain_question(query):
        return statements
    asked = asked_of(query)
    statements = _on_the_names(query, about_the_same(query, statements))
    if is_about_past(query):
        statements = [s for s in statements if not _comes_before(s, query, asked)]
    if not 0 < len(asked) <= _SHORT_QUERY:
        return statements
    language = detect_language(query)
    shares = [share_of(asked, terms_about(statement, language)) for statement in statements]
    kept = [s for s, share in zip(statements, shares, strict=True) if share >= 0.5]
    # What happened is seldom told in the question's words.
    if kind == "outcome" or max(shares, default=0) > 0.5:
        return kept
    # A figure for the very measure that is asked makes up for a word that is missing.
    measured = terms(asked_measure(query) or "") if kind in VALUES else []
    forms = {form for concept in asked if concept.term in measured for form in concept.forms}
    return [statement for statement in kept if _gives_figure(statement, forms)]


def about_the_same(query: str, statements: Sequence[StatementView]) -> list[StatementView]:
    """Drop those that tell of a namesake of a short query's subject, or of another year."""
    year = _IN_YEAR.search(query)
    kept = [s for s in statements if not is_about_namesake(query, s.quoted)]
    if not year or asked_for(query) in ("date", "cause", "outcome"):
        return kept
    return [s for s in kept if year[1] in s.quoted or (s.structure.time or year[1])[:4] == year[1]]


def _gives_figure(statement: StatementView, forms: set[str]) -> bool:
    neighbours = pairwise(terms(statement.quoted))
    return any(forms & {a, b} and (a[0].isdigit() or b[0].isdigit()) for a, b in neighbours)


def on_the_subject(query: str, statements: Sequence[StatementView]) -> list[StatementView]:
    """Of what a follow-up found, keep the quotes that have not strayed from the first query."""
    asked, language = asked_of(query), detect_language(query)
    return [
        statement
        for statement in on_the_point(query, statements)
        if not unknown_names(query, [statement])
        and (
            asked_for(query) == "outcome"
            or not asked
            or share_of(asked, frozenset(terms(statement.quoted, language)))
        )
    ]


def _on_the_names(query: str, statements: list[StatementView]) -> list[StatementView]:
    """Drop those that have none of a query's names. In a lone file, none may need to."""
    own = _SETTING.sub("?", query)
    names = len(names_in(own))
    named = [s for s in statements if len(unknown_names(own, [s])) < names]
    return named if len({s.quotes[0].url for s in named}) > _FEW_SOURCES else statements


def _comes_before(statement: StatementView, query: str, asked: Sequence[Concept]) -> bool:
    """Say whether it was written before what a query asks about, or only foresees it."""
    published = statement.quotes[0].published or "9999"
    if (years := _YEAR.findall(query)) and published[:4] < min(years):
        return True
    # What is supposed after the clause that has the answer does not bear on it.
    for clause in _CLAUSE_END.split(statement.quoted):
        if word_patterns("manner")["supposing"].search(clause):
            return True
        if asked and share_of(asked, frozenset(terms(clause, "en"))):
            break
    return False
