"""Other words for a term."""

from functools import cache

from .terms import terms
from .wordlists import word_groups


def synonyms(term: str) -> frozenset[str]:
    """Return the terms that English writers use in place of this one."""
    return _thesaurus().get(term, frozenset())


def units_of(measure: str) -> frozenset[str]:
    """Return the terms of the units that give this measure, such as "metre" for "tall"."""
    units = _table("measures")
    return frozenset(unit for term in terms(measure, "en") for unit in units.get(term, ()))


def instances_of(term: str) -> frozenset[str]:
    """Return the terms that tell of this one without using it, such as "rise" for "change"."""
    return _table("instances").get(term, frozenset())


def compared_measure(comparative: str) -> str | None:
    """Return the word by which to ask for what is compared: "long" for "shorter"."""
    lines = (line.split(": ") for line in word_groups("synonyms")["comparatives"])
    return next((measure for measure, words in lines if comparative in words.split(", ")), None)


def other_word(word: str) -> str | None:
    """Return the commonest other word for the same thing."""
    term = terms(word, "en")
    for line in word_groups("synonyms")["en"]:
        if term == terms(line, "en")[:1]:
            return line.split()[1]
    return None


@cache
def _table(name: str) -> dict[str, frozenset[str]]:
    lines = (line.split(":") for line in word_groups("synonyms")[name])
    return {key: frozenset(terms(own, "en")) for keys, own in lines for key in terms(keys, "en")}


@cache
def _thesaurus() -> dict[str, frozenset[str]]:
    others: dict[str, frozenset[str]] = {}
    for line in word_groups("synonyms")["en"]:
        group = frozenset(terms(line, "en"))
        for term in group:
            others[term] = others.get(term, frozenset()) | group - {term}
    return others
