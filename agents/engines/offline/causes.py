"""Why answers differ: the kind of a conflict, its explanation and the ruling to propose."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from ....ontology.text import one_line, shortened
from ....store.views.records import WEAK, StatementView
from ....store.views.statements import support
from ...meaning.base import Meaning
from ...text.agreement import same_time
from ...text.quantities import read_value
from ...text.questions import is_about_the_present
from ..records import DraftConflict, DraftSide, QueryView

# What the NLI model is asked of the sides' quotes, to tell the kind of a conflict.
_LIMITED = "The amount leaves something out."
_JUDGED = "This is the conclusion of a study or someone's opinion."
_LABEL = 90
_CLEARLY_BETTER = 0.2
_OUTNUMBERED = 3


@dataclass(frozen=True)
class Side:
    """One answer, with the statements that give it."""

    label: str
    statements: tuple[StatementView, ...]

    @property
    def quality(self) -> float:
        """The quality of its best source."""
        return max(one.quotes[0].quality for one in self.statements)


def is_weak(side: Side, sides: Sequence[Side]) -> bool:
    """Say whether only weak sources give this answer, while a clearly better one gives another."""
    return (
        side.quality < WEAK and max(one.quality for one in sides) - side.quality >= _CLEARLY_BETTER
    )


def explain(meaning: Meaning, part: QueryView, sides: Sequence[Side]) -> DraftConflict:
    """Return the conflict between these sides. The Reporter has a sentence for each kind."""
    labels = [shortened(one_line(side.label).strip('"“” '), _LABEL) for side in sides]
    conflict = DraftConflict(
        point=part.text,
        query=part.id,
        kind="fact",
        severity=0.9,
        sides=tuple(
            DraftSide(label, tuple(one.id for one in side.statements))
            for label, side in zip(labels, sides, strict=True)
        ),
    )
    sound = [number for number, side in enumerate(sides) if not is_weak(side, sides)]
    if len(sound) == 1:
        return replace(
            conflict, kind="source_quality", severity=0.5, proposal="prefer", preferred=sound[0]
        )
    amounts = all(isinstance(read_value(side.label).value, Decimal) for side in sides)
    if amounts and _any_entails(meaning, sides, _LIMITED):
        return replace(conflict, kind="scope", severity=0.8, proposal="both")
    is_value = bool(sides[0].statements[0].answer) and (amounts or labels[0].istitle())
    if is_value and (latest := _latest(part.text, sides, amounts)) is not None:
        return replace(conflict, kind="time", severity=0.7, proposal="prefer", preferred=latest)
    if not sides[0].statements[0].answer and _any_entails(meaning, sides, _JUDGED):
        return replace(conflict, kind="opinion", severity=0.8)
    counts = [support(side.statements).independent for side in sides]
    most, second = sorted(counts, reverse=True)[:2]
    if most >= _OUTNUMBERED * second:
        return replace(conflict, proposal="prefer", preferred=counts.index(most))
    return conflict


def _any_entails(meaning: Meaning, sides: Sequence[Side], claim: str) -> bool:
    pairs = [(side.statements[0].text, claim) for side in sides]
    return any(one.entails > 0.8 for one in meaning.entailment(pairs))


def _latest(question: str, sides: Sequence[Side], amounts: bool) -> int | None:
    """Return the newest side, if the answer is one that changes and each side has its time."""
    firsts = [side.statements[0] for side in sides]
    times = [one.structure.time if amounts else None for one in firsts]
    if not all(times) and is_about_the_present(question):
        times = [one.quotes[0].published for one in firsts]
    known = sorted(filter(None, times))
    if len(known) < len(times) or same_time(known[-1], known[-2]):
        return None
    return times.index(known[-1])
