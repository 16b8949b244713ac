"""Whether one text denies what another affirms."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from .cues import cue
from .language import detect_language
from .tagging import tag
from .terms import terms

_BREAK = re.compile(
    r"(?:[,;:!?]|(?<!\bNo)\.)(?!\w)|[—–()\n，。；、]|\b(?:but|while|whereas|although|though|because|which|aber)\b"
    r"|\band(?= (?:\w+ed|is|was|were|has|had|did|it|he|she|they|the)\b)",
    re.IGNORECASE,
)
_PREAMBLE = re.compile(
    r"^.{0,40}\b(?:conclude|find|found|said|say|show|argue|allege|testifie)[sd]? that "
)
_ALIGNED = 0.6


@dataclass(frozen=True)
class Clause:
    """A clause with its terms.

    Attributes:
        negator: The word that negates it, such as "not".
        negative: It has a negator, or a word such as "denied".
        head: In English, the first terms after the negator.
        adjunct: The terms that the negator bears on instead, as in "did not open on time".
    """

    text: str
    terms: frozenset[str]
    negator: str | None
    negative: bool
    head: tuple[str, ...] = ()
    adjunct: frozenset[str] = frozenset()


@lru_cache(maxsize=4096)
def clauses(text: str) -> tuple[Clause, ...]:
    """Return the clauses of a text, leaving out its questions."""
    return tuple(_clauses(re.sub(r"(?:^|(?<=[.!?]))[^.!?]*\?", "", text), detect_language(text)))


def _clauses(text: str, language: str) -> Iterator[Clause]:
    for piece in filter(None, map(str.strip, _BREAK.split(text))):
        found = cue("negators").search(piece)
        own = frozenset(terms(cue("negators").sub("", piece), language))
        if not found or language != "en":
            negative = bool(found or cue("negatives").search(piece))
            yield Clause(piece, own, found[0] if found else None, negative)
            continue
        words = [word for word in tag(piece) if word.start >= found.end()]
        content = [word for word in words if word.terms and word.part != "adverb"]
        content = [w for w in content if not cue("light").fullmatch(w.text)] or content
        rest = [word for word in words if content and word.start > content[0].start]
        core = takewhile(lambda word: word.part != "preposition", rest)
        head = (*(content[0].terms if content else ()), *(t for word in core for t in word.terms))
        moved = any(w.text == "until" for w in rest) or (rest and rest[0].part == "preposition")
        adjunct = frozenset(t for word in rest for t in word.terms) if moved else frozenset[str]()
        yield Clause(piece, own, found[0], True, head, adjunct)


def without_preamble(clause: str) -> str:
    """Return a clause without an opening such as "Our study finds that"."""
    return _PREAMBLE.sub("", clause)


def is_negated(text: str) -> bool:
    """Whether the text's first clause of any weight is negated."""
    weighty = [clause for clause in clauses(text) if len(clause.terms) > 1] or clauses(text)
    return bool(weighty) and weighty[0].negator is not None


def _is_about(denial: Clause, other: Clause) -> bool:
    """Whether the other clause speaks of what the denial denies."""
    shared = denial.terms & other.terms
    own, theirs = ({t for t in clause.terms if t[0].isdigit()} for clause in (denial, other))
    if own - theirs and theirs - own:
        return False
    if not denial.head:
        return len(shared) >= max(1, _ALIGNED * len(denial.terms))
    if denial.head[0] not in other.terms:
        return False
    if denial.adjunct and other.terms - denial.terms and not denial.adjunct <= other.terms:
        return False
    return len(shared) >= min(2, len(denial.terms), len(other.terms))


def _also_denies(clause: Clause, denial: Clause) -> bool:
    """Whether a clause is negated too, or says so by a word that the denial does not have."""
    words = [{m[0].lower() for m in cue("negatives").finditer(c.text)} for c in (clause, denial)]
    return clause.negator is not None or bool(words[0] - words[1])


def denies(text: str, other: str) -> Clause | None:
    """Return the clause of the text that negates what the other text only affirms."""
    own = [clause for clause in clauses(text) if clause.negator is None]
    for denial in clauses(text):
        matches = [c for c in clauses(other) if denial.negator and _is_about(denial, c)]
        if not matches:
            continue
        match = max(matches, key=lambda c: (len(c.terms & denial.terms), c.negative))
        fit = len(match.terms & denial.terms)
        conceded = any(_is_about(denial, c) and len(c.terms & match.terms) >= fit for c in own)
        if not (conceded or _also_denies(match, denial)):
            return denial
    return None


def doubly_negated(text: str, other: str) -> Clause | None:
    """Return a negated clause of the text that the other has with more or fewer negators."""
    for clause in clauses(text):
        twins = [c for c in clauses(other) if c.terms == clause.terms and c.negator]
        counts = {len(cue("negators").findall(each.text)) for each in twins}
        if counts and clause.negator and len(cue("negators").findall(clause.text)) not in counts:
            return clause
    return None


def opposed(a: str, b: str) -> bool:
    """Whether either text negates what the other affirms."""
    return bool(denies(a, b) or denies(b, a))
