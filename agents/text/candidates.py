"""Which words of a sentence answer a question."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .agreement import is_currency, is_measure
from .asking import Asked, noun_phrases
from .dates import read_dates
from .names import find_names, is_demonym, is_personal, name_words
from .quantities import Mention, date_value, read_quantities, words_value
from .tagging import Word, is_common, tag
from .terms import terms
from .wordlists import word_lists

# Search services put a page's date before its excerpt.
_DATELINE = re.compile(r"\s*(?:\.\.\.|…|[—·]\s)")
_BREAKS = {";": 3, "|": 3, "...": 3, "…": 3}
_REACH = 4
_OWN_WORD = 0.25
_PLACING = re.compile(r"\b(?:in|at|from|near|on|to|of) (?:the )?\Z", re.IGNORECASE)


@dataclass(frozen=True)
class Answer:
    """A value that may answer a question, with how well its place fits, from 0 to 1."""

    mention: Mention
    fit: float


def _candidates(text: str, asked: Asked) -> Iterator[tuple[Mention, float]]:
    """Yield the values of the kind asked for, each with how well its type fits."""
    if asked.kind == "date":
        for date in read_dates(text):
            if not (date.start == 0 and _DATELINE.match(text, date.end)):
                yield date_value(text, date), 1.0 if date.year else 0.7
        yield from ((m, 0.7) for m in read_quantities(text) if text.startswith(" ago", m.end))
    elif asked.kind in ("money", "number"):
        for mention in read_quantities(text):
            yield mention, _unit_fit(mention.value.unit, asked)
    elif asked.kind in ("person", "place", "thing"):
        for name in find_names(text):
            mention = words_value(text, name.start, name.end)
            yield mention, _name_fit(text, mention, asked)
        for phrase in noun_phrases(text) if asked.kind != "person" else ():
            yield phrase, 0.5 if asked.kind == "thing" or _is_placed(text, phrase) else 0.3


def _unit_fit(unit: str | None, asked: Asked) -> float:
    if asked.unit:
        return float(unit == asked.unit)
    if asked.kind == "money":
        return 1.0 if is_currency(unit) else 0.0
    if asked.counts(unit):
        return 1.0
    if re.search("how many|wie viele", asked.text, re.IGNORECASE):
        return 0.0 if is_currency(unit) or unit == "%" else 0.4 if is_measure(unit) else 0.6
    return 1.0 if is_measure(unit) else 0.6


def _is_placed(text: str, mention: Mention) -> bool:
    """Whether a value follows a word such as "in" or "from"."""
    return bool(_PLACING.search(text, max(0, mention.start - 10), mention.start))


def _name_fit(text: str, mention: Mention, asked: Asked) -> float:
    name, placed = text[mention.start : mention.end], _is_placed(text, mention)
    ordinary = all(map(is_common, name.split()))
    if is_demonym(name):
        return 0.4
    if asked.kind == "person":
        before, after = text[: mention.start].lower(), text[mention.end :].lower().split()[:1]
        if word_lists("names")["titles"].intersection(after):
            return 0.0  # In "Orlen CEO" it is the employer.
        fit = 1.0 if is_personal(name) else 0.7 if not ordinary else 0.3 * before.endswith("the ")
        return fit / 2 if before.endswith((" in ", " the ", " at ")) else fit
    if asked.focus & set(terms(name)):
        return 1.0
    if asked.kind == "place":
        return (1.0 if placed else 0.6) * (0.7 if ordinary else 1)
    return 0.5 if placed else 0.6 if ordinary else 0.9


def _nearness(words: Sequence[Word], mention: Mention, asked: Asked) -> float:
    """Return how closely the question's terms surround a value, from 0 to 1."""
    before = [word for word in reversed(words) if word.end <= mention.start]
    after = [word for word in words if word.start >= mention.end]
    own = {
        term for word in words if mention.start <= word.start < mention.end for term in word.terms
    }
    nearest = asked.matches(own)
    for outwards in (before, after):
        distance = 0.0
        for word in outwards:
            met = asked.matches(word.terms) if word.terms else {}
            for term, credit in met.items():
                nearest[term] = max(nearest.get(term, 0), credit * _REACH / (_REACH + distance))
            # The question's own words hardly part a value from the rest of them.
            distance += _OWN_WORD if met else _BREAKS.get(word.text, bool(word.terms))
    return sum(nearest.values()) / max(len(asked.terms), 1)


def read_answers(text: str, asked: Asked) -> list[Answer]:
    """Return the values of a sentence that may answer the question, the likeliest first."""
    answers: list[Answer] = []
    spelled = set[str]() if asked.options else set(name_words(asked.text))
    for mention, type_fit in _candidates(text, asked):
        own = set(terms(mention.value.value_text or ""))
        if asked.kind in ("person", "place", "thing") and own & asked.terms - asked.focus:
            type_fit *= 0.3
        if asked.kind == "thing" and own & asked.options:
            type_fit = 1.0
        echo = own <= set(terms(asked.text)) and not own & asked.options
        if type_fit and not echo and not {*name_words(mention.value.value_text or "")} <= spelled:
            answers.append(
                Answer(mention, type_fit * (0.2 + 0.8 * _nearness(tag(text), mention, asked)))
            )
    return sorted(answers, key=lambda answer: -answer.fit)
