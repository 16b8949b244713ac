"""What the app and its worker send each other, besides events and the replica's messages."""

import pickle
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Literal

from ...agents.session.places import Places
from ...agents.settings import Settings

Steering = Literal["pause", "proceed", "stop"]


@dataclass(frozen=True)
class ControlState:
    """Attributes of a `Control`. The worker sends each one as it is set."""

    values: dict[str, bool]


@dataclass(frozen=True)
class Open:
    """The app's first message: the session to work in."""

    replica: Path
    research: str
    settings: Settings
    places: Places | None
    control: ControlState


@dataclass(frozen=True)
class Start:
    """Await a method of the session, with `Session.given` as the app has it."""

    method: Literal["run", "update_report", "rewrite_section"]
    arguments: tuple[object, ...]
    given: Places


@dataclass(frozen=True)
class Steer:
    """Call a method of the session's `Control`."""

    method: Steering


class Interrupt:
    """Cancel the work, which can be resumed."""


@dataclass(frozen=True)
class Done:
    """The work has ended. `given` is what remains of `Start.given`, if that is known."""

    error: str | None
    given: Places | None = None


def write(pipe: IO[bytes], message: object) -> None:
    """Send a message. If the other process has ended, `read` is where that shows."""
    data = pickle.dumps(message)
    with suppress(OSError, ValueError):
        pipe.write(data)
        pipe.flush()


def read(pipe: IO[bytes]) -> Iterator[Any]:
    """Yield each message, until the other process ends."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)
