"""A quote, highlighted inside the stored text of its source."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from textual.binding import Binding
from textual.content import Content

from ...ontology.records import Document
from ...store import GraphManager
from ...store.views.records import Quote
from .canvas import Row
from .pane import Pane
from .text import ACCENT, BLANK, MEASURE, MUTED, join, site, text, wrap

# A very long line is taken in pieces, so that only the piece in view has to be wrapped.
_PIECE = re.compile(r"[^\n]{1,3000}$|[^\n]{1,3000} |[^\n]{1,3000}", re.MULTILINE)
_QUOTED = "bold $foreground on $accent 22%"

Span = tuple[int, int]


def byline(quote: Quote) -> str:
    """Return who published a quote, and when."""
    return f"{quote.publisher or site(quote.url)} · {quote.published or 'undated'}"


def citation(quote: Quote) -> str:
    """Return a quote with all that is needed to cite it."""
    page = quote.page and f"page {quote.page}"
    details = (quote.title, quote.publisher, quote.published, page, quote.url)
    return f"“{quote.text}” ({', '.join(one for one in details if one)})"


class Passage(Pane[Span]):
    """Shows one of several quotes at a time."""

    BINDINGS = [
        Binding("n", "turn(1)", "next quote", tooltip="Show the next quote"),
        Binding("N", "turn(-1)", "Show the previous quote", show=False),
    ]

    def __init__(self, graph: GraphManager, empty: str = "", *, id: str | None = None) -> None:
        super().__init__("Source", empty, id=id)
        self._graph = graph
        self._quotes: Sequence[Quote] = ()
        self._text = ""
        self.quote: Quote | None = None

    def show_quotes(self, quotes: Sequence[Quote]) -> None:
        """Show the first of these quotes. If that is as before, the one turned to stays."""
        before, self._quotes = self._quotes, quotes
        renewed = before and quotes and before[0].id == quotes[0].id
        same = (one for one in quotes if renewed and self.quote and one.id == self.quote.id)
        self._turn_to(next(same, quotes[0] if quotes else None))

    def _turn_to(self, quote: Quote | None) -> None:
        before, self.quote = self.quote, quote
        if quote is None:
            self.entitle("Source")
            self.border_subtitle = ""
            self.show(())
            return
        number = f"quote {self._quotes.index(quote) + 1}/{len(self._quotes)}"
        self.border_subtitle = join(
            "a copy" if quote.copied else None,
            "only a search snippet" if quote.snippet else None,
            f"page {quote.page}" if quote.page else None,
            number if len(self._quotes) > 1 else None,
        )
        if before and before.id == quote.id:
            return
        self.words = ""
        self.entitle(join(byline(quote), quote.title).plain)
        if not before or before.document != quote.document:
            self._text = self._graph.require(quote.document, Document).text
            self.everything = [piece.span() for piece in _PIECE.finditer(self._text)]
        self.show(self.everything)
        self.repaint(seek=True)
        self.refresh_bindings()

    def text_of(self, item: Span) -> str:
        """Return a paragraph."""
        return self._text[item[0] : item[1]]

    def draw(self, item: Span, width: int) -> list[Content]:
        """Wrap a paragraph, with its part of the quote set off."""
        start, end = item
        quoted = (self.quote.start, self.quote.end) if self.quote else (0, 0)
        first, last = (min(end, max(start, one)) for one in quoted)
        around = MUTED if quoted[1] else ""
        content = join(
            text(self._text[start:first], around),
            text(self._text[first:last], _QUOTED),
            text(self._text[last:end], around),
            by="",
        )
        parted = self._text.startswith("\n\n", end) or bool(self.words)
        return [*wrap(content, min(width, MEASURE)), *([BLANK] if parted else [])]

    def dress(self, index: int, row: Row) -> None:
        """Put a bar beside the quote's lines."""
        super().dress(index, row)
        if _holds_quote(row.line):
            row.margin = ("┃", ACCENT)

    def seek(self) -> None:
        """Put the quote a little below the top."""
        start = self.quote.start if self.quote else 0
        index = min(bisect_right(self.items, start, key=lambda one: one[1]), len(self.items) - 1)
        line = next((n for n, one in enumerate(self.lines(index)) if _holds_quote(one)), 0)
        self.top = self.shifted((index, line), -(self.room.height // 4))

    def clipping(self) -> str:
        """Copy the quote with its source, or else the whole text."""
        return citation(self.quote) if self.quote and self.quote.text else super().clipping()

    def address(self) -> str | None:
        """Open the quote's source."""
        return self.quote.url if self.quote else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Offer other quotes only when there are some."""
        return len(self._quotes) > 1 if action == "turn" else super().check_action(action, ())

    def action_turn(self, by: int) -> None:
        """Show the next quote, or the one before."""
        if self.quote:
            self._turn_to(self._quotes[(self._quotes.index(self.quote) + by) % len(self._quotes)])


def _holds_quote(line: Content) -> bool:
    return any(span.style == _QUOTED and span.end > span.start for span in line.spans)
