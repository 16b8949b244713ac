"""Holds back the app's background reads while it answers a key.

A read of a large research computes for up to a second, and a thread that computes meanwhile
makes the repaint take two or three times as long.
"""

import threading
import time

_MAX_WAIT = 0.1  # The longest that one key holds a read back, in seconds.


class ReadGate:
    """Closed from a key press until its repaint. Create it on the UI thread."""

    def __init__(self) -> None:
        self._ui_thread = threading.get_ident()
        self._open = threading.Event()
        self._until = 0.0
        self.open()

    def close(self) -> None:
        """Make reads on other threads wait."""
        self._until = time.monotonic() + _MAX_WAIT
        self._open.clear()

    def open(self) -> None:
        """Let them go on."""
        self._open.set()

    def wait(self) -> None:
        """Wait while the gate is closed, unless this is the UI thread."""
        if not self._open.is_set() and threading.get_ident() != self._ui_thread:
            self._open.wait(self._until - time.monotonic())
