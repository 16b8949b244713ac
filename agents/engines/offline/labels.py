"""How a table's cell or a form's field fits a question, by its labels. Models read them poorly."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ....store.views.records import StatementView
from ...documents.passages import Passage
from ...guards.cells import cell_of
from ...text.dates import years_in
from ...text.quantities import read_quantities
from ...text.terms import terms

_COVERED = 2 / 3  # The share of a question's terms that the labels and context must have.
_ASIDE = re.compile(r"\([^()]*\)")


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
    named = {one: found for one in passages if (found := _labelled(question, one))}
    years = {one: years_in(one.cell.column) for one in named if one.cell and not years_in(question)}
    latest = max((year for own in years.values() for year in own), default=None)
    return {one: named[one] for one in named if not years.get(one) or latest in years[one]}


def _labelled(question: str, passage: Passage) -> Labelled | None:
    asked, least = _terms(question), _COVERED
    if cell := passage.cell:
        label, value, told = cell.row, cell.value, f"{cell.row} {cell.column}"
        if not (years_in(cell.column) or _terms(_ASIDE.sub("", cell.column)) <= asked):
            return None
        if years_in(cell.column) and not years_in(question):
            least = 1  # Its row is all that there is to go by.
    elif field := _field(passage):
        label, value = field
        told = label
    else:
        return None
    own = _terms(_ASIDE.sub("", label))
    covered = len(asked & _terms(f"{passage.context} {told}")) / (len(asked) or 1)
    named = len(own & asked) / (len(own) or 1)
    if min(covered, named) < least or is_of_another_year(question, passage):
        return None
    return Labelled(covered * named, value)


def _field(passage: Passage) -> tuple[str, str] | None:
    """Return the label and the value of a line such as "Payee: A. Roy" or "Total £12.50"."""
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


def _terms(text: str) -> set[str]:
    """Return the terms, with a function word that in a table is the name of a row."""
    return {*terms(text, "en"), *re.findall(r"\bother\b", text.casefold())}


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
    return any(a and b and _terms(a).isdisjoint(_terms(b)) for a, b in zip(*headers, strict=True))
