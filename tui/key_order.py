"""Keeps keys in order when they arrive in a burst, as from fast typing over a slow connection.

Textual hands a key to the focused widget at once, but runs its binding only when it has bubbled
back to the app. The keys behind a Tab would so reach the field that the Tab was to leave.
"""

import asyncio
from collections import deque
from contextlib import suppress

from textual import events
from textual.app import App
from textual.message_pump import MessagePump
from textual.widgets import Input, TextArea

from .read_gate import ReadGate

_TIMEOUT = 1.0  # Seconds to wait for a widget, which may have been removed with its queue.


class KeyOrder:
    """Holds back each key or paste until the one before has been handled.

    Attributes:
        reads: Is closed until the keys so far have been answered on the screen.
    """

    def __init__(self, app: App[None]) -> None:
        self.reads = ReadGate()
        self._app = app
        self._held: deque[events.Event] = deque()
        self._released: set[events.Event] = set()

    def admits(self, event: events.Event) -> bool:
        """Return whether to handle an event now. If not, it is posted again in its turn."""
        if event in self._released:
            return True
        if self._released:
            self._held.append(event)
            return False
        self._released = {event}
        self.reads.close()
        self._app.run_worker(self._release, group="keys")
        if not self._app.screen.is_mounted:  # Nothing has the focus yet.
            self._held.append(event)
            return False
        return True

    async def _release(self) -> None:
        app = self._app
        while self._released:
            # Follow the key through each queue that it passes, then into a dialog that it opens.
            await _flush(app)
            for node in (app.focused or app.screen).ancestors_with_self:
                await _flush(node)
            await _flush(app.screen)
            await _flush(app)
            batch = self._next_batch()
            self._released = set(batch)
            for event in batch:
                app.post_message(event)
        app.call_after_refresh(self.reads.open)

    def _next_batch(self) -> list[events.Event]:
        """Take the next event, or a whole run of characters if a text field will consume them."""
        batch: list[events.Event] = []
        if isinstance(self._app.focused, Input | TextArea):
            while self._held and getattr(self._held[0], "is_printable", False):
                batch.append(self._held.popleft())
        return batch or ([self._held.popleft()] if self._held else [])


async def _flush(node: MessagePump) -> None:
    """Wait until a node has handled the messages that are now in its queue."""
    reached = asyncio.Event()
    if node.post_message(events.Callback(reached.set)):
        with suppress(TimeoutError):
            await asyncio.wait_for(reached.wait(), _TIMEOUT)
