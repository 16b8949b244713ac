"""Whether a sentence says otherwise than a claim, and in which words."""

from decimal import Decimal

from ...store.figures.figures import read_figures
from .agreement import agree, comparable, is_measure, same_time
from .dates import read_dates
from .names import find_names, name_words
from .negation import Clause, clauses, denies
from .opposites import opposite_words
from .quantities import Mention, read_values, words_value
from .tagging import tag
from .terms import terms

_NEIGHBOURS = 3
_ALIKE = 0.6


def reversal(claim: str, sentence: str) -> str | None:
    """Return the clause of the sentence that negates or reverses the claim."""
    if denial := denies(sentence, claim):
        return denial.text
    if denial := denies(claim, sentence):
        return max(clauses(sentence), key=lambda clause: len(clause.terms & denial.terms)).text
    return opposite_clause(claim, sentence)


def opposite_clause(claim: str, text: str) -> str | None:
    """Return the clause of the text that is like one of the claim's but for an opposite word."""
    for own in clauses(claim):
        for clause in clauses(text):
            alike = len(clause.terms & own.terms) >= max(1, _ALIKE * (len(own.terms) - 1))
            if alike and _same_sign(own, clause) and opposite_words(own.text, clause.text):
                return clause.text
    return None


def _same_sign(a: Clause, b: Clause) -> bool:
    return (a.negator is None) == (b.negator is None)


def _slot(text: str, mention: Mention) -> set[str]:
    """Return the terms just before a value, and the first after it."""
    words = [word for word in tag(text) if word.terms and word.part != "number"]
    before = [word for word in words if word.end <= mention.start][-_NEIGHBOURS:]
    after = [word for word in words if word.start >= mention.end][:1]
    return {term for word in before + after for term in word.terms}


def _is_amount(mention: Mention) -> bool:
    return isinstance(mention.value.value, Decimal)


def _same_kind(a: Mention, b: Mention) -> bool:
    if not comparable(a.value, b.value):
        return False
    units = [set(terms(mention.value.unit or "")) for mention in (a, b)]
    return not _is_amount(a) or is_measure(a.value.unit) or bool(units[0] & units[1])


def other_value(claim: str, sentence: str) -> str | None:
    """Return the figure or date that the sentence gives where the claim gives a different one."""
    theirs = read_values(sentence)
    times = [[date.iso for date in read_dates(text)] for text in (claim, sentence)]
    other_time = all(times) and not any(same_time(a, b) for a in times[0] for b in times[1])
    for own in read_values(claim):
        if any(agree(own.value, other.value) for other in theirs):
            continue
        if other_time and any(figure.unit for figure in read_figures(claim)):
            continue
        for other in theirs:
            if _same_kind(own, other) and _slot(claim, own) & _slot(sentence, other):
                return sentence[other.start : other.end]
    return None


def other_name(claim: str, sentence: str) -> str | None:
    """Return the name that the sentence has in the very place of one of the claim's."""
    for own in find_names(claim):
        if set(name_words(own.text)) & set(name_words(sentence)):
            continue
        lead_in = claim[: own.start].lower().split()[-1:]
        slot = _slot(claim, words_value(claim, own.start, own.end))
        for other in find_names(sentence):
            placed = sentence[: other.start].lower().split()[-1:] == lead_in
            fresh = not set(name_words(other.text)) & set(name_words(claim))
            if (
                placed
                and fresh
                and slot & _slot(sentence, words_value(sentence, other.start, other.end))
            ):
                return other.text
    return None
