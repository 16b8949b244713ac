"""What a question asks for."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Literal, get_args

from .concepts import framing_terms
from .cues import cue
from .dates import read_dates
from .names import find_names
from .quantities import Mention, date_value, read_quantities, words_value
from .questions import parts_of
from .synonyms import synonyms
from .tagging import tag
from .terms import terms

Kind = Literal["date", "money", "number", "person", "place", "polar", "open", "thing"]

_FOCUS = re.compile(r"\b(?:how (?:many|much)|what|which|wie viele) (\w+(?: \w+)?)", re.IGNORECASE)
_SCENE = re.compile(r"^[^?]*(?:[a-z]{3}|\))\. (?=(?:Wh|How|Is|Are|Was|Were|Did|Does)[^?]*\?)")
# In "When it opened, was it safe?" the first word asks nothing.
_WHEN_CLAUSE = re.compile(r"When (?!(?:did|was|were|is|are|do|does|will|ha[sd]|can)\b)[^,]+, ")
_NEW_PHRASE = ("noun", "adjective")
_BY_SYNONYM = 0.8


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

    def counts(self, unit: str | None) -> bool:
        """Whether an amount counts something that the question speaks of."""
        own = terms(unit or "")
        return bool(self.matches(own) or self.focus & set(own)) and own[0] != "non"


@lru_cache(maxsize=512)
def read_question(text: str) -> tuple[Asked, ...]:
    """Return each question that a text asks."""
    # What is told before a question only sets its scene.
    return tuple(map(_asked, parts_of(_SCENE.sub("", text))))


def _asked(text: str) -> Asked:
    kinds: tuple[Kind, ...] = get_args(Kind)
    found: list[tuple[int, Kind]] = [
        (m.start(), k) for k in kinds if (m := cue(k, file="answer_kinds").search(text))
    ]
    kind: Kind = min(found, key=lambda pair: pair[0])[1] if found else "open"
    if _WHEN_CLAUSE.match(text):
        kind = max(found, key=lambda pair: pair[0])[1] if found else kind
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
    dates = [date_value(text, d) for d in read_dates(text) if re.fullmatch(r"\W*", text[d.end :])]
    if amounts := [mention for mention in read_quantities(text) if mention.value.unit]:
        proposed, kind, unit = amounts, "number", amounts[0].value.unit
    elif dates:
        proposed, kind, unit = dates, "date", None
    else:
        names = [words_value(text, name.start, name.end) for name in find_names(text)]
        phrases = [*names, *noun_phrases(text)]
        ending = [m for m in phrases if re.fullmatch(r"\W*", text[m.end :]) and len(phrases) > 1]
        # "Safe" rules out nothing else said of a dam, unless a property is named: "the colour of".
        last = [w.part for w in tag(text) if w.terms and any(w.start >= m.start for m in ending)]
        if last == ["adjective"] and " of " not in text:
            ending = []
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


def noun_phrases(text: str) -> Iterator[Mention]:
    """Yield the noun phrases that hold no name."""
    for nominal, group in groupby(tag(text), lambda word: word.part in ("noun", "adjective")):
        words = [word for word in group if word.terms and nominal]
        # An adjective after a noun begins a new phrase: "are the flowers pale pink?"
        cuts = [n for n, (a, b) in enumerate(pairwise(words), 1) if (a.part, b.part) == _NEW_PHRASE]
        for first, end in pairwise([0, *cuts, len(words)] if words else []):
            yield words_value(text, words[first].start, words[end - 1].end)
