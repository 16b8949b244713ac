"""The dialog in which the user changes the outline of a plan under review."""

from collections.abc import Callable

from textual.binding import Binding

from .forms import TextDialog

_ABOUT = (
    "# starts a section, ## a sub-section and - a query. Other lines are a section's purpose. "
    "In brackets: table, timeline or analysis, and the words."
)


class OutlineDialog(TextDialog):
    """Edits the outline as text. Enter starts a new line."""

    BINDINGS = [
        Binding("enter", "new_line", show=False, priority=True),
        Binding("ctrl+s", "submit", "save", priority=True),
    ]

    def __init__(self, outline: str, submit: Callable[[str], object]) -> None:
        super().__init__("Outline", submit, value=outline, about=_ABOUT)

    def on_mount(self) -> None:
        """Start at the top."""
        self.call_after_refresh(self._area.move_cursor, (0, 0))

    def action_new_line(self) -> None:
        """Break the line."""
        self._area.insert("\n")
