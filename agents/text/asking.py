"""What a question asks for, and which words of a sentence answer it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Literal, get_args

from ...ontology.structure import Structure
from .agreement import is_currency, is_measure
from .cues import cue
from .dates import read_dates
from .names import find_names, is_personal
from .quantities import Mention, date_value, read_quantities
from .tagging import Word, is_common, tag
from .terms import terms

Kind = Literal["date", "money", "number", "person", "place", "polar", "open", "thing"]

_NEXT_QUESTION = re.compile(
    r"(?<=[?？])\s*|(?:[,;]\s*(?:and\s+|und\s+)?|\s+(?:and|und)\s+)"
    r"(?=(?:how|why|what|when|who|where|wie|wann|wer|warum)\s+(?:d(?:id|o|oes)|is|are|was|were|ha[sd]"
    r"|have|will|many|much|long|viele?|wurde|hat|\w+ed|\w+s)\b)",
    re.IGNORECASE,
)
_FOCUS = re.compile(r"\b(?:how (?:many|much)|what|which|wie viele) (\w+(?: \w+)?)", re.IGNORECASE)
# Search services put a page's date before its excerpt.
_DATELINE = re.compile(r"\s*(?:\.\.\.|…|[—·]\s)")
_PLACING = ("in", "at", "from", "near", "on", "to", "of")


@dataclass(frozen=True)
class Asked:
    """One question: the kind of its answer, its terms, and those that name what is counted."""

    text: str
    kind: Kind
    terms: frozenset[str]
    focus: frozenset[str]


@dataclass(frozen=True)
class Answer:
    """A value that may answer a question, with how well its place fits, from 0 to 1."""

    mention: Mention
    fit: float


@lru_cache(maxsize=512)
def read_question(text: str) -> tuple[Asked, ...]:
    """Return each question that a text asks."""
    return tuple(_asked(part.strip()) for part in _NEXT_QUESTION.split(text) if part.strip())


def _asked(text: str) -> Asked:
    kinds: tuple[Kind, ...] = get_args(Kind)
    found = [(m.start(), k) for k in kinds if (m := cue(k, file="answer_kinds").search(text))]
    kind: Kind = min(found, key=lambda pair: pair[0])[1] if found else "open"
    if not found and text.endswith("?"):
        kind = "thing"
    focus = _FOCUS.search(text)
    nouns = [word for word in tag(focus[1] if focus else "") if word.part != "verb"]
    wanted = [term for word in nouns if nouns[0].terms for term in word.terms]
    return Asked(text, kind, frozenset(terms(text)), frozenset(wanted))


def _phrases(text: str) -> Iterator[Mention]:
    """Yield the noun phrases that hold no name."""
    for nominal, group in groupby(tag(text), lambda word: word.part in ("noun", "adjective")):
        words = [word for word in group if word.terms]
        if nominal and words:
            yield _words(text, words[0].start, words[-1].end)


def _words(text: str, start: int, end: int) -> Mention:
    return Mention(start, end, Structure(value=text[start:end], value_text=text[start:end]))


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
            yield _words(text, name.start, name.end), _name_fit(text, name.start, name.text, asked)
        if asked.kind != "person":
            yield from ((phrase, 0.5) for phrase in _phrases(text))


def _unit_fit(unit: str | None, asked: Asked) -> float:
    if asked.kind == "money":
        return 1.0 if is_currency(unit) else 0.0
    if asked.focus & set(terms(unit or "")):
        return 1.0
    if re.search("how many|wie viele", asked.text, re.IGNORECASE):
        return 0.0 if is_currency(unit) or unit == "%" else 0.4 if is_measure(unit) else 0.6
    return 1.0 if is_measure(unit) else 0.6


def _name_fit(text: str, start: int, name: str, asked: Asked) -> float:
    ordinary = all(map(is_common, name.split()))
    if asked.kind == "person":
        return 1.0 if is_personal(name) else 0.4 if ordinary else 0.7
    before = text[:start].removesuffix("the ").split()[-1:]
    if asked.kind == "place":
        return 1.0 if before and before[0] in _PLACING else 0.6
    return 0.7 if ordinary else 0.9


def _nearness(words: Sequence[Word], mention: Mention, asked: Asked) -> float:
    """Return how closely the question's terms surround a value, from 0 to 1."""
    content = [word for word in words if word.terms]
    first = sum(word.end <= mention.start for word in content)
    last = sum(word.start < mention.end for word in content) - 1
    nearest: dict[str, float] = {}
    for index, word in enumerate(content):
        for term in asked.terms.intersection(word.terms):
            distance = max(first - index, index - last, 1)
            nearest[term] = max(nearest.get(term, 0), 4 / (3 + distance))
    return sum(nearest.values()) / max(len(asked.terms), 1)


def read_answers(text: str, asked: Asked) -> list[Answer]:
    """Return the values of a sentence that may answer the question, the likeliest first."""
    answers: list[Answer] = []
    for mention, type_fit in _candidates(text, asked):
        own = set(terms(mention.value.value_text or ""))
        if asked.kind in ("person", "place", "thing") and own & asked.terms - asked.focus:
            type_fit *= 0.3
        if type_fit and not own <= asked.terms:
            answers.append(
                Answer(mention, type_fit * (0.2 + 0.8 * _nearness(tag(text), mention, asked)))
            )
    return sorted(answers, key=lambda answer: -answer.fit)
