"""How a grid's cells are drawn, described and sorted."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from rich.text import Text

from ...ontology.values import CellStatus, PartialDate
from ...store.views.grids import CellView, RowView, answer_of
from ...store.views.statements import support
from .badges import CHANGE, DISPUTED, PINNED, QUERY_STATUS, REJECTED, Badge
from .card import Entry, fact_row, paragraph
from .text import BAD, GOOD, MUTED, first_lines, hint, join, text, wrap

CHANGED = Badge(CHANGE["changed"].symbol, "changed at the last refresh", CHANGE["changed"].style)
CELL_STATUS: dict[CellStatus, Badge] = {
    "pending": QUERY_STATUS["pending"],
    "found": Badge("✓", "found", GOOD),
    "not_found": Badge("∅", "not found", BAD),
    "disputed": DISPUTED,
}
Scale = tuple[Decimal, Decimal]


def lines_of(words: str, width: int, most: int, style: str = "") -> Text:
    """Return words on a few lines, as the table takes them."""
    lines = first_lines(wrap(text(words), width), most, width)
    return Text("\n".join(line.plain for line in lines), style, no_wrap=True)


def bar_scale(column: Sequence[CellView]) -> Scale | None:
    """Return the range of a column's figures and zero, if there are several in one unit."""
    figures = [cell.figure for cell in column if cell.figure is not None]
    units = {cell.value.unit for cell in column if cell.figure is not None}
    low, high = min([Decimal(0), *figures]), max([Decimal(0), *figures])
    return (low, high) if len(figures) > 1 and len(units) == 1 and low < high else None


def cell_lines(cell: CellView, width: int, scale: Scale | None) -> Text:
    """Return a cell's answer on two lines, or its figure above a bar."""
    status = CELL_STATUS[cell.status]
    states = {
        status: cell.status != "found",
        PINNED: any(one.pinned for one in cell.leading),
        CHANGED: cell.before is not None,
    }
    words = " ".join([*(one.symbol for one in states if states[one]), cell.text or status.name])
    if scale is None or cell.figure is None:
        return lines_of(words, width, 2, "" if cell.answers else MUTED)
    low, high = scale
    zero, end = (round(width * (value - low) / (high - low)) for value in (0, cell.figure))
    length = max(abs(end - zero), cell.figure != 0)
    bar = " " * min(zero, end, width - length) + ("╍" if cell.figure < 0 else "━") * length
    if text(words).cell_length > width:  # The figure matters more than the words before it.
        digit = next((n for n, sign in enumerate(words) if sign.isdigit()), 0)
        start = words.rfind(" ", 0, digit) + 1
        words = f"…{words[start:]}" if words[:start].strip().isalpha() else words
    shown = text(words).truncate(width, ellipsis=True).plain
    return Text.assemble(shown, "\n", (bar, "blue"), no_wrap=True)


def row_text(row: RowView) -> str:
    """Return what a filter finds in a row: its answers, and states such as "disputed"."""
    states = (CELL_STATUS[cell.status].name for cell in row.cells if cell.status != "found")
    changed = ("changed" for cell in row.cells if cell.before is not None)
    return " ".join([row.row.label, *(one.text for one in row.cells), *states, *changed])


def sorted_rows(rows: Sequence[RowView], column: int, reverse: bool) -> list[RowView]:
    """Sort by typed value, with the commonest kind or unit first and the empty cells last."""
    if not column:
        return sorted(rows, key=lambda row: row.row.label.casefold(), reverse=reverse)

    def kind(row: RowView) -> tuple[str, str]:
        value = row.cells[column - 1].value
        return type(value.value).__name__, value.unit or ""

    def key(row: RowView) -> tuple[Decimal, str]:
        cell = row.cells[column - 1]
        words = cell.value.value if isinstance(cell.value.value, PartialDate) else cell.text
        return cell.figure or Decimal(0), words.casefold()

    filled = sorted(
        (row for row in rows if row.cells[column - 1].answers), key=key, reverse=reverse
    )
    kinds = Counter(map(kind, filled))
    filled.sort(key=lambda row: (-kinds[kind(row)], kind(row)))
    return [*filled, *(row for row in rows if not row.cells[column - 1].answers)]


def cell_details(cell: CellView) -> list[Entry | None]:
    """Return a cell's answers in full, with their support and what became of earlier ones."""
    status = CELL_STATUS[cell.status]
    helps = {"not_found": "`m` searches further. `F` finds a passage.", "disputed": "`v` rules."}
    answers = (
        fact_row(
            text(answer_of(same[0]), "bold"), PINNED.word if same[0].pinned else str(support(same))
        )
        for same in cell.answers
    )
    aside = ", ".join(dict.fromkeys(map(answer_of, cell.set_aside)))
    return [
        paragraph(join(status.both, hint(helps.get(cell.status, ""), MUTED), by=" · "))
        if cell.status != "found"
        else None,
        *answers,
        fact_row(CHANGED.both, f"was: {cell.before or 'not found'}")
        if cell.before is not None
        else None,
        fact_row(REJECTED.both, aside) if aside else None,
    ]
