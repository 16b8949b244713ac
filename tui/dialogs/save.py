"""Asks where to save something, and never replaces a file without asking."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from ...ontology.errors import GraphResearcherError, UsageError
from ...store.files import write_atomically
from ..loader import Loader
from ..messages import ShowMessage
from ..widgets.footer import KeyBar
from ..widgets.rows import Chosen, Rows
from ..widgets.text import MUTED, WARN, join, left_right, text
from ..widgets.typed_app import app_of
from .base import Confirm, Dialog, Prompt

Maker = Callable[[], str | bytes]
Formats = Mapping[str, tuple[str, Maker]]
"""For the name of each format, its file name and what makes its content."""


class _Formats(Rows[tuple[str, str]]):
    BINDINGS = [Binding("enter", "choose", "choose")]

    def key_of(self, item: tuple[str, str]) -> str:
        return item[0]

    def text_of(self, item: tuple[str, str]) -> str:
        return " ".join(item)

    def draw(self, item: tuple[str, str], width: int) -> list[Content]:
        return [left_right(text(item[0]), text(item[1], MUTED), width)]


class Save(Dialog[None]):
    """Asks for a format and a path, writes the file, and reports the outcome through `owner`.

    `warnings` are reported with it. A format may add to that list while it makes its content.
    """

    def __init__(
        self, owner: Widget, title: str, formats: Formats, warnings: Sequence[str] = ()
    ) -> None:
        super().__init__()
        self._warnings = warnings
        self._owner, self._heading, self._formats = owner, title, formats
        self._rows = _Formats(id="formats")

    def compose(self) -> ComposeResult:
        """Lay out the dialog."""
        with self.box(self._heading):
            yield self._rows
            yield KeyBar()

    def on_mount(self) -> None:
        """List the formats."""
        self._rows.styles.height = len(self._formats)
        self._rows.show([(name, file) for name, (file, _) in self._formats.items()])

    @on(Chosen)
    def _chosen(self) -> None:
        if chosen := self._rows.current:
            self.dismiss()
            _ask_path(self._owner, *self._formats[chosen[0]], self._warnings)


def _ask_path(owner: Widget, name: str, make: Maker, warnings: Sequence[str]) -> None:
    def submit(typed: str) -> None:
        path = Path(os.path.realpath(os.path.expanduser(typed)))
        if os.path.exists(path) and not os.path.isfile(path):
            raise UsageError("That is not a file. Give a file's name.")
        if not os.path.isdir(path.parent):
            raise UsageError(f"There is no folder {path.parent}.")
        owner.call_later(confirm if os.path.exists(path) else write, path)

    def confirm(path: Path) -> None:
        app_of(owner).push_screen(
            Confirm("Replace this file?", f"{path} is already there."),
            lambda agreed: write(path) if agreed else _ask_path(owner, str(path), make, warnings),
        )

    def write(path: Path) -> None:
        def report(_: None) -> None:
            saved = join(f"Saved {path}", *(text(one, WARN) for one in warnings))
            owner.post_message(ShowMessage(saved))

        Loader(owner, report).request(lambda: _write(path, make()))

    app_of(owner).push_screen(Prompt("Save as", submit, value=name, about=f"In {Path.cwd()}"))


def _write(path: Path, content: str | bytes) -> None:
    try:
        write_atomically(path, content)
    except OSError as error:
        raise GraphResearcherError(
            f"Cannot write {path}: {error.strerror}. Choose another place."
        ) from None
