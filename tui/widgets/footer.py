"""The last lines of a screen: what is going on, and the keys that work now."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, cast

from textual.binding import Binding
from textual.content import Content
from textual.signal import Signal
from textual.style import Style
from textual.timer import Timer
from textual.widget import Widget

from .owner import app_of
from .text import BAD, BLANK, KEY, MUTED, brief, join, spread, text, wrap

_SECONDS = 8  # For which a message stays.
_MOST_LINES = 4
_ALWAYS = ("help", "quit")
# What moves a run on is never crowded out, and what every pane has gives way first.
_ORDER = {
    **dict.fromkeys(("accept_plan", "resume", "pause", "proceed", "write", "cancel"), -2),
    "pane(1)": -1,
    **dict.fromkeys(("filter", "open", "copy"), 1),
    "quit": 2,
}


class StatusLine(Widget):
    """Shows a message for a while, and otherwise how things stand."""

    _standing = BLANK
    _message = BLANK
    _timer: Timer | None = None

    def stand(self, content: Content) -> None:
        """Say how things stand."""
        if not content.is_same(self._standing):
            self._standing = content
            self._changed()

    def flash(self, content: Content = BLANK, *, failed: bool = False) -> None:
        """Show a message, or take it away."""
        if self._timer:
            self._timer.stop()
        self._message = join(failed and text("✗", BAD) or None, content, by=" ")
        self._timer = self.set_timer(_SECONDS, self.flash) if content else None
        self._changed()

    def _lines(self) -> list[Content]:
        width = self.size.width or app_of(self).size.width - 2
        return brief(wrap(self._message or self._standing, width), _MOST_LINES, width)

    def _changed(self) -> None:
        self.styles.height = max(1, len(self._lines()))
        self.refresh()

    def on_resize(self) -> None:
        """Fit the height to the new width."""
        self._changed()

    def render(self) -> Content:
        """Draw the message, or how things stand."""
        return Content("\n").join(self._lines())


class KeyBar(Widget):
    """Lists as many of the keys as fit. Help and quit always do. Each can be clicked."""

    ALLOW_SELECT = False

    _keys: Sequence[Binding] = ()

    def on_mount(self) -> None:
        """Follow the screen's keys."""
        self.auto_links = False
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

    def render(self) -> Content:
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
        return spread(join(*fitting, by="  "), always, width)
