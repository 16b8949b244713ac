"""Dialogs for more than one line of input: a wrapped sentence, and a small form."""

from collections.abc import Callable, Mapping

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Input, Static, TextArea

from ..widgets.choice import Choice
from ..widgets.text import text
from .base import InputDialog


class TextDialog(InputDialog):
    """Asks for a text that may take several lines to show."""

    def __init__(
        self, title: str, submit: Callable[[str], object], *, value: str = "", about: str = ""
    ) -> None:
        super().__init__(title, about)
        self._submit = submit
        self._area = TextArea(text(value).plain, compact=True, highlight_cursor_line=False)
        self._area.cursor_blink = False

    def fields(self) -> ComposeResult:
        """Yield the text area."""
        yield self._area

    def on_mount(self) -> None:
        """Start at the end of the text."""
        self._area.move_cursor(self._area.document.end)

    def submit(self) -> None:
        """Pass the text on."""
        self._submit(self._area.text)


class FormDialog(InputDialog):
    """Asks for labelled values, and passes them to `submit` in their order."""

    BINDINGS = [
        Binding("tab,down", "app.focus_next", "next field"),
        Binding("up", "app.focus_previous", show=False),
    ]

    def __init__(
        self,
        title: str,
        fields: Mapping[str, str | Choice],
        submit: Callable[[list[str]], object],
        *,
        about: str = "",
    ) -> None:
        super().__init__(title, about)
        self._submit = submit
        self._fields = {
            label: Input(text(one).plain, compact=True, select_on_focus=False)
            if isinstance(one, str)
            else one
            for label, one in fields.items()
        }

    def fields(self) -> ComposeResult:
        """Put each field beside its label."""
        for label, field in self._fields.items():
            yield Horizontal(Static(label, classes="label"), field)

    def submit(self) -> None:
        """Pass the values on."""
        self._submit([field.value for field in self._fields.values()])
