"""Why answers differ: the kind of a conflict, its explanation and the ruling to propose."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from ....ontology.values import ConflictKind
from ...searcher.quality import WEAK
from ...text.cues import cue
from ...text.terms import terms
from ...text.wordlists import word_lists
from .offers import Offer
from .rivals import Side

_CLEARLY_BETTER = 0.2
_NEAR = 30
_OUTNUMBERED = 3


@dataclass(frozen=True)
class Cause:
    """The likely cause of a conflict, and what follows from it."""

    kind: ConflictKind
    explanation: str
    proposal: Literal["prefer", "both", "open"] = "open"
    preferred: int | None = None


def quality(side: Side) -> float:
    """Return the quality of a side's best source."""
    return max(offer.quote.quality for offer in side)


def is_weak(side: Side, sides: Sequence[Side]) -> bool:
    """Whether only weak sources give this answer, while a clearly better one gives another."""
    return quality(side) < WEAK and max(map(quality, sides)) - quality(side) >= _CLEARLY_BETTER


def independent(side: Side) -> int:
    """Count a side's sources: copies count once, and so does one speaker."""
    origins = {o.quote.origin or o.quote.document: o.statement.speaker for o in reversed(side)}
    return len({speaker or origin for origin, speaker in origins.items()})


def find_cause(question: str, sides: Sequence[Side]) -> Cause:
    """Return the first cause that the sides show signs of."""
    return (
        _weak(sides) or _opinion(sides) or _scope(sides) or _time(question, sides) or _fact(sides)
    )


def _weak(sides: Sequence[Side]) -> Cause | None:
    sound = [number for number, side in enumerate(sides) if not is_weak(side, sides)]
    if len(sound) > 1:
        return None
    weak = next(side for side in sides if is_weak(side, sides))
    explanation = f"Only a weak source says “{weak[0].label}”, and it may misquote or be mistaken."
    return Cause("source_quality", explanation, "prefer", sound[0])


def _opinion(sides: Sequence[Side]) -> Cause | None:
    judging = [any(cue("study", "judging").search(o.sentence) for o in side) for side in sides]
    if sides[0][0].value.value is not None or not any(judging):
        return None
    return Cause("opinion", "These are opposed judgments or findings; no quote settles them.")


def _measure(offer: Offer) -> tuple[str, str] | None:
    """Return what the word nearest to an amount says that it measures, and that word."""
    place = offer.sentence.find(offer.label)
    found = [
        (max(place - word.end(), word.start() - place - len(offer.label)), name, word[0])
        for name in word_lists("measures")
        for word in cue(name, file="measures").finditer(offer.sentence)
    ]
    return min(found)[1:] if found and min(found)[0] <= _NEAR else None


def _scope(sides: Sequence[Side]) -> Cause | None:
    if not isinstance(sides[0][0].value.value, Decimal):
        return None
    limits = [
        next((o.value.scope for o in side if cue("limiting").match(o.value.scope or "")), None)
        for side in sides
    ]
    parting = any(limit and cue("parting").match(limit) for limit in limits)
    periods = {frozenset(terms(limit)) for limit in limits if limit}
    if len(set(limits)) > 1 and (parting or len(periods) > 1):
        told = [
            f"“{s[0].label}” is “{limit}”" for s, limit in zip(sides, limits, strict=True) if limit
        ]
        return Cause("scope", f"The figures cover different things: {', and '.join(told)}.", "both")
    measures = [next(filter(None, map(_measure, side)), None) for side in sides]
    if len({measure[0] for measure in measures if measure}) > 1:
        told = [f"“{m[1]}” for “{s[0].label}”" for s, m in zip(sides, measures, strict=True) if m]
        explanation = f"The figures measure different things: the quotes say {', and '.join(told)}."
        return Cause("scope", explanation, "both")
    return None


def _time(question: str, sides: Sequence[Side]) -> Cause | None:
    def when(offer: Offer) -> str:
        is_amount = isinstance(offer.value.value, Decimal)
        return (offer.value.time if is_amount else None) or offer.quote.published or ""

    if sides[0][0].value.value is None:
        return None
    newest = [max(map(when, side)) for side in sides]
    latest = newest.index(max(newest))
    others = [time for number, time in enumerate(newest) if number != latest]
    if not all(others) or newest[latest].startswith(max(others)):
        return None
    restated = any(cue("revision", "superseding").search(o.sentence) for o in sides[latest])
    if not (restated or cue("changing").search(question)):
        return None
    explanation = f"The answer seems to have changed, and “{sides[latest][0].label}” is the latest."
    return Cause("time", explanation, "prefer", latest)


def _fact(sides: Sequence[Side]) -> Cause:
    counts = [independent(side) for side in sides]
    most, runner_up = sorted(counts, reverse=True)[:2]
    if most >= _OUTNUMBERED * runner_up:
        best = counts.index(most)
        explanation = (
            f"The answers cannot all be right. Most sources say “{sides[best][0].label}”,"
            " which suggests an error in the rest."
        )
        return Cause("fact", explanation, "prefer", best)
    return Cause("fact", "The answers cannot all be right, and the quotes do not show which is.")
