"""Finds the columns of a table that are worth a chart."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from ...figures.figures import read_figures
from ...views.report import SentenceView
from ..writers.manuscript import Picture
from .charts import Point, draw_chart

Row = Sequence[SentenceView | None]
_MOST_ROWS = 20  # A longer chart would not fit on a page.


def column_charts(rows: Sequence[Row], *, typed: bool) -> Iterator[Picture]:
    """Yield a chart for each column whose cited cells are all figures in one unit.

    With `typed`, as in a grid, a cell stands for the value of its statements, and a disputed one
    is left out.
    """
    head, *body = rows
    for column, title in enumerate(head[1:], 1):
        cited = [
            (row[0].text, one) for row in body if row[0] and (one := row[column]) and one.citations
        ]
        cited = [(name, cell) for name, cell in cited if not (typed and cell.contested)]
        read = [
            (figure[1], Point(name, float(figure[0]), cell.text))
            for name, cell in cited
            if (figure := _typed(cell) if typed and cell.author == "agent" else _bare(cell))
        ]
        alike = len(read) == len(cited) <= _MOST_ROWS and len({unit for unit, _ in read}) == 1
        svg = draw_chart([point for _, point in read]) if alike else None
        if title and svg is not None:
            yield Picture(svg, title.text)


def _typed(cell: SentenceView) -> tuple[Decimal, str | None] | None:
    figures = {(one.structure.value, one.structure.unit) for one in cell.statements}
    value, unit = figures.pop() if len(figures) == 1 else (None, None)
    return (value, unit) if isinstance(value, Decimal) else None


def _bare(cell: SentenceView) -> tuple[Decimal, str | None] | None:
    """Read a cell that is one figure. Any other word, such as "loss", could change its meaning."""
    figures = read_figures(cell.text)
    if cell.flagged or len(figures) != 1:
        return None
    [figure] = figures
    is_year = len(cell.text) == 4 and cell.text.isdecimal()
    if is_year or figure.form == "ordinal" or (figure.start, figure.end) != (0, len(cell.text)):
        return None
    return figure.value * figure.factor, figure.unit
