"""A quote, highlighted inside the stored text of its source."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from textual.binding import Binding
from textual.content import Content

from ...ontology.layout import Layout, Table, read_layout
from ...ontology.records import Document
from ...store import GraphManager
from ...store.tables.grid import grid_of
from ...store.views.records import Quote
from .canvas import Row
from .pane import Pane
from .source_table import TableRows
from .text import ACCENT, BLANK, MUTED, PROSE_WIDTH, join, site, text, wrap

# A very long line is taken in pieces, so that only the piece in view has to be wrapped.
_PIECE = re.compile(r"[^\n]{1,3000}$|[^\n]{1,3000} |[^\n]{1,3000}", re.MULTILINE)
_QUOTED = "bold $foreground on $accent 22%"

Span = tuple[int, int]


def byline(quote: Quote) -> str:
    """Return who published a quote, and when."""
    return f"{quote.publisher or site(quote.url)} · {quote.published or 'undated'}"


def _place(quote: Quote) -> str:
    page = quote.page and f"page {quote.page}"
    return ", ".join(one for one in (page, quote.place, quote.ocr and "OCR") if one)


def citation(quote: Quote) -> str:
    """Return a quote with all that is needed to cite it."""
    details = (quote.title, quote.publisher, quote.published, _place(quote), quote.url)
    return f"“{quote.cell or quote.text}” ({', '.join(one for one in details if one)})"


class Passage(Pane[Span]):
    """Shows one of several quotes at a time."""

    BINDINGS = [
        Binding("n", "cycle(1)", "next quote", tooltip="Show the next quote"),
        Binding("N", "cycle(-1)", "Show the previous quote", show=False),
    ]

    def __init__(self, graph: GraphManager, empty: str = "", *, id: str | None = None) -> None:
        super().__init__("Source", empty, id=id)
        self._graph = graph
        self._quotes: Sequence[Quote] = ()
        self._text = ""
        self._layout = Layout()
        self._tables: dict[tuple[Table, int], TableRows] = {}
        self.quote: Quote | None = None

    def show_quotes(self, quotes: Sequence[Quote]) -> None:
        """Show the first quote, or keep the current one if the first has not changed."""
        # A cell's headers and unit are shown with the cell.
        headers = {(one.document, *span) for one in quotes for span in one.headers}
        quotes = [one for one in quotes if (one.document, one.start, one.end) not in headers]
        before, self._quotes = self._quotes, quotes
        renewed = before and quotes and before[0].id == quotes[0].id
        same = (one for one in quotes if renewed and self.quote and one.id == self.quote.id)
        self._show_quote(next(same, quotes[0] if quotes else None))

    def _show_quote(self, quote: Quote | None) -> None:
        before, self.quote = self.quote, quote
        if quote is None:
            self.set_title("Source")
            self.border_subtitle = ""
            self.show(())
            return
        number = f"quote {self._quotes.index(quote) + 1}/{len(self._quotes)}"
        self.border_subtitle = join(
            "a copy" if quote.copied else None,
            "only a search snippet" if quote.snippet else None,
            _place(quote),
            number if len(self._quotes) > 1 else None,
        )
        if before and before.id == quote.id:
            return
        self.filter_text = ""
        self.set_title(join(byline(quote), quote.title).plain)
        if not before or before.document != quote.document:
            document = self._graph.require(quote.document, Document)
            self._text, self._layout = document.text, read_layout(document.layout)
            self.all_items = [piece.span() for piece in _PIECE.finditer(self._text)]
        self._tables.clear()
        self.show(self.all_items)
        self.repaint(scroll=True)
        self.refresh_bindings()

    def text_of(self, item: Span) -> str:
        """Return a paragraph."""
        return self._text[item[0] : item[1]]

    def draw(self, item: Span, width: int) -> list[Content]:
        """Wrap a paragraph, and highlight its part of the quote."""
        start, end = item
        quoted = (self.quote.start, self.quote.end) if self.quote else (0, 0)
        parted = self._text.startswith("\n\n", end) or bool(self.filter_text)
        if table := self._layout.table_at(start):
            if start and self._text[start - 1] != "\n":
                return [BLANK]  # The rest of a long row, which is drawn whole at its start.
            if (table, width) not in self._tables:
                at = quoted[0] if quoted[1] else -1
                self._tables[table, width] = TableRows(grid_of(self._text, table), width, at)
            return [*self._tables[table, width].draw(start, _QUOTED), *[BLANK] * parted]
        first, last = (min(end, max(start, one)) for one in quoted)
        around = MUTED if quoted[1] else ""
        content = join(
            text(self._text[start:first], around),
            text(self._text[first:last], _QUOTED),
            text(self._text[last:end], around),
            by="",
        )
        return [*wrap(content, min(width, PROSE_WIDTH)), *([BLANK] if parted else [])]

    def decorate(self, index: int, row: Row) -> None:
        """Put a bar beside the quote's lines."""
        super().decorate(index, row)
        if _holds_quote(row.line):
            row.margin = ("┃", ACCENT)

    def scroll_to_target(self) -> None:
        """Scroll so that the quote is a little below the top."""
        start = self.quote.start if self.quote else 0
        index = min(bisect_right(self.items, start, key=lambda one: one[1]), len(self.items) - 1)
        line = next((n for n, one in enumerate(self.lines(index)) if _holds_quote(one)), 0)
        self.top = self.offset_place((index, line), -(self.inner_size.height // 4))

    def copy_text(self) -> str:
        """Return the quote with its source, or else the whole text."""
        return citation(self.quote) if self.quote and self.quote.text else super().copy_text()

    def address(self) -> str | None:
        """Return the URL of the quote's source."""
        return self.quote.url if self.quote else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enable the next quote only when there are several."""
        return len(self._quotes) > 1 if action == "cycle" else super().check_action(action, ())

    def action_cycle(self, by: int) -> None:
        """Show the next quote, or the one before."""
        if self.quote:
            self._show_quote(
                self._quotes[(self._quotes.index(self.quote) + by) % len(self._quotes)]
            )


def _holds_quote(line: Content) -> bool:
    return any(span.style == _QUOTED and span.end > span.start for span in line.spans)
