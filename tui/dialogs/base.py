"""The base classes of dialogs, a one-line prompt and a confirmation."""

from collections.abc import Callable
from typing import TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from ...ontology.errors import GraphResearcherError
from ...ontology.text import one_line
from ..widgets.footer import KeyBar, StatusLine
from ..widgets.text import BAD, MUTED, text

T = TypeVar("T")


class Dialog(ModalScreen[T]):
    """A box over the screen, which `esc` closes."""

    BINDINGS = [Binding("escape", "dismiss", "cancel")]

    def box(self, title: str) -> Vertical:
        """Return the frame."""
        box = Vertical(classes="dialog")
        box.border_title = text(title)
        return box


class FullScreenDialog(Dialog[None]):
    """A dialog that fills the screen with panes."""

    DEFAULT_CLASSES = "-large"
    BINDINGS = [Binding("escape,q", "dismiss", "close")]

    def content(self) -> ComposeResult:
        """Yield the panes."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        """Put the status line and the keys below the panes."""
        with self.box(""):
            yield from self.content()
            yield StatusLine()
            yield KeyBar()


class InputDialog(Dialog[None]):
    """Enter submits. If that raises, the error is shown and the input is kept."""

    BINDINGS = [Binding("enter", "submit", "ok", priority=True)]

    def __init__(self, title: str, about: str) -> None:
        super().__init__()
        self._heading, self._about = title, Static(text(about, MUTED))

    def fields(self) -> ComposeResult:
        """Yield the input widgets."""
        raise NotImplementedError

    def submit(self) -> None:
        """Act on the input."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        """Lay out the dialog."""
        with self.box(self._heading):
            yield self._about
            yield from self.fields()
            yield KeyBar()

    def action_submit(self) -> None:
        """Submit, and close if the input is accepted."""
        try:
            self.submit()
        except GraphResearcherError as error:
            self._about.update(text(f"✗ {error}", BAD))
        else:
            self.dismiss()


class Prompt(InputDialog):
    """Asks for one line of text."""

    def __init__(
        self, title: str, submit: Callable[[str], object], *, value: str = "", about: str = ""
    ) -> None:
        super().__init__(title, about)
        self._submit = submit
        self._input = Input(one_line(value), compact=True, select_on_focus=False)

    def fields(self) -> ComposeResult:
        """Yield the input."""
        yield self._input

    def submit(self) -> None:
        """Pass the line on."""
        self._submit(one_line(self._input.value))


class Confirm(Dialog[bool]):
    """Asks before an action that cannot be undone. Only `y` confirms."""

    BINDINGS = [Binding("y", "dismiss(True)", "yes"), Binding("n", "dismiss(False)", "no")]

    def __init__(self, title: str, question: str) -> None:
        super().__init__()
        self._heading, self._question = title, question

    def compose(self) -> ComposeResult:
        """Lay out the dialog."""
        with self.box(self._heading):
            yield Static(text(self._question), classes="question")
            yield KeyBar()
