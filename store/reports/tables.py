"""A report's tables, grids and timelines, each with its pictures."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...ontology.values import PartialDate, SectionRole
from ..views.report import SentenceView
from .pictures.columns import Row, column_charts
from .pictures.timeline import draw_timeline
from .sentences import SentenceSetter
from .wording import Wording
from .writers.manuscript import Block, Picture, Spans, Table, Text


def table_blocks(
    rows: Sequence[Row], role: SectionRole, setter: SentenceSetter, say: Wording
) -> Iterator[Block]:
    """Yield a table with its charts, or after its timeline if it lists events by date."""
    table = _table(rows, role, setter, say)
    charts = [] if role == "timeline" else list(column_charts(rows, typed=role == "grid"))
    dates = [row[0].text if row[0] else "" for row in rows[1:]]
    in_order = all(PartialDate.parse(one) == one for one in dates) and dates == sorted(dates)
    svg = draw_timeline(dates) if in_order and role != "grid" and not charts else None
    if svg is None:
        yield from (table, *charts)
        return
    yield Picture(svg, say("to_scale"))
    numbers = ("#", *map(str, range(1, len(rows))))
    yield Table(tuple(((Text(n),), *row) for n, row in zip(numbers, table.rows, strict=True)))


def _own(cell: SentenceView) -> SentenceView:
    """Return a cell without the marks that its row bears for it."""
    workings = tuple(one for one in cell.workings if one.operation != "date")
    return replace(cell, contested=False, workings=workings)


def _table(rows: Sequence[Row], role: SectionRole, setter: SentenceSetter, say: Wording) -> Table:
    """Return a table in which each row cites once. In a grid, each cell cites for itself."""

    def cells(row: Row) -> tuple[Spans, ...]:
        return tuple(setter.sentence(one) if one else () for one in row)

    def citing_once(row: Row) -> tuple[Spans, ...]:
        marked = [(Text(one.text), *setter.marked([_own(one)])) if one else () for one in row]
        citations = dict.fromkeys(citation for one in row if one for citation in one.citations)
        return *marked, (*setter.cited(list(citations))[1:], *setter.of_row([*filter(None, row)]))

    citing = (sum(bool(one and one.citations) for one in row) for row in rows)
    if role == "grid" or max(citing) <= 1:
        return Table(tuple(map(cells, rows)))
    head = *cells(rows[0]), (Text(say("source_column")),)
    return Table((head, *map(citing_once, rows[1:])))
