"""Answers a cell from a source's tables, by their headers.

A reranker cannot tell "Revenue" from "Unearned revenue", nor a total from a segment's share. So a
header has to say what the column says and no more. Where several do, as under the headings of
segments, the whole is the value that most tables repeat.
"""

from collections.abc import Sequence

from ...store.figures.figures import read_figures
from ..documents.page import Page
from ..documents.passages import Passage
from ..text.dates import read_dates, without_dates, years_in
from ..text.labels import label_terms, qualifiers
from ..text.terms import terms
from .questions import CellQuestion

_WHOLE = frozenset(terms("total inc", "en"))
_A_YEAR = (12, 52, 53)  # In months or weeks.


def look_up(question: CellQuestion, passages: Sequence[Passage]) -> dict[Page, Passage | None]:
    """Return each page whose tables have the column, with the cell unless there is doubt."""
    by_page: dict[Page, list[Passage]] = {}
    for passage in passages:
        if _has_header(question, passage) and _is_for_the_year(question, passage):
            by_page.setdefault(passage.page, []).append(passage)
    return {page: _choose(question, cells) for page, cells in by_page.items()}


def _terms(question: CellQuestion, header: str) -> set[str]:
    """Return a header's terms, without asides, dates and the row's name."""
    implied = {*terms(question.row or "", "en"), *_WHOLE} - question.terms
    return label_terms(without_dates(header)) - implied - qualifiers(question.column)


def _has_header(question: CellQuestion, passage: Passage) -> bool:
    cell = passage.cell
    if question.years and not question.terms:
        return _names_the_row(question, passage)
    headers = (cell.row, cell.row.rpartition(", ")[2], cell.column) if cell else ()
    wanted = [one for one in (question.terms, question.terms - question.verbs) if one]
    return any(_terms(question, one) in wanted for one in headers)


def _names_the_row(question: CellQuestion, passage: Passage) -> bool:
    """Say whether one of a cell's headers is just the name of the grid's row."""
    headers = (cell.row, cell.column) if (cell := passage.cell) else ()
    name = terms(question.row or "", "en")
    return bool(name) and any(terms(one, "en") == name for one in headers)


def _is_for_the_year(question: CellQuestion, passage: Passage) -> bool:
    """Say whether a cell is for the year that is asked about, and for all of it."""
    headers = _headers(passage)
    if not question.years:
        return True
    period = _period(headers)
    is_part = "quarter" in period.lower() or any(
        figure.value not in _A_YEAR for figure in read_figures(period)
    )
    dated = years_in(headers)
    fits = dated == question.years if dated else question.years <= years_in(passage.context)
    return fits and (not is_part or period.lower() in question.column.lower())


def _headers(passage: Passage) -> str:
    return f"{cell.row}; {cell.column}" if (cell := passage.cell) else ""


def _period(headers: str) -> str:
    """Return the words that lead up to a column's date, such as "Nine months ended"."""
    column = headers.partition("; ")[2]
    return column[: dates[0].start] if (dates := read_dates(column)) else ""


def _choose(question: CellQuestion, cells: Sequence[Passage]) -> Passage | None:
    """Choose among one page's cells: the latest, least qualified, row's own, most repeated."""

    def rank(one: Passage) -> tuple[int, int, bool]:
        headers = _headers(one)
        others = _terms(question, headers.replace(_period(headers), "")) - question.terms
        return max(years_in(headers), default=0), -len(others), _names_the_row(question, one)

    best = max(map(rank, cells))
    same: dict[object, dict[object, Passage]] = {}
    for one in sorted(cells, key=lambda one: one.start):
        if rank(one) == best:
            table = one.page.layout.table_at(one.start)
            same.setdefault(one.value and one.value.value, {}).setdefault(table, one)
    first, *others = sorted(same.values(), key=len, reverse=True)
    return None if others and len(others[0]) == len(first) else next(iter(first.values()))
