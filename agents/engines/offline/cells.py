"""How a table's cell fits a question, by its headers. Models read such short statements poorly."""

import re

from ....store.views.records import StatementView
from ...documents.passages import Passage
from ...guards.cells import cell_of
from ...text.dates import read_dates
from ...text.terms import terms

_COVERED = 2 / 3  # The share of a question's terms that a cell's headers and context must have.
_ASIDE = re.compile(r"\([^()]*\)")


def is_of_another_year(question: str, passage: Passage) -> bool:
    """Say whether a cell's headers name years, and none of those that are asked about."""
    cell = passage.cell
    asked, own = _years(question), _years(f"{cell.row}, {cell.column}") if cell else set[int]()
    return bool(asked and own) and asked.isdisjoint(own)


def header_fit(question: str, passage: Passage) -> float:
    """Return from 0 to 1 how fully a question names a cell: 0 unless it names row and column."""
    cell = passage.cell
    if not cell or not cell.is_amount or is_of_another_year(question, passage):
        return 0
    asked = _terms(question)
    row, column = (_terms(_ASIDE.sub("", label)) for label in (cell.row, cell.column))
    has_year = bool(_years(question) & _years(cell.column))
    covered = len(asked & _terms(f"{passage.context} {cell.row} {cell.column}")) / (len(asked) or 1)
    named = len(row & asked) / (len(row) or 1)
    if covered < _COVERED or named < _COVERED or not (has_year or column <= asked):
        return 0
    return covered * named


def _terms(text: str) -> set[str]:
    return set(terms(text, "en"))


def _years(text: str) -> set[int]:
    return {date.year for date in read_dates(text) if date.year}


def are_other_cells(one: StatementView, other: StatementView) -> bool:
    """Say whether two statements are cells whose headers name different things."""
    if not (cell_of(one) and cell_of(other)):
        return False
    headers = [
        (each.structure.subject or "", each.structure.attribute or "") for each in (one, other)
    ]
    years = [_years(", ".join(each)) for each in headers]
    if any(years):
        return years[0].isdisjoint(years[1])
    return any(a and b and _terms(a).isdisjoint(_terms(b)) for a, b in zip(*headers, strict=True))
