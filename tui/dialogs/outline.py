"""The dialog in which the user changes the outline of a plan under review."""

from collections.abc import Callable

from textual.binding import Binding
from textual.widgets import TextArea

from .forms import TextDialog

_ABOUT = (
    "# starts a section, ## a sub-section and - a query. Other lines are a section's purpose. "
    "In brackets: table, timeline or analysis, and the words."
)


class OutlineDialog(TextDialog):
    """Edits the outline as text. Enter starts a new line."""

    DEFAULT_CSS = """
    OutlineDialog > .dialog { width: 110; height: 96%; }
    OutlineDialog > .dialog > TextArea { height: 1fr; max-height: 100%; }
    """
    BINDINGS = [
        Binding("enter", "new_line", show=False, priority=True),
        Binding("ctrl+s", "submit", "save", priority=True),
    ]

    def __init__(self, outline: str, submit: Callable[[str], object]) -> None:
        super().__init__("Outline", submit, about=_ABOUT)
        self._area.text = outline

    def on_mount(self) -> None:
        """Start at the top."""
        self.call_after_refresh(self._area.move_cursor, (0, 0))

    def action_new_line(self) -> None:
        """Break the line."""
        self.query_one(TextArea).insert("\n")
