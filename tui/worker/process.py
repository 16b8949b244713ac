"""The app's side: starts the worker, saves what it writes, and notices when it dies."""

import shutil
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import IO

from ...agents.events import Event
from ...agents.middleware.secrets import scrub
from ...agents.session.session import Session
from ...store.replica import Primary
from .protocol import ControlState, Done, Open, read, write


def spawn(errors: Path) -> "subprocess.Popen[bytes]":
    """Start a new interpreter, which works alike on every system. It imports nothing from `.`."""
    with errors.open("wb") as stderr:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", __package__ or ""],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )


class Worker:
    """One worker process. Only `close` waits for it, and both callbacks run on another thread.

    Attributes:
        alive: False once the process has ended, or has failed to start.
    """

    def __init__(
        self, session: Session, on_event: Callable[[Event], None], on_done: Callable[[Done], None]
    ) -> None:
        self.alive = True
        self._session, self._on_event, self._on_done = session, on_event, on_done
        self._control = ControlState(dict(vars(session.control)))
        self._folder = session.folder.path / "worker"
        self._outbox: SimpleQueue[object] = SimpleQueue()
        self._process: subprocess.Popen[bytes] | None = None
        self._spawned = threading.Event()
        self._thread = threading.Thread(target=self._supervise, name="worker", daemon=True)
        self._thread.start()

    def send(self, message: object) -> None:
        """Queue a message."""
        self._outbox.put(message)

    def close(self) -> None:
        """End the process. All that it has committed is saved."""
        self._spawned.wait()
        if self._process:
            self._process.kill()
        self._thread.join()

    def _supervise(self) -> None:
        try:
            what = self._run()
        except Exception as error:
            what = f"could not go on ({error})"
        self._spawned.set()
        shutil.rmtree(self._folder, ignore_errors=True)
        self.alive = False
        message = f"The agents' process {what}. What they had found is saved."
        self._on_done(Done(scrub(message, self._session.settings)))

    def _run(self) -> str:
        """Serve the process until it ends, and return how it ended."""
        session, errors = self._session, self._folder / "errors.txt"
        shutil.rmtree(self._folder, ignore_errors=True)  # A killed app may have left it.
        self._folder.mkdir(exist_ok=True)
        with ExitStack() as stack:
            self._process = process = spawn(errors)
            self._spawned.set()
            assert process.stdin and process.stdout
            stack.callback(process.wait)
            stack.callback(process.kill)
            stack.enter_context(process.stdout)
            primary = Primary(session.graph, self._folder, self.send)
            stack.callback(primary.close)
            stack.callback(self.send, None)
            opening = Open(
                primary.path, session.graph.id, session.settings, session.chosen, self._control
            )
            threading.Thread(target=self._write, args=(process.stdin, opening), daemon=True).start()
            for message in read(process.stdout):
                match message:
                    case Event():
                        self._on_event(message)
                    case ControlState(values):
                        vars(session.control).update(values)
                    case Done():
                        self._on_done(message)
                    case _:
                        primary.receive(message)
            status = process.wait()
        if status < 0:
            return f"was killed (signal {-status}), perhaps for lack of memory"
        last = errors.read_text(errors="replace").strip().rpartition("\n")[2]
        return f"ended unexpectedly ({last or f'status {status}'})"

    def _write(self, pipe: IO[bytes], opening: Open) -> None:
        with suppress(OSError), pipe:
            write(pipe, opening)
            for message in iter(self._outbox.get, None):
                write(pipe, message)
