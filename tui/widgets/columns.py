"""Panes side by side, or one at a time on a narrow screen."""

from collections.abc import Sequence

from textual import events
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widget import Widget


class Columns(Horizontal):
    """Each child is a column. When narrow or zoomed, only the focused one is shown.

    Attributes:
        panes: The widgets that Tab cycles through. `main` is the index of the first one focused.
    """

    BLANK = True
    KEYS_TITLE = "Between panes"
    BINDINGS = [
        Binding("tab,l,right", "pane(1)", "pane", tooltip="Next pane"),
        Binding("shift+tab,h,left", "pane(-1)", "Previous pane", show=False),
        Binding("plus", "zoom", "Zoom in on this pane, or out", show=False),
        Binding("escape", "back", "Zoom out, or go back to the main pane", show=False),
    ]

    def __init__(self, *children: Widget, panes: Sequence[Widget], main: int = 0) -> None:
        super().__init__(*children)
        self.panes = panes
        self._main = main
        self.current = panes[main]

    def on_mount(self) -> None:
        """Start at the main pane."""
        self._set_current(self.current)

    def go(self, pane: Widget | None = None) -> None:
        """Show and focus a pane, or the one that had the focus last."""
        self._set_current(pane or self.current)
        self.screen.set_focus(self.current, scroll_visible=False)

    def _set_current(self, pane: Widget) -> None:
        self.current = pane
        # Restyling is slow, and the class has no effect while all columns are visible.
        single = self.has_class("-zoomed") or not self.screen.has_class("-wide")
        for column in self.children:
            column.set_class(column in pane.ancestors_with_self, "-current", update=single)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        """Make a pane that was clicked the current one."""
        column = next(one for one in self.children if one in event.widget.ancestors_with_self)
        beside = (one for one in self.panes if column in one.ancestors_with_self)
        if self.screen.focused is event.widget:
            self._set_current(event.widget if event.widget in self.panes else next(beside))

    def action_pane(self, by: int) -> None:
        """Go to the next pane or the previous one."""
        self.go(self.panes[(self._at() + by) % len(self.panes)])

    def action_zoom(self) -> None:
        """Show only this pane, or all again."""
        self.toggle_class("-zoomed")

    def action_back(self) -> None:
        """Step back towards the main pane."""
        if self.has_class("-zoomed"):
            self.remove_class("-zoomed")
        elif self._at() != self._main:
            self.action_pane(-1 if self._at() > self._main else 1)

    def _at(self) -> int:
        return self.panes.index(self.current)
