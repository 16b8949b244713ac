"""The keys, gathered from the bindings of what is on the screen."""

from collections.abc import Iterator
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen

from ..tabs.base import Tab
from ..widgets.card import GAP, Card, Entry, paragraph
from ..widgets.owner import app_of
from ..widgets.signs import Sign
from ..widgets.text import KEY, PRIMARY, join, text
from .dialogs import Sheet

_KEYS = 16  # Cells for the keys of one line.


class Help(Sheet):
    """Lists the bindings of each class that has a `KEYS_TITLE`, and the signs of its `LEGEND`."""

    BINDINGS = [Binding("question_mark,f1", "dismiss", show=False)]

    def __init__(self, about: Screen[Any]) -> None:
        super().__init__()
        self._about = about

    def content(self) -> ComposeResult:
        """List the keys, those of the inner parts first."""
        card = Card("Keys")
        card.describe(None, *self._entries())
        yield card

    def _entries(self) -> Iterator[Entry]:
        def shown(node: DOMNode) -> bool:
            return all(one.display for one in node.ancestors_with_self if isinstance(one, Tab))

        nodes = [*filter(shown, self._about.walk_children(DOMNode)), self._about, app_of(self)]
        classes = dict.fromkeys(kind for node in nodes for kind in type(node).__mro__)
        titled = [vars(kind) for kind in classes if "KEYS_TITLE" in vars(kind)]
        general = ("Between panes", "In every pane", "Everywhere")
        for declared in sorted(titled, key=lambda one: one["KEYS_TITLE"] in general):
            yield paragraph(text(declared["KEYS_TITLE"], f"bold {PRIMARY}"))
            bindings: list[Binding] = declared["BINDINGS"]
            for binding in bindings:
                if words := binding.tooltip or binding.description:
                    keys = (
                        app_of(self).get_key_display(one)
                        for one in Binding.make_bindings([binding])
                    )
                    label = join(*keys, by=" ", style=KEY).truncate(_KEYS, pad=True) + "  "
                    yield paragraph(words[0].upper() + words[1:], label)
            legend: list[Sign] = declared.get("LEGEND", [])
            for sign in legend:
                yield paragraph(sign.name, sign.glyph.truncate(_KEYS + 2, pad=True))
            yield GAP
