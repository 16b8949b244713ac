"""A row of radio buttons on one line."""

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.style import Style
from textual.widget import Widget

from .text import MUTED, join, text


class Choice(Widget, can_focus=True):
    """One of a few options. The arrows, space or a click change it."""

    ALLOW_SELECT = False
    BINDINGS = [
        Binding("space,right,l", "cycle(1)", "change"),
        Binding("left,h", "cycle(-1)", show=False),
    ]

    class Changed(Message):
        """Another option was chosen."""

    def __init__(self, *words: str, value: str) -> None:
        super().__init__()
        self._words = words
        self.value = value

    def render(self) -> Content:
        """Draw the options, with a filled dot before the chosen one."""
        chosen = "bold reverse" if self.has_focus else "bold"
        drawn = (
            (text(f"● {word}", chosen) if word == self.value else text(f"○ {word}", MUTED)).stylize(
                Style.from_meta({"word": word})
            )
            for word in self._words
        )
        return " " + join(*drawn, by="  ")

    def _choose(self, word: str) -> None:
        self.value = word
        self.refresh()
        self.post_message(self.Changed())

    def action_cycle(self, by: int) -> None:
        """Choose the next or the previous option."""
        self._choose(self._words[(self._words.index(self.value) + by) % len(self._words)])

    def on_click(self, event: events.Click) -> None:
        """Choose the option under the mouse."""
        self._choose(event.style.meta.get("word", self.value))
