"""Reads passages for their yes or no to a question."""

from collections.abc import Sequence
from typing import Literal

from ....ontology.text import one_line
from ...documents.passages import Passage
from ...meaning.base import Meaning
from ...text.questions import as_claim
from ...text.speakers import read_standing
from ...text.terms import coverage
from ..records import QueryView
from .scores import UNREAD, Reading, as_leads, penalised, read_for_topic
from .statements import widened

Stance = Literal["Yes", "No"]

ON_TOPIC = 0.4
"""The share of a claim's terms that a text needs in order to contradict it.

The model also finds contradiction in a sentence on something else.
"""

_DECIDED = 0.8  # The probability from which a passage says yes or no.


def read_for_stance(
    meaning: Meaning, query: QueryView, close: Sequence[Passage], rest: Sequence[Passage]
) -> list[Reading]:
    """Prefer those of the `close` passages that say yes or no. The `rest` are only leads."""
    said = stances(meaning, query.text, [one_line(widened(one).text) for one in close])
    undecided = UNREAD if meaning.understands(query.text) else 0
    readings = [
        Reading(one.passage, one.score + (-UNREAD if stance else undecided))
        for one, stance in zip(read_for_topic(meaning, query.words, close), said, strict=True)
    ]
    return [*(penalised(query.text, one) for one in readings), *as_leads(meaning, query, rest)]


def stances(meaning: Meaning, question: str, texts: Sequence[str]) -> list[Stance | None]:
    """Return what each text says to a yes-or-no question."""
    claim = as_claim(question)
    said: list[Stance | None] = []
    for text, one in zip(texts, meaning.entailment([(t, claim) for t in texts]), strict=True):
        # A denial seldom repeats what it denies, so the model cannot see that it contradicts.
        is_no = read_standing(text) == "denied" or (
            one.contradicts >= _DECIDED and coverage(text, claim) >= ON_TOPIC
        )
        said.append("Yes" if one.entails >= _DECIDED else "No" if is_no else None)
    return said
