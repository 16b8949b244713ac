"""Sentences as parts of paragraphs and tables."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from ..engines.records import DraftSentence


def row_of(sentence: DraftSentence, sentences: Sequence[DraftSentence]) -> str | None:
    """Return the text of a cell's row and of its column's header, or None if it is no cell."""
    if sentence.style != "cell":
        return None
    cells = [one for one in sentences if one.style == "cell" and one.block == sentence.block]
    above = (0, sentence.column)
    return "; ".join(c.text for c in cells if c.row == sentence.row or (c.row, c.column) == above)


def with_labels(sentence: DraftSentence, sentences: Sequence[DraftSentence]) -> str:
    """Return a cell with its row's label and its column's header, without which it says nothing."""
    if sentence.style != "cell":
        return sentence.text
    table = {
        (s.row, s.column): s.text
        for s in sentences
        if s.style == "cell" and s.block == sentence.block
    }
    places = [(sentence.row, 0), (0, sentence.column)]
    labels = [
        table[place]
        for place in places
        if place in table and place != (sentence.row, sentence.column)
    ]
    return f"{', '.join(labels)}: {sentence.text}" if labels else sentence.text


def arranged(sentences: Sequence[DraftSentence]) -> list[DraftSentence]:
    """Number the blocks anew, without repeats and without tables or rows that cite nothing."""
    shown: set[tuple[str, str | None]] = set()
    kept: list[DraftSentence] = []
    for _, group in groupby(
        sentences, lambda one: (one.block, one.style, one.block < 0 and one.statements)
    ):
        block = list(group)
        if block[0].style == "cell":
            filled = {cell.row for cell in block if cell.statements and cell.column}
            filled &= {cell.row for cell in block if not cell.column}  # A row needs its label.
            block = [cell for cell in block if filled and cell.row in {0, *filled}]
        elif block[0].style != "heading":
            # A quote may come again where other words of it answer another part.
            new = {(one.text, one.highlight): one for one in block}
            block = [one for key, one in new.items() if key not in shown]
            shown.update(new)
        number = kept[-1].block + 1 if kept else 0
        kept += [replace(one, block=number) for one in block]
    return kept
