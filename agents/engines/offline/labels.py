"""How a table's cell or a form's field fits a question, by its labels. Models read them poorly."""

from collections.abc import Iterable
from typing import NamedTuple

from ....store.views.records import StatementView
from ...documents.passages import Passage
from ...guards.cells import cell_of
from ...text.dates import years_in
from ...text.labels import label_terms, qualifiers
from ...text.quantities import read_quantities
from ...text.terms import terms

_COVERED = 2 / 3  # The share of a question's terms that the labels and context must have.


class Labelled(NamedTuple):
    """The value of a cell or field, and how fully a question names it, from 0 to 1."""

    fit: float
    value: str


def is_of_another_year(question: str, passage: Passage) -> bool:
    """Say whether a cell's headers name years, and none of those that are asked about."""
    cell = passage.cell
    asked, own = years_in(question), years_in(f"{cell.row}, {cell.column}") if cell else set[int]()
    return bool(asked and own) and asked.isdisjoint(own)


def labelled_answers(question: str, passages: Iterable[Passage]) -> dict[Passage, Labelled]:
    """Return the cells and fields that a question names. With no year asked for, the latest."""
    labelled = {one: found for one in passages if (found := _label_and_value(one))}
    # A word such as "other" or "before" counts in the question only if some label has it.
    used = {word for label, _ in labelled.values() for word in qualifiers(label)}
    asked = {*terms(question, "en"), *(qualifiers(question) & used)}
    named = {
        one: Labelled(fit, value)
        for one, (label, value) in labelled.items()
        if (fit := _fit(question, asked, one, label))
    }
    years = {one: years_in(one.cell.column) for one in named if one.cell and not years_in(question)}
    latest = max((year for own in years.values() for year in own), default=None)
    return {one: named[one] for one in named if not years.get(one) or latest in years[one]}


def _fit(question: str, asked: set[str], passage: Passage, label: str) -> float:
    """Return how fully the terms of a question and of a label cover each other, or else 0."""
    column, least = passage.cell.column if passage.cell else "", _COVERED
    if not years_in(column):
        if not label_terms(column) <= asked | qualifiers(question):
            return 0
    elif not years_in(question):
        least = 1  # Its row is all that there is to go by.
    own, whole = label_terms(label), f"{passage.context} {label} {column}"
    covered = len(asked & {*terms(whole, "en"), *qualifiers(whole)}) / (len(asked) or 1)
    named = len(own & asked) / (len(own) or 1)
    if min(covered, named) < least or is_of_another_year(question, passage):
        return 0
    return covered * named


def _label_and_value(passage: Passage) -> tuple[str, str] | None:
    """Split a table's cell, or a form's line such as "Payee: A. Roy" or "Total £12.50"."""
    if cell := passage.cell:
        return cell.row, cell.value
    text = passage.text
    if passage.is_heading or passage.is_sentence:
        return None
    label, colon, value = text.partition(": ")
    if colon:
        return label, value
    last = read_quantities(text)[-1:]
    if last and last[0].end == len(text):
        return text[: last[0].start], text[last[0].start :]
    return None


def are_other_cells(one: StatementView, other: StatementView) -> bool:
    """Say whether two statements are cells whose headers name different things."""
    if not (cell_of(one) and cell_of(other)):
        return False
    headers = [
        (each.structure.subject or "", each.structure.attribute or "") for each in (one, other)
    ]
    years = [years_in(", ".join(each)) for each in headers]
    if any(years):
        return years[0].isdisjoint(years[1])
    return any(
        a and b and label_terms(a).isdisjoint(label_terms(b)) for a, b in zip(*headers, strict=True)
    )
