"""The last lines of a screen: the status, and the active keys."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, cast

from textual.binding import Binding
from textual.content import Content
from textual.signal import Signal
from textual.style import Style
from textual.timer import Timer
from textual.widget import Widget

from .label import CachedLabel
from .text import BAD, BLANK, KEY, MUTED, first_lines, join, left_right, text, wrap
from .typed_app import app_of

_SECONDS = 8  # How long a message stays.
_MAX_LINES = 4
_ALWAYS = ("help", "quit")
# Lower comes first: the keys that control a run, and last those that every pane has.
_ORDER = {
    **dict.fromkeys(("accept_plan", "resume", "pause", "proceed", "write", "cancel"), -2),
    "pane(1)": -1,
    **dict.fromkeys(("add(False)", "delete", "choose_citation"), 1),
    **dict.fromkeys(("filter", "open", "copy"), 2),
    "quit": 3,
}


class StatusLine(Widget):
    """Shows a message for a few seconds, and otherwise the status."""

    _status = BLANK
    _message = BLANK
    _timer: Timer | None = None

    def set_status(self, content: Content) -> None:
        """Set the text that is shown when there is no message."""
        if not content.is_same(self._status):
            self._status = content
            self._changed()

    def flash(self, content: Content = BLANK, *, failed: bool = False) -> None:
        """Show a message, or clear it."""
        if not (content or self._message):
            return
        if self._timer:
            self._timer.stop()
        self._message = join(failed and text("✗", BAD) or None, content, by=" ")
        self._timer = self.set_timer(_SECONDS, self.flash) if content else None
        self._changed()

    def _lines(self) -> list[Content]:
        width = self.size.width or app_of(self).size.width - 2
        return first_lines(wrap(self._message or self._status, width), _MAX_LINES, width)

    def _changed(self) -> None:
        self.styles.height = max(1, len(self._lines()))
        self.refresh()

    def on_resize(self) -> None:
        """Fit the height to the new width."""
        self._changed()

    def render(self) -> Content:
        """Draw the message, or else the status."""
        return Content("\n").join(self._lines())


class KeyBar(CachedLabel):
    """Lists the active keys that fit, always with help and quit. Each can be clicked.

    Textual's Footer mounts a widget for each key whenever the keys change. With it, moving to the
    next pane took 91 ms of CPU time instead of 20 ms, and a key should be answered within 50 ms.
    """

    _keys: Sequence[Binding] = ()

    def on_mount(self) -> None:
        """Update whenever the screen's bindings change."""
        changed: Signal[object] = cast(Any, self.screen).bindings_updated_signal
        changed.subscribe(self, lambda _: self._gather())
        self._gather()

    def _gather(self) -> None:
        shown: dict[str, Binding] = {}
        for _, binding, enabled, _ in self.screen.active_bindings.values():
            # Of an action's keys the first is shown, but `q` comes before Textual's own `^q`.
            first = binding.action not in shown or (binding.key, binding.action) == ("q", "quit")
            if binding.show and enabled and first:
                shown[binding.action] = binding
        keys = sorted(shown.values(), key=lambda one: _ORDER.get(one.action, 0))
        if keys != self._keys:
            self._keys = keys
            self.refresh()

    def content(self) -> Content:
        """Draw the keys: the pane's own first."""
        left: list[Content] = []
        right: list[Content] = []
        for binding in self._keys:
            key = text(app_of(self).get_key_display(binding), KEY)
            label = key + text(f" {binding.description}", MUTED)
            click = Style.from_meta({"@click": f"app.simulate_key({binding.key!r})"})
            (right if binding.action in _ALWAYS else left).append(label.stylize(click))
        always, width = join(*right, by="  "), self.size.width
        ends = accumulate(one.cell_length + 2 for one in left)
        fitting = [one for one, end in zip(left, ends, strict=True) if end <= width - len(always)]
        return left_right(join(*fitting, by="  "), always, width)
