"""The report's text, with a cursor that goes from sentence to sentence or citation to citation."""

from collections.abc import Callable, Iterator, Sequence

from textual import events
from textual.content import Content
from textual.style import Style

from ...store.reports.wording import SIGNS, Mark, marks
from .canvas import Row
from .flow import Place
from .pane import Pane
from .passage import citation
from .rows import Moved, Rows
from .text import MUTED, WARN, brief, join, text, wrap
from .typeset import Chapter, Piece, Stop, tag

_CAUTIONS: dict[Mark, str] = {
    "single_source": f"{SIGNS['single_source']} one source",
    "contested": f"{SIGNS['contested']} open conflict",
}


class Outline(Rows[Chapter]):
    """The titles of the sections."""

    def key_of(self, item: Chapter) -> str:
        """Go by the heading."""
        return item.key

    def text_of(self, item: Chapter) -> str:
        """Return the title."""
        return item.title

    def draw(self, item: Chapter, width: int) -> list[Content]:
        """Draw the title, and say if the section is out of date."""
        stale = text(" (out of date)", WARN) if item.section and item.section.stale else ""
        return brief(wrap(text(item.title) + stale, width, text("· ", MUTED)), 3, width)


class Prose(Rows[Piece]):
    """The cursor is on a piece, and within that on one of its stops."""

    _at = 0
    _to_top = False

    @property
    def stop(self) -> Stop | None:
        """The stop under the cursor."""
        piece = self.current
        return piece.stops[min(self._at, len(piece.stops) - 1)] if piece else None

    def key_of(self, item: Piece) -> str:
        """Go by the place in its section."""
        return item.key

    def text_of(self, item: Piece) -> str:
        """Return the words of its sentences."""
        return " ".join(dict.fromkeys(stop.words for stop in item.stops))

    def draw(self, item: Piece, width: int) -> list[Content]:
        """Let the piece lay itself out."""
        return item.draw(width)

    def position(self) -> str:
        """Say what the sentence's marks mean, and which citation the cursor is on."""
        cited = [place for place, stop in self._stops() if stop.quote and stop.sentences]
        here = (self.cursor, self._at)
        cautions = (_CAUTIONS[one] for one in marks(self.stop.sentences if self.stop else ()))
        number = [f"citation {cited.index(here) + 1}/{len(cited)}"] if here in cited else []
        return " · ".join([*cautions, *number])

    def clipping(self) -> str:
        """Copy the sentence with the quote that it cites here."""
        stop = self.stop
        return join(
            stop and stop.words, stop and stop.quote and citation(stop.quote), by="\n"
        ).plain

    def address(self) -> str | None:
        """Open the cited source."""
        return self.stop and self.stop.quote and self.stop.quote.url

    def _stops(self) -> Iterator[tuple[Place, Stop]]:
        for index, piece in enumerate(self.items):
            yield from (((index, at), stop) for at, stop in enumerate(piece.stops))

    def show(self, items: Sequence[Piece]) -> None:
        """Replace the text. The cursor stays on its sentence if that is still there."""
        before, chapter = self.stop, self.current and self.current.chapter
        super().show(items)
        same = [
            place
            for place, stop in self._stops()
            if before
            and (stop.words, stop.quote) == (before.words, before.quote)
            and self.items[place[0]].chapter == chapter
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
        """Put the cursor on a piece's first stop."""
        self.go((index, 0))

    def find(self, fits: Callable[[Piece, Stop], object], *, to_top: bool = False) -> bool:
        """Go to the first stop that fits, if there is one."""
        place = next((p for p, stop in self._stops() if fits(self.items[p[0]], stop)), None)
        if place:
            self.go(place, to_top=to_top)
        return place is not None

    def _onward(self, by: int, fits: Callable[[Place, Stop], object]) -> None:
        here = (self.cursor, self._at)
        places = [place for place, stop in self._stops() if fits(place, stop)]
        ahead = [one for one in places if (one > here if by > 0 else one < here)]
        if ahead:
            self.go(ahead[0 if by > 0 else -1])

    def action_step(self, by: int) -> None:
        """Move by a sentence, or through one that is higher than the pane."""
        own = self._own_lines()
        below = own and own[-1] > self.shifted(self.top, self.room.height - 1)
        if len(own) > self.room.height and (below if by > 0 else own[0] < self.top):
            self.scroll_lines(by * (self.room.height // 2))
        else:
            self._onward(by, lambda place, stop: place[1] == stop.first)

    def next_citation(self, by: int) -> None:
        """Move to the next citation, or the one before."""
        self._onward(by, lambda _, stop: stop.quote)

    def _own_lines(self) -> list[Place]:
        """Return the lines that the cursor's sentence stands on."""
        words = self.stop and tag("words", self.stop.first)
        lines = enumerate(self.lines(self.cursor)) if words else ()
        return [(self.cursor, n) for n, line in lines if any(s.style == words for s in line.spans)]

    def seek(self) -> None:
        """Bring the sentence into view, with some of what is around it."""
        own = self._own_lines() or [(self.cursor, 0)]
        if self._to_top:
            self.top, self._to_top = (self.cursor, 0), False
        self.reveal(
            self.shifted(own[0], -2 * bool(self._at or own[0][1])), self.shifted(own[-1], 2)
        )

    def dress(self, index: int, row: Row) -> None:
        """Set off the cursor's sentence, and its citation within that."""
        Pane[Piece].dress(self, index, row)
        if index != self.cursor or not self.stop:
            return
        beneath = self.get_visual_style("rows--cursor", partial=True).background_style
        looks: dict[object, Style | str] = {
            tag("words", self.stop.first): beneath,
            tag("label", self.stop.label): "bold reverse",
        }
        for span in [span for span in row.line.spans if span.style in looks]:
            row.line = row.line.stylize(looks[span.style], span.start, span.end)
            row.margin = self.bar

    def select_at(self, index: int, event: events.Click) -> None:
        """Go to the sentence or the citation that was clicked."""
        self.go((index, event.style.meta.get("stop", 0)))
