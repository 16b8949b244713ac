"""The order in which a person reviews and signs off the report's sentences."""

from ...ontology.values import CheckMethod
from .report import Report, SentenceView

# From the weakest check to the strongest.
_METHODS: tuple[CheckMethod | None, ...] = (
    None,
    "exact",
    "plain",
    "model",
    "local_models",
    "verbatim",
)


def review_queue(report: Report) -> list[SentenceView]:
    """Return the assertions that are not signed off yet, the least certain first."""
    waiting = [
        sentence
        for section in report.sections
        for sentence in section.sentences
        if (sentence.own or sentence.kind != "process") and not sentence.signed_off
    ]
    return sorted(waiting, key=_certainty)


def _certainty(one: SentenceView) -> tuple[int, ...]:
    return (
        one.flag not in ("withdrawn", "mismatch"),
        not one.flagged,
        not one.own,
        one.kind != "inference",
        _METHODS.index(one.checked_by),
        not one.contested,
        not one.single_source,
    )
