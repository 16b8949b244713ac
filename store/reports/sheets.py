"""A research's grids and timelines as spreadsheets, with each entry's source and quote."""

from collections.abc import Iterable, Iterator

from ...ontology.errors import UsageError
from ...ontology.records import Source
from ...ontology.text import one_line
from ..manager import GraphManager
from ..spreadsheets import Sheet, Value, to_csv, to_xlsx
from ..views.grids import CellView, GridView, grid_views
from ..views.records import StatementView
from ..views.timelines import TimelineView, timeline_views
from .file_names import source_file_names

_PARTS = ("value", "unit", "source", "quote")
_WITHOUT_ANSWER = {"not_found": "not found", "pending": "not searched"}


def csv_of(graph: GraphManager) -> str:
    """Return the tables one below the other, with an empty line between them."""
    return "\r\n".join(map(to_csv, _sheets(graph, summaries=False).values()))


def xlsx_of(graph: GraphManager) -> bytes:
    """Return a workbook in which each grid stands once alone, and once with its evidence."""
    return to_xlsx(_sheets(graph, summaries=True))


def _sheets(graph: GraphManager, *, summaries: bool) -> dict[str, Sheet]:
    sheets: dict[str, Sheet] = {}
    for number, grid in enumerate(grid_views(graph), 1):
        suffix = f" {number}" if number > 1 else ""
        if summaries:
            head = [_corner(grid), *(column.text for column in grid.columns)]
            body = ([one.row.label, *map(_answer, one.cells)] for one in grid.rows)
            sheets[f"Grid{suffix}"] = [head, *body]
        sheets[f"Evidence{suffix}"] = list(_with_evidence(graph, grid))
    for number, timeline in enumerate(timeline_views(graph), 1):
        sheets["Timeline" + (f" {number}" if number > 1 else "")] = list(_events(graph, timeline))
    if not sheets:
        raise UsageError(
            "This research has no grid or timeline for a spreadsheet. `compare` and `timeline` "
            "make them, and `sparql --format csv` exports anything else."
        )
    return sheets


def _corner(grid: GridView) -> str:
    return "Document" if grid.grid.each_document else "Name"


def _answer(cell: CellView) -> str:
    return f"disputed: {cell.text}" if cell.disputed else cell.text or _WITHOUT_ANSWER[cell.status]


def _with_evidence(graph: GraphManager, grid: GridView) -> Iterator[list[Value]]:
    names = ((one.text, *(f"{one.text} ({part})" for part in _PARTS)) for one in grid.columns)
    yield [_corner(grid), *(name for each in names for name in each)]
    for row in grid.rows:
        line: list[Value] = [row.row.label]
        for cell in row.cells:
            typed = cell.value.value if cell.value.value != cell.text else None
            line += [_answer(cell), typed, cell.value.unit, *_evidence(graph, cell.leading)]
        yield line


def _events(graph: GraphManager, timeline: TimelineView) -> Iterator[list[Value]]:
    yield ["Date", "Event", "Dated by", "Date disputed", "Source", "Quote"]
    for one in timeline.events:
        evidence = _evidence(graph, [account.statement for account in one.accounts])
        yield [one.date, one.text, one.dating.date_text, one.conflict and "yes", *evidence]


def _evidence(graph: GraphManager, statements: Iterable[StatementView]) -> tuple[str, str]:
    """Return the sources and the quotes, each statement's on a line."""
    sources: list[str] = []
    quotes: list[str] = []
    for statement in statements:
        last = statement.said[-1]
        public = graph.require(last.source, Source).public_url
        address = public or source_file_names(graph).get(last.source, last.url)
        parts = (last.title, last.publisher, last.published, last.locator, address)
        sources.append(", ".join(dict.fromkeys(filter(None, parts))))
        quotes.append(" […] ".join(one_line(quote.text) for quote in statement.said))
    return "\n".join(sources), "\n".join(quotes)
