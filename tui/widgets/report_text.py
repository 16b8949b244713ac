"""The report's text, with a cursor that goes from sentence to sentence or citation to citation."""

from collections.abc import Callable, Iterator, Sequence

from textual import events
from textual.content import Content
from textual.style import Style

from ...store.reports.wording import SIGNS, Mark, marks
from .canvas import Row
from .pane import Pane
from .passage import citation
from .report_layout import OutlineItem, Stop, TextBlock, tag
from .rows import Moved, Rows
from .text import MUTED, WARN, first_lines, join, text, wrap
from .virtual_list import Place

_CAUTIONS: dict[Mark, str] = {
    "single_source": f"{SIGNS['single_source']} one source",
    "contested": f"{SIGNS['contested']} open conflict",
    "inference": f"{SIGNS['inference']} inference",
    "own": f"{SIGNS['own']} your own words",
    "flagged": f"{SIGNS['flagged']} flagged",
}


class Outline(Rows[OutlineItem]):
    """The titles of the sections."""

    def key_of(self, item: OutlineItem) -> str:
        """Return the heading's key."""
        return item.key

    def text_of(self, item: OutlineItem) -> str:
        """Return the title."""
        return item.title

    def draw(self, item: OutlineItem, width: int) -> list[Content]:
        """Draw the title, and say if the section is out of date."""
        stale = text(" (out of date)", WARN) if item.section and item.section.stale else ""
        return first_lines(wrap(text(item.title) + stale, width, text("· ", MUTED)), 3, width)


class ReportText(Rows[TextBlock]):
    """The cursor is on a block, and within that on one of its stops."""

    _at = 0
    _to_top = False

    @property
    def stop(self) -> Stop | None:
        """The stop under the cursor."""
        block = self.current
        return block.stops[min(self._at, len(block.stops) - 1)] if block else None

    def key_of(self, item: TextBlock) -> str:
        """Return the block's position in its section."""
        return item.key

    def text_of(self, item: TextBlock) -> str:
        """Return the text of the block's sentences."""
        return " ".join(dict.fromkeys(stop.words for stop in item.stops))

    def draw(self, item: TextBlock, width: int) -> list[Content]:
        """Let the block lay itself out."""
        return item.draw(width)

    def position(self) -> str:
        """Explain the sentence's marks, and number the citation under the cursor."""
        cited = [place for place, stop in self._stops() if stop.quote and stop.sentences]
        here = (self.cursor, self._at)
        cautions = (_CAUTIONS[one] for one in marks(self.stop.sentences if self.stop else ()))
        number = [f"citation {cited.index(here) + 1}/{len(cited)}"] if here in cited else []
        sentences = self.stop.sentences if self.stop else ()
        signed = ["✓ signed off"] if sentences and all(one.signed_off for one in sentences) else []
        return " · ".join([*cautions, *signed, *number])

    def copy_text(self) -> str:
        """Return the sentence with the quote under the cursor."""
        stop = self.stop
        return join(
            stop and stop.words, stop and stop.quote and citation(stop.quote), by="\n"
        ).plain

    def address(self) -> str | None:
        """Return the URL of the cited source."""
        return self.stop and self.stop.quote and self.stop.quote.url

    def _stops(self) -> Iterator[tuple[Place, Stop]]:
        for index, block in enumerate(self.items):
            yield from (((index, at), stop) for at, stop in enumerate(block.stops))

    def show(self, items: Sequence[TextBlock]) -> None:
        """Replace the text. The cursor stays on its sentence if that is still there."""
        before, heading = self.stop, self.current and self.current.heading
        super().show(items)
        same = [
            place
            for place, stop in self._stops()
            if before
            and (stop.words, stop.quote) == (before.words, before.quote)
            and self.items[place[0]].heading == heading
        ]
        if same and (self.cursor, self._at) not in same:
            self.go(same[0])
        elif self.current and self._at >= len(self.current.stops):
            self.go((self.cursor, 0))

    def go(self, place: Place, *, to_top: bool = False) -> None:
        """Put the cursor on a stop."""
        self._at, self._to_top = place[1], to_top
        super().move_to(place[0])
        self.post_message(Moved(self))
        self.refresh_bindings()

    def move_to(self, index: int) -> None:
        """Put the cursor on a block's first stop."""
        self.go((index, 0))

    def find(self, fits: Callable[[TextBlock, Stop], object], *, to_top: bool = False) -> bool:
        """Go to the first matching stop, and return whether there is one."""
        place = next((p for p, stop in self._stops() if fits(self.items[p[0]], stop)), None)
        if place:
            self.go(place, to_top=to_top)
        return place is not None

    def _move_to_next(self, by: int, fits: Callable[[Place, Stop], object]) -> None:
        here = (self.cursor, self._at)
        places = [place for place, stop in self._stops() if fits(place, stop)]
        ahead = [one for one in places if (one > here if by > 0 else one < here)]
        if ahead:
            self.go(ahead[0 if by > 0 else -1])

    def action_step(self, by: int) -> None:
        """Move by a sentence, or scroll through one that is taller than the pane."""
        own = self._own_lines()
        below = own and own[-1] > self.offset_place(self.top, self.inner_size.height - 1)
        if len(own) > self.inner_size.height and (below if by > 0 else own[0] < self.top):
            self.scroll_lines(by * (self.inner_size.height // 2))
        else:
            self._move_to_next(by, lambda place, stop: place[1] == stop.first)

    def next_citation(self, by: int) -> None:
        """Move to the next citation, or the one before."""
        self._move_to_next(by, lambda _, stop: stop.quote)

    def _own_lines(self) -> list[Place]:
        """Return the lines of the sentence under the cursor."""
        words = self.stop and tag("words", self.stop.first)
        lines = enumerate(self.lines(self.cursor)) if words else ()
        return [(self.cursor, n) for n, line in lines if any(s.style == words for s in line.spans)]

    def scroll_to_target(self) -> None:
        """Scroll the sentence into view, with some context."""
        own = self._own_lines() or [(self.cursor, 0)]
        if self._to_top:
            self.top, self._to_top = (self.cursor, 0), False
        self.reveal(
            self.offset_place(own[0], -2 * bool(self._at or own[0][1])),
            self.offset_place(own[-1], 2),
        )

    def decorate(self, index: int, row: Row) -> None:
        """Highlight the sentence and the citation under the cursor."""
        Pane[TextBlock].decorate(self, index, row)
        if index != self.cursor or not self.stop:
            return
        beneath = self.get_visual_style("rows--cursor", partial=True).background_style
        styles: dict[object, Style | str] = {
            tag("words", self.stop.first): beneath,
            tag("label", self.stop.label): "bold reverse",
        }
        for span in [span for span in row.line.spans if span.style in styles]:
            row.line = row.line.stylize(styles[span.style], span.start, span.end)
            row.margin = self.bar

    def select_at(self, index: int, event: events.Click) -> None:
        """Go to the sentence or the citation that was clicked."""
        self.go((index, event.style.meta.get("stop", 0)))
