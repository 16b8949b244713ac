"""Answers a cell by its words alone, where the local models are missing or lack the language.

It cannot tell what a sentence means, so it declines wherever there is a choice.
"""

from collections.abc import Sequence
from itertools import takewhile

from ...ontology.text import one_line
from ..documents.passages import Passage
from ..engines.offline.scores import Reading
from ..meaning.base import Meaning
from ..text.agreement import is_measure
from ..text.quantities import Mention, read_quantities, read_values
from ..text.questions import narrowing_words
from ..text.tagging import tag
from ..text.terms import terms
from .questions import CellQuestion

_NOUN_WITHIN = 8  # Words after a figure in which what it counts may be named.


def read_plainly(
    meaning: Meaning, question: CellQuestion, passages: Sequence[Passage]
) -> list[Reading]:
    """Return the answers of the sources that give just one, in passages with the column's words."""
    worded = [one for one in passages if question.terms <= {*terms(one.text, "en")}]
    spans = meaning.answers(question.text, [one.text for one in worded])
    readings = [
        Reading(one, 0, answer)
        for one, span in zip(worded, spans, strict=True)
        if (answer := one.text[span.start : span.end] if span else _answer(question, one))
    ]
    return [
        one
        for one in readings
        if all(
            other.answer == one.answer
            for other in readings
            if other.passage.page == one.passage.page
        )
    ]


def counts(question: CellQuestion, passage: Passage) -> list[Mention]:
    """Return the figures that count what the column names, as in "1,200 full-time employees"."""
    words = tag(passage.text)

    def counted(figure: Mention) -> bool:
        after = [word for word in words if word.start > figure.start][:_NOUN_WITHIN]
        phrase = takewhile(lambda word: word.part not in ("preposition", "auxiliary"), after)
        return any({*word.terms} == question.terms and word.text.endswith("s") for word in phrase)

    plain = (one for one in read_quantities(passage.text) if not is_measure(one.value.unit))
    return [one for one in plain if one.value.unit != "%" and counted(one)]


def _answer(question: CellQuestion, passage: Passage) -> str | None:
    """Return a sentence's count or its only value or, for a question, all of it if it has none."""
    text = passage.text
    if found := counts(question, passage):
        return text[found[0].start : found[0].end] if len(found) == 1 else None
    if question.is_label and not _has_label(question, text):
        return None
    values = [one.value.value_text or "" for one in read_values(text)]
    values = [one for one in values if one not in question.words]
    whole = None if values or question.is_label else one_line(text)
    return values[0] if len(values) == 1 else whole


def _has_label(question: CellQuestion, text: str) -> bool:
    """Say whether a text has the label's terms together, and no word that narrows them."""
    own, size = terms(text, "en"), len(question.terms)
    is_whole = any({*own[start : start + size]} == question.terms for start in range(len(own)))
    return is_whole and not narrowing_words(question.column, text, "noun", "adjective")
