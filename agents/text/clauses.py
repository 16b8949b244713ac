"""Cutting a long question into clauses, for no one sentence answers all of it."""

import re

from .concepts import framing_terms, names_in
from .outlets import cited_outlets, without_days
from .terms import terms

_SHORT_QUESTION = 15
_SEARCHABLE = 3.5
_MOST_NAMES = 5
_CUT = " …"
_CLAUSE = re.compile(rf"(.*{_CUT})(?: \((.*)\))?", re.S)
_CLAUSE_END = re.compile(
    r"(?<!\d)[,;:] |[,;:] (?!\d|article|report)|\? |(?<=[a-z]{3})\. "
    r"| (?=(?:while|whereas|compared (?:to|with)|versus"
    r"|before|after|but|and (?:the|a|an|another|also|is|was|has|that|who|which))\b)"
)
_JOINER = re.compile(r"^(?:(?:and|but|or|while|whereas|also|versus|compared (?:to|with)) )+", re.I)


def clauses_of(question: str) -> list[str]:
    """Return the clauses of a long question, each followed by the names that it lacks.

    None is too short to search for, and a short question has none.
    """
    if len(question.split()) <= _SHORT_QUESTION:
        return []
    text = question.rstrip("?")
    clauses: list[str] = []
    start = 0
    for cut in _CLAUSE_END.finditer(text):
        clause = text[start : cut.start()]
        if min(_size(clause), _size(text[cut.end() :])) >= _SEARCHABLE:
            clauses.append(clause)
            start = cut.end()
    if not clauses:
        return []
    names = [f"The {n}" if f"The {n}" in text else n for n in names_in(text)]
    return [_query(clause, names) for clause in (*clauses, text[start:])]


def is_plain_question(query: str) -> bool:
    """Say whether a query is one short question, and not a long one or a clause cut from it."""
    return len(query.split()) <= _SHORT_QUESTION and not is_clause(query)


def is_clause(query: str) -> bool:
    """Say whether `clauses_of` cut this query from a long question."""
    return bool(_CLAUSE.fullmatch(query))


def clause_and_setting(query: str) -> tuple[str, str]:
    """Return a query's own words and, for a clause, the names from the rest of its question."""
    found = _CLAUSE.fullmatch(query)
    return (found[1], found[2] or "") if found else (query, "")


def _query(clause: str, names: list[str]) -> str:
    lacking = ", ".join([name for name in names if name not in clause][:_MOST_NAMES])
    return _JOINER.sub("", clause) + _CUT + (f" ({lacking})" if lacking else "")


def _size(clause: str) -> float:
    """Count the words that say something. A name says less, unless it is of a cited source."""
    clause = without_days(clause)
    names = names_in(f"- {clause}")
    said = set(terms(clause, "en")) - framing_terms() - set(terms(" ".join(names), "en"))
    return len(said) + min(len(names), 3) * 0.75 + bool(said and cited_outlets(f" {clause}"))
