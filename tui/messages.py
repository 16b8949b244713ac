"""What a widget asks of the screen or the app around it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.content import Content
from textual.message import Message

if TYPE_CHECKING:
    from ..agents.session.session import Session


@dataclass
class Say(Message):
    """Show a message in the status line."""

    content: Content
    failed: bool = False


@dataclass
class Jump(Message):
    """Show a node of the graph in the tab where it belongs."""

    node: str


class Edited(Message):
    """The user has changed the research, so what is shown must be read again."""


class GoHome(Message):
    """Close the research and show the home screen."""


@dataclass
class Open(Message):
    """Show a research. With `resume`, what is unfinished is taken up at once."""

    session: "Session"
    resume: bool = False
