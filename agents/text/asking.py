"""What a question asks for, and which words of a sentence answer it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from typing import Literal, get_args

from .agreement import is_currency, is_measure
from .concepts import framing_terms
from .cues import cue
from .dates import read_dates
from .names import find_names, is_demonym, is_personal, name_words
from .quantities import Mention, date_value, read_quantities, words_value
from .questions import parts_of
from .synonyms import synonyms
from .tagging import Word, is_common, tag
from .terms import terms

Kind = Literal["date", "money", "number", "person", "place", "polar", "open", "thing"]

_FOCUS = re.compile(r"\b(?:how (?:many|much)|what|which|wie viele) (\w+(?: \w+)?)", re.IGNORECASE)
# Search services put a page's date before its excerpt.
_DATELINE = re.compile(r"\s*(?:\.\.\.|…|[—·]\s)")
_BREAKS = {";": 3, "|": 3, "...": 3, "…": 3}
_REACH = 4
_OWN_WORD = 0.25
_BY_SYNONYM = 0.8
_PLACING = ("in", "at", "from", "near", "on", "to", "of")


@dataclass(frozen=True)
class Asked:
    """One question, with the kind of its answer.

    Attributes:
        focus: The terms that name what is asked for, such as the thing counted.
        named: The terms that belong to names.
        options: The terms of the answers that the question itself puts forward.
        unit: The unit of the amount that it puts forward.
    """

    text: str
    kind: Kind
    terms: frozenset[str]
    focus: frozenset[str]
    named: frozenset[str]
    options: frozenset[str] = frozenset()
    unit: str | None = None

    def matches(self, found: Iterable[str]) -> dict[str, float]:
        """Return the question's terms that these stand for; a synonym counts for less than 1."""
        found = set(found)
        near = {term for term in self.terms - self.named if synonyms(term) & found}
        return dict.fromkeys(near, _BY_SYNONYM) | dict.fromkeys(self.terms & found, 1.0)


@dataclass(frozen=True)
class Answer:
    """A value that may answer a question, with how well its place fits, from 0 to 1."""

    mention: Mention
    fit: float


@lru_cache(maxsize=512)
def read_question(text: str) -> tuple[Asked, ...]:
    """Return each question that a text asks."""
    return tuple(map(_asked, parts_of(text)))


def _asked(text: str) -> Asked:
    kinds: tuple[Kind, ...] = get_args(Kind)
    found: list[tuple[int, Kind]] = [
        (m.start(), k) for k in kinds if (m := cue(k, file="answer_kinds").search(text))
    ]
    kind: Kind = min(found, key=lambda pair: pair[0])[1] if found else "open"
    if not found and text.endswith("?"):
        kind = "thing"
    focus = _FOCUS.search(text)
    nouns = [word for word in tag(focus[1] if focus else "") if word.part != "verb"]
    wanted = [term for word in nouns if nouns[0].terms for term in word.terms]
    named = [term for name in find_names(text) for term in terms(name.text)]
    own = frozenset(terms(text))
    return Asked(text, kind, own - framing_terms() or own, frozenset(wanted), frozenset(named))


def as_open_question(asked: Asked) -> Asked | None:
    """Turn "Is it 5 km long?" or "Was it in Bern?" into a question that any value may answer."""
    text = asked.text
    if amounts := [mention for mention in read_quantities(text) if mention.value.unit]:
        proposed, kind, unit = amounts, "number", amounts[0].value.unit
    else:
        names = [words_value(text, name.start, name.end) for name in find_names(text)]
        phrases = [*names, *_phrases(text)]
        ending = [m for m in phrases if re.fullmatch(r"\W*", text[m.end :]) and len(phrases) > 1]
        either = [
            m
            for m in phrases
            if text.startswith(" or ", m.end) or text.endswith(" or ", 0, m.start)
        ]
        proposed, kind, unit = either or ending, "thing", None
    options = frozenset(term for m in proposed for term in terms(text[m.start : m.end]))
    if not options or not asked.terms - options:
        return None
    return replace(asked, kind=kind, terms=asked.terms - options, options=options, unit=unit)


def _phrases(text: str) -> Iterator[Mention]:
    """Yield the noun phrases that hold no name."""
    for nominal, group in groupby(tag(text), lambda word: word.part in ("noun", "adjective")):
        words = [word for word in group if word.terms]
        if nominal and words:
            yield words_value(text, words[0].start, words[-1].end)


def _candidates(text: str, asked: Asked) -> Iterator[tuple[Mention, float]]:
    """Yield the values of the kind asked for, each with how well its type fits."""
    if asked.kind == "date":
        for date in read_dates(text):
            if not (date.start == 0 and _DATELINE.match(text, date.end)):
                yield date_value(text, date), 1.0 if date.year else 0.7
    elif asked.kind in ("money", "number"):
        for mention in read_quantities(text):
            yield mention, _unit_fit(mention.value.unit, asked)
    elif asked.kind in ("person", "place", "thing"):
        for name in find_names(text):
            yield (
                words_value(text, name.start, name.end),
                _name_fit(text, name.start, name.text, asked),
            )
        if asked.kind != "person":
            yield from ((phrase, 0.5) for phrase in _phrases(text))
        if asked.kind == "thing":
            yield from ((m, 0.8) for m in read_quantities(text) if is_measure(m.value.unit))


def _unit_fit(unit: str | None, asked: Asked) -> float:
    if asked.unit:
        return float(unit == asked.unit)
    if asked.kind == "money":
        return 1.0 if is_currency(unit) else 0.0
    if asked.matches(terms(unit or "")) or asked.focus & set(terms(unit or "")):
        return 1.0
    if re.search("how many|wie viele", asked.text, re.IGNORECASE):
        return 0.0 if is_currency(unit) or unit == "%" else 0.4 if is_measure(unit) else 0.6
    return 1.0 if is_measure(unit) else 0.6


def _name_fit(text: str, start: int, name: str, asked: Asked) -> float:
    ordinary = all(map(is_common, name.split()))
    if is_demonym(name):
        return 0.4
    if asked.kind == "person":
        fit = 1.0 if is_personal(name) else 0.3 if ordinary else 0.7
        return fit / 2 if text[:start].lower().endswith((" in ", " the ", " at ")) else fit
    if asked.focus & set(terms(name)):
        return 1.0
    before = text[:start].removesuffix("the ").split()[-1:]
    if asked.kind == "place":
        return (1.0 if before and before[0] in _PLACING else 0.6) * (0.7 if ordinary else 1)
    return 0.6 if ordinary else 0.9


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
