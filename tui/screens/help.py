"""The help screen, built from the key bindings of the visible widgets."""

from collections.abc import Iterator
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen

from ..dialogs.base import FullScreenDialog
from ..tabs.base import TabView
from ..widgets.badges import Badge
from ..widgets.card import GAP, Card, Entry, paragraph
from ..widgets.text import KEY, PRIMARY, join, text
from ..widgets.typed_app import app_of

_KEYS = 16  # The width of the key column.


class Help(FullScreenDialog):
    """Lists the bindings and `LEGEND` badges of each class that has a `KEYS_TITLE`."""

    BINDINGS = [Binding("question_mark,f1", "dismiss", show=False)]

    def __init__(self, about: Screen[Any]) -> None:
        super().__init__()
        self._about = about

    def content(self) -> ComposeResult:
        """List the keys, the most specific first."""
        card = Card("Keys")
        card.describe(None, *self._entries())
        yield card

    def _entries(self) -> Iterator[Entry]:
        def shown(node: DOMNode) -> bool:
            return all(one.display for one in node.ancestors_with_self if isinstance(one, TabView))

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
            legend: list[Badge] = declared.get("LEGEND", [])
            for badge in legend:
                yield paragraph(badge.name, badge.glyph.truncate(_KEYS + 2, pad=True))
            yield GAP
