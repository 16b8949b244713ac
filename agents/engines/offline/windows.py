"""Finds the words that answer a question, in each passage or in the sentences next to it."""

from collections.abc import Sequence
from dataclasses import replace

from ....ontology.text import one_line
from ...documents.passages import Passage, passages_of
from ...meaning.base import Answer, Meaning
from ..records import QueryView
from .scores import UNREAD, Reading, read_for_topic
from .statements import widened

_IN_HEADING = -2.0
_REACH = 600  # Characters within which a sentence's neighbours are looked for.


def read_windows(
    meaning: Meaning, query: QueryView, passages: Sequence[Passage]
) -> tuple[list[Reading], list[str]]:
    """Return each passage's best answer, and the text in which that was looked for."""
    windows = [_window(one, passages) for one in passages]
    texts = [_joined(query.text, window) for window in windows]
    answers = meaning.answers(query.text, texts)
    relevant = read_for_topic(meaning, query.words, passages)
    found = zip(relevant, windows, texts, answers, strict=True)
    return [_located(query.text, *each) for each in found], texts


def _window(passage: Passage, others: Sequence[Passage]) -> list[Passage]:
    """Return a sentence with its neighbours in the paragraph, and those that it refers to."""
    if passage.cell:
        return [passage]
    text, wide = passage.page.text, widened(passage)
    start, end = max(0, passage.start - _REACH), passage.end + _REACH
    line_start = text.rfind("\n", start, passage.start) + 1
    line_end = text.find("\n", passage.end, end)
    before = passages_of(passage.page, min(wide.start, line_start or start), passage.start)
    after = passages_of(passage.page, passage.end, line_end if line_end >= 0 else end)
    needed = [one for one in before if one.start >= wide.start]
    # A neighbour that is read by itself would only lend its answer to this sentence too.
    taken = {one.start for one in others if one.page.url == passage.page.url}
    before, after = (
        [one for one in side if one.start not in taken] for side in (before[-1:], after[:1])
    )
    return [*(needed or before), passage, *after]


def _joined(question: str, window: Sequence[Passage]) -> str:
    whole = replace(window[0], end=window[-1].end)
    return whole.lent(question)[0] + " ".join(one.as_read(question) for one in window)


def _located(
    question: str, relevant: Reading, window: Sequence[Passage], text: str, answer: Answer | None
) -> Reading:
    """Return the sentence of a window that holds the answer."""
    if answer is None:
        return relevant
    score = relevant.score + answer.score
    words = text[answer.start : answer.end].strip(" .,;:")
    end = len(text)
    for passage in reversed(window):
        length = len(passage.as_read(question))
        end -= length + 1
        if answer.start >= end:
            value = passage.value
            words = (value and value.value_text) or words[: end + length + 2 - answer.start]
            score += _IN_HEADING if passage.is_heading else 0
            return Reading(passage, score, one_line(words) or None)
    # The answer is in the title, which is no evidence unless the sentence repeats it.
    if words and words in relevant.passage.text:
        return Reading(relevant.passage, score, one_line(words))
    return Reading(relevant.passage, min(score, relevant.score + UNREAD, -1))
