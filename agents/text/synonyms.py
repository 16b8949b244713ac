"""Other words for a term."""

from functools import cache

from .terms import terms
from .wordlists import word_groups


def synonyms(term: str) -> frozenset[str]:
    """Return the terms that English writers use in place of this one."""
    return _thesaurus().get(term, frozenset())


def units_of(measure: str) -> frozenset[str]:
    """Return the terms of the units that give this measure, such as "metre" for "tall"."""
    asked = set(terms(measure, "en"))
    lines = (line.split(":") for line in word_groups("synonyms")["measures"])
    return frozenset(
        unit for asks, units in lines if asked & {*terms(asks, "en")} for unit in terms(units, "en")
    )


def other_word(word: str) -> str | None:
    """Return the commonest other word for the same thing."""
    term = terms(word, "en")
    for line in word_groups("synonyms")["en"]:
        if term == terms(line, "en")[:1]:
            return line.split()[1]
    return None


@cache
def _thesaurus() -> dict[str, frozenset[str]]:
    others: dict[str, frozenset[str]] = {}
    for line in word_groups("synonyms")["en"]:
        group = frozenset(terms(line, "en"))
        for term in group:
            others[term] = others.get(term, frozenset()) | group - {term}
    return others
