"""The messages that widgets post to their screen or the app."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from textual.content import Content
from textual.message import Message

from ..ontology.text import normalise

if TYPE_CHECKING:
    from ..agents.session.session import Session


@dataclass
class ShowMessage(Message):
    """Show a message in the status line."""

    content: Content
    failed: bool = False

    @classmethod
    def of_error(cls, error: Exception) -> Self:
        """Return the message that reports a failure."""
        return cls(Content(normalise(str(error))), failed=True)


@dataclass
class Jump(Message):
    """Show a node of the graph in the tab where it belongs."""

    node: str


class Edited(Message):
    """The user changed the research, so the screen must reload."""


class GoHome(Message):
    """Close the research and show the home screen."""


@dataclass
class OpenResearch(Message):
    """Show a research. With `resume`, its unfinished work starts at once."""

    session: "Session"
    resume: bool = False
