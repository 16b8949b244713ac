"""The app's worker on a thread, with the same pipes and replica. It starts much sooner."""

import socket
import threading
from contextlib import suppress

from graphresearcher.tui.worker.serving import serve


class ThreadWorker:
    """The part of `Popen` that the app uses."""

    def __init__(self, errors):
        self._near, far = socket.socketpair()
        self.stdin, self.stdout = self._near.makefile("wb"), self._near.makefile("rb")
        self._thread = threading.Thread(target=self._serve, args=(far,), daemon=True)
        self._thread.start()

    def _serve(self, far):
        with suppress(OSError), far, far.makefile("rb") as incoming, far.makefile("wb") as outgoing:
            serve(incoming, outgoing)

    def kill(self):
        with suppress(OSError):
            self._near.shutdown(socket.SHUT_RDWR)
        self._near.close()

    def wait(self):
        self._thread.join()
        return -9
