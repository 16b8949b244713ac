"""A pane that describes one thing."""

from collections.abc import Callable
from dataclasses import dataclass

from textual.content import Content
from textual.geometry import Size

from .pane import Pane
from .text import BLANK, MUTED, Part, facts, join, series, wrap


@dataclass(frozen=True)
class Entry:
    """A piece of a card: its words, and how they are laid out at a width."""

    words: str
    draw: Callable[[int], list[Content]]


GAP = Entry("", lambda _: [BLANK])


def paragraph(content: Part, lead: Part = None, hang: Part = None) -> Entry:
    """Return wrapped text as an entry."""
    return Entry(join(content).plain, lambda width: wrap(content, width, lead, hang))


def particulars(*parts: Part, lead: Part = None) -> Entry:
    """Return short facts in a row as an entry. Plain ones are muted."""
    return Entry(join(*parts).plain, lambda width: series(parts, width, lead, MUTED))


def table(*pairs: tuple[str, Part]) -> Entry:
    """Return labelled values as an entry."""
    words = "\n".join(f"{label}: {join(value).plain}" for label, value in pairs if value)
    return Entry(words, lambda width: facts(pairs, width))


class Card(Pane[Entry]):
    """Entries one below the other."""

    _about: object = None

    def describe(self, about: object, *entries: Entry | None) -> None:
        """Show the entries that say something. The view stays while `about` is the same."""
        if about != self._about:
            self._about, self.top = about, (0, 0)
        self.show([one for one in entries if one and (one.words or one is GAP)])

    def draw(self, item: Entry, width: int) -> list[Content]:
        """Let the entry lay itself out."""
        return item.draw(width)

    def text_of(self, item: Entry) -> str:
        """Return the entry's words."""
        return item.words


class Note(Card, can_focus=False):
    """A card that takes no keys, and is as high as its text, up to its `max-height`."""

    def describe(self, about: object, *entries: Entry | None) -> None:
        """Show the entries, and fit the height to them."""
        super().describe(about, *entries)
        if self.styles.is_auto_height:
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """Count the lines."""
        return max(1, sum(len(one.draw(max(4, width - 2))) for one in self.items))
