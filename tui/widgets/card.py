"""A pane that describes one thing."""

from collections.abc import Callable
from dataclasses import dataclass

from textual.content import Content
from textual.geometry import Size

from .pane import Pane
from .text import BLANK, MUTED, Part, join, labelled_values, wrap, wrap_parts


@dataclass(frozen=True)
class Entry:
    """A part of a card: its plain text, and a function that lays it out at a width."""

    words: str
    draw: Callable[[int], list[Content]]


GAP = Entry("", lambda _: [BLANK])


def paragraph(content: Part, lead: Part = None, hang: Part = None) -> Entry:
    """Return wrapped text as an entry."""
    return Entry(join(content).plain, lambda width: wrap(content, width, lead, hang))


def fact_row(*parts: Part, lead: Part = None) -> Entry:
    """Return short facts on one line as an entry. Unstyled ones are muted."""
    return Entry(join(*parts).plain, lambda width: wrap_parts(parts, width, lead, MUTED))


def table(*pairs: tuple[str, Part]) -> Entry:
    """Return labelled values as an entry."""
    words = "\n".join(f"{label}: {join(value).plain}" for label, value in pairs if value)
    return Entry(words, lambda width: labelled_values(pairs, width))


class Card(Pane[Entry]):
    """Entries one below the other."""

    _subject: object = None

    def describe(self, subject: object, *entries: Entry | None) -> None:
        """Show the entries that are not empty. The scroll position resets on a new `subject`."""
        if subject != self._subject:
            self._subject, self.top = subject, (0, 0)
        self.show([one for one in entries if one and (one.words or one is GAP)])

    def draw(self, item: Entry, width: int) -> list[Content]:
        """Let the entry lay itself out."""
        return item.draw(width)

    def text_of(self, item: Entry) -> str:
        """Return the entry's plain text."""
        return item.words


class StaticCard(Card, can_focus=False):
    """A card that cannot be focused, and is as high as its text, up to its `max-height`."""

    def describe(self, subject: object, *entries: Entry | None) -> None:
        """Show the entries, and fit the height to them."""
        super().describe(subject, *entries)
        if self.styles.is_auto_height:
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """Count the lines."""
        return max(1, sum(len(one.draw(max(4, width - 2))) for one in self.items))
