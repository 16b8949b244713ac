"""Finds the columns of a table that are worth a chart."""

from collections.abc import Iterator, Sequence

from ...figures.figures import read_figures
from ...views.report import SentenceView
from ..writers.manuscript import Picture
from .charts import Point, draw_chart

Row = Sequence[SentenceView | None]
_MOST_ROWS = 20  # A longer chart would not fit on a page.


def column_charts(rows: Sequence[Row]) -> Iterator[Picture]:
    """Yield a chart for each column whose cited cells are all bare figures in one unit."""
    head, *body = rows
    for column, title in enumerate(head):
        cited = [(row[0], one) for row in body if (one := row[column]) and one.citations]
        points = [_point(name, cell) for name, cell in cited]
        alike = all(points) and len({one[0] for one in points if one}) == 1
        if column and title and alike and len(points) <= _MOST_ROWS:
            svg = draw_chart([one[1] for one in points if one])
            if svg is not None:
                yield Picture(svg, title.text)


def _point(name: SentenceView | None, cell: SentenceView) -> tuple[str, Point] | None:
    """Return a cell's unit and value. Any other word, such as "loss", could change its meaning."""
    figures = read_figures(cell.text)
    if name is None or cell.flagged or len(figures) != 1:
        return None
    [figure] = figures
    is_year = len(cell.text) == 4 and cell.text.isdecimal()
    if is_year or figure.form == "ordinal" or (figure.start, figure.end) != (0, len(cell.text)):
        return None
    return figure.unit or "", Point(name.text, float(figure.value * figure.factor), cell.text)
