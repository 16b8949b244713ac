"""Whether a sentence reads a table's cells rightly: their row, their column and their sign."""

import re
from collections.abc import Iterator, Sequence

from ...store.figures.figures import Figure, read_figures
from ...store.tables.rounding import amount_of, rounds
from ...store.views.records import StatementView
from ..text.dates import read_dates, years_in
from ..text.labels import without_asides
from ..text.terms import terms
from ..text.wording import is_negated

# A sentence may give the sign in words: a net income of (38) is a loss of 38.
_OUTGOING = re.compile(
    r"\b(?:loss|lost|deficit|negative|minus|fell|fall|drop|down|de(?:creas|clin)|reduc|outflow"
    r"|used|spen[dt]|paid|pay|cost|expense|charge|purchas|repurchas|provision|repa[iy]|addition|dividend"
    r"|expenditure|acquisition)",
    re.IGNORECASE,
)
_YEAR_BEFORE = re.compile(
    r"\b(?:(?:prior|previous|preceding)[ -]year|year (?:earlier|before))", re.I
)
_PERIOD = "fiscal year ended"


def cell_of(statement: StatementView) -> str | None:
    """Return what a statement's cell says, if it rests on one."""
    return next((quote.cell for quote in statement.quotes if quote.cell), None)


def misread_cell(text: str, statements: Sequence[StatementView]) -> str | None:
    """Return how a sentence misreads a figure that only cells give, or None."""
    cells = [cell for cell in map(cell_of, statements) if cell]
    prose = [f for one in statements for q in one.said if not q.cell for f in read_figures(q.text)]
    for figure in amounts_in(text) if cells else ():
        giving = [cell for cell in cells if _gives(cell, figure)]
        if not giving or any(rounds(figure, other) for other in prose):
            continue
        if not any(_fits(text, figure, cell, cells) for cell in giving):
            return f"the table gives that figure as “{giving[0]}”"
    return None


def compare_with_cells(
    text: str, statements: Sequence[StatementView]
) -> tuple[list[str], list[str]]:
    """Return the ids of the cells that say just what a claim says, and of those that differ.

    Only a claim of one figure is judged, whose every word is in a cell's headers or its source's
    title, and which names the cell's row and year.
    """
    amounts = amounts_in(text)
    if len(amounts) != 1 or amounts[0].bound or is_negated(text):
        return [], []
    figure = amounts[0]
    words = _terms(text[: figure.start] + " " + text[figure.end :])
    same: list[str] = []
    different: list[str] = []
    for one in statements:
        cell, title = cell_of(one), one.quotes[0].title or ""
        amount = amount_of(cell) if cell else None
        if not (cell and amount) or not words <= _terms(f"{title} {_headers(cell)}"):
            continue
        row = _terms(without_asides(one.structure.subject or ""))
        column = _terms(without_asides(one.structure.attribute or ""))
        years = years_in(_headers(cell))
        if row <= words and (years == years_in(text) if years else column <= words):
            if _gives(cell, figure) and _has_sign(text, figure, amount):
                same.append(one.id)
            elif figure.unit == amount.unit and not rounds(figure, amount):
                different.append(one.id)
    return same, different


def _terms(text: str) -> set[str]:
    return set(terms(text, "en"))


def _headers(cell: str) -> str:
    return cell.rpartition(": ")[0]


def amounts_in(text: str) -> list[Figure]:
    """Return the figures that are written in digits, and are no part of a date."""
    dates = read_dates(text)
    figures = (one for one in read_figures(text) if one.form == "digits")
    return [one for one in figures if not any(d.start <= one.start < d.end for d in dates)]


def _gives(cell: str, figure: Figure) -> bool:
    amount = amount_of(cell)
    return amount is not None and rounds(figure, amount)


def _has_sign(text: str, figure: Figure, amount: Figure) -> bool:
    if amount.value >= 0:
        return figure.value >= 0
    return figure.value < 0 or bool(_OUTGOING.search(text)) or text[: figure.start].endswith("(")


def _years_for(text: str, figure: Figure, cells: Sequence[str]) -> Iterator[set[int]]:
    """Yield each run of years that a sentence gives for a figure, and for none of its others."""
    amounts = amounts_in(text)
    runs: dict[int, list[int]] = {}  # By the number of figures before them.
    for date in read_dates(text):
        if date.year:
            runs.setdefault(sum(one.start < date.start for one in amounts), []).append(date.year)

    def suits(years: Sequence[int], amount: Figure) -> bool:
        own = [years_in(_headers(cell)) for cell in cells if _gives(cell, amount)]
        return not own or any(not one or one.intersection(years) for one in own)

    for count, years in runs.items():
        # A year is for a figure beside it. One that opens the sentence can be for any.
        near = amounts[count - 1 : count + 1] if count else amounts
        if len(years) == len(amounts):  # "4 and 6 in 2022 and 2023"
            yield {years[amounts.index(figure)]}
        elif figure in near and not any(suits(years, one) for one in near if one != figure):
            yield set(years)


def _fits(text: str, figure: Figure, cell: str, cells: Sequence[str]) -> bool:
    """Say whether a sentence gives a cell's figure for that cell, and not for another."""
    amount, own, amounts = amount_of(cell), years_in(_headers(cell)), amounts_in(text)
    if _YEAR_BEFORE.search(text):
        own |= {year + 1 for year in own}
    is_misdated = own and any(map(own.isdisjoint, _years_for(text, figure, cells)))
    if not (amount and _has_sign(text, figure, amount)) or is_misdated:
        return False
    # The period has been compared, so it cannot make another cell the closer one.
    words = _terms(text).difference(map(str, years_in(text)), _terms(_PERIOD))
    mentioned = words & _terms(_headers(cell))

    def is_closer(other: str) -> bool:
        labels = map(_terms, _headers(other).split(", "))
        is_named = any(
            one & words - mentioned and 2 * len(one & words) >= len(one) for one in labels
        )
        return is_named and mentioned < words & _terms(_headers(other))

    return len(amounts) > 1 or not any(map(is_closer, cells))
