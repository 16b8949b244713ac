"""The input in which a pane's filter is typed."""

from collections.abc import Callable

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from .text import KEY, text


class Filter(ModalScreen[None]):
    """An input at the bottom of the screen that filters a pane as the user types."""

    BINDINGS = [Binding("escape", "cancel", "clear")]

    def __init__(self, words: str, apply: Callable[[str], None]) -> None:
        super().__init__()
        self._words, self._apply = words, apply

    def compose(self) -> ComposeResult:
        """Lay out the line."""
        with Horizontal():
            yield Static(text("/", KEY))
            yield Input(self._words, "words to look for; enter keeps, esc clears", compact=True)

    @on(Input.Changed)
    def _typed(self, event: Input.Changed) -> None:
        self._apply(event.value)

    @on(Input.Submitted)
    def _submitted(self) -> None:
        self.dismiss()

    def action_cancel(self) -> None:
        """Clear the filter."""
        self._apply("")
        self.dismiss()
