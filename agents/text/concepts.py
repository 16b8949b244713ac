"""A query as the things that it asks about."""

import re
from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from .language import detect_language
from .synonyms import compared_measure, instances_of, synonyms, units_of
from .terms import is_unspaced, terms
from .wordlists import word_lists

_WORD = re.compile(r"(?:[A-Z]\.){2,}|\d+(?:[.,]\d+)*|(?:[^\W\d_]|[\u0900-\u0e7f])+")
_IDIOM = re.compile(
    r"\b(?:(?P<happen>(?:takes?|took|taken|taking) place)"
    r"|(?:go|goes|going|gone|went) (?:(?P<increase>up)|(?P<decrease>down)))\b"
)
_PRICE = re.compile(r"^How much (?:is|are|was|were) (?=an? |the |it )", re.I)
_FOLLOW_UP = re.compile(r": ((?:\S+ ){0,7}\S+)\?$")
_FOCUS = 2.0
_MEASURE = re.compile(
    r"^how (?:many |much )?([a-z]+)|^what(?:.s| is| was| are| were) .*?([a-z]+)(?: of .*|\??$)",
    re.I,
)
_DURATION = re.compile(r"how long (?!is|are|was|were)", re.I)
_NAME = re.compile(r"(?<![\w’'])[A-ZÀ-ÖØ-Þ]\w*(?:(?:[ -]|\.(?=[A-Z]))[A-ZÀ-ÖØ-Þ]\w*)*")

_CALENDAR = re.compile(
    "January|February|March|April|May|June|July|August|September|October|November|December"
    "|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
)
_UNIT = 0.9
_SYNONYM = 0.7
_FRAMING = 0.25


@dataclass(frozen=True)
class Concept:
    """One word of a query.

    Attributes:
        forms: The terms that stand for it, each with how fully, up to 1.
        emphasis: Below 1 for a word that only frames the question or is part of a longer name,
            and above 1 for what a follow-up query adds after a colon.
        name: The name of which it is a part, as written.
    """

    term: str
    forms: Mapping[str, float]
    emphasis: float = 1.0
    name: str | None = None


def read_concepts(query: str, languages: Collection[str] = ()) -> list[Concept]:
    """Return a query's distinct concepts in order, with their forms in texts of these languages."""
    own = detect_language(query)
    named = {word: name for name in names_in(query) for word in _WORD.findall(name)}
    measure = asked_measure(query) or ""
    measured = terms(measure, "en")
    measure = "duration" if _DURATION.match(query) else measure
    focus = _FOLLOW_UP.search(query)
    concepts: dict[str, Concept] = {}
    plain = _IDIOM.sub(lambda idiom: str(idiom.lastgroup), query)
    for word in _WORD.findall(_PRICE.sub("cost ", plain)):
        found = terms(word, own)
        for term in found:
            name = named.get(word)
            others = () if name or own != "en" else synonyms(term) | instances_of(term)
            forms = dict.fromkeys(sorted(others), _SYNONYM)
            if term in measured:
                forms |= dict.fromkeys(sorted(units_of(measure)), _UNIT)
            elif f"{word} than" in query and (compared := compared_measure(word)):
                forms |= dict.fromkeys([*terms(compared, "en"), *sorted(units_of(compared))], _UNIT)
            forms[term] = 1.0
            if len(found) == 1:
                forms |= {form: 1.0 for other in sorted(languages) for form in terms(word, other)}
            emphasis = len(terms(name, own)) ** -0.5 if name else 1.0
            if not name and term in framing_terms():
                emphasis = _FRAMING
            if focus and word in _WORD.findall(focus[1]):
                emphasis *= _FOCUS
            concepts.setdefault(term, Concept(term, forms, emphasis, name))
    return list(concepts.values())


def without_joints(concepts: Sequence[Concept], known: Container[str]) -> list[Concept]:
    """Drop the pairs of characters that only straddle two words of a query without spaces."""
    pairs = [c.term for c in concepts if c.term in known and is_unspaced(c.term)]
    ends, starts = {pair[-1] for pair in pairs}, {pair[0] for pair in pairs}
    return [
        concept
        for concept in concepts
        if concept.term in known or not (concept.term[0] in ends and concept.term[-1] in starts)
    ]


def without_focus(query: str) -> str:
    """Return the question that a follow-up query narrows."""
    return _FOLLOW_UP.sub("?", query)


def asked_measure(query: str) -> str | None:
    """Return the word for what "How tall …" or "What is the height of …" asks."""
    found = _MEASURE.match(_PRICE.sub("How much cost ", query))
    return found and (found[1] or found[2])


def names_in(text: str) -> list[str]:
    """Return the runs of capitalised words, but for dates and a sentence's first word."""
    language = detect_language(text)
    if language == "de" or text.istitle() or text.isupper():
        return []
    names: list[str] = []
    for found in _NAME.finditer(text):
        words = found[0].split(" ")
        opens = text[max(0, found.start() - 4) : found.start()].rstrip(" “\"‘'")[-1:] in ".?!:\n"
        if opens and len(words) == 1 and words[0].istitle():
            continue
        while words and not set(terms(words[0], language)) - (framing_terms() if opens else set()):
            words.pop(0)
        if words and not _CALENDAR.fullmatch(" ".join(words)):
            names.append(" ".join(words))
    return list(dict.fromkeys(names))


@cache
def framing_terms() -> frozenset[str]:
    """Return the terms that frame a question and say little about its subject."""
    return frozenset(terms(" ".join(word_lists("framing")["framing"]), "en"))
