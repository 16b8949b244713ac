"""The worker's side: a session on a replica of the research, which does what the app sends."""

import asyncio
import threading
from collections.abc import Callable
from typing import IO

from ...agents.control import Control
from ...agents.middleware.secrets import scrub
from ...agents.session.session import Session
from ...ontology.errors import GraphResearcherError
from ...store.replica import Replica
from .protocol import ControlState, Done, Interrupt, Open, Start, Steer, read, write


class _ReportingControl(Control):
    """Tells the app of each change, such as a plan that now waits for review."""

    def __init__(self, state: ControlState, send: Callable[[ControlState], None]) -> None:
        self._send: Callable[[ControlState], None]
        self._changing: threading.Lock
        vars(self).update(state.values, _send=send, _changing=threading.Lock())

    def __setattr__(self, name: str, value: bool) -> None:
        with self._changing:
            super().__setattr__(name, value)
            self._send(ControlState({name: value}))


def serve(incoming: IO[bytes], outgoing: IO[bytes]) -> None:
    """Work for the app until it closes the pipe, as it does however it ends."""
    sending = threading.Lock()

    def send(message: object) -> None:
        with sending:
            write(outgoing, message)

    messages = read(incoming)
    opening: Open | None = next(messages, None)
    if not opening:
        return
    control = _ReportingControl(opening.control, send)
    with Replica(opening.replica, opening.research, send) as graph:
        session = Session(graph, opening.settings, opening.places, control)
        session.subscribe(send)
        job = None
        for message in messages:
            match message:
                case Start():
                    job = threading.Thread(target=_work, args=(session, message, send), daemon=True)
                    job.start()
                case Steer(method):
                    getattr(control, method)()
                case Interrupt():
                    while job and job.is_alive() and not session.running:  # It is about to begin.
                        job.join(0.01)
                    session.interrupt()
                case _:
                    graph.receive(message)


def _work(session: Session, start: Start, send: Callable[[Done], None]) -> None:
    session.given, failure = start.given, None
    try:
        asyncio.run(getattr(session, start.method)(*start.arguments))
    except asyncio.CancelledError:
        pass
    except GraphResearcherError as error:
        failure = str(error)
    except BaseException as error:  # Such as a panic in a library that is written in Rust.
        what = scrub(f"{type(error).__name__}: {error}", session.settings)
        failure = f"Unexpected {what}. The details are in {session.folder.log}."
    send(Done(failure, session.given))
