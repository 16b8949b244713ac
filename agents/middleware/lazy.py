"""Builds slow things on first use, away from the event loop."""

import asyncio
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")

# Two threads that import the same packages at once can each see partly imported modules.
_IMPORTING = threading.Lock()


class Lazy(Generic[T]):
    """A value that is made once, in a thread, when it is first awaited."""

    def __init__(self, make: Callable[[], T]) -> None:
        self._make = make
        self._waiting = asyncio.Lock()
        self.made: T | None = None

    async def get(self) -> T:
        """Return the value."""
        async with self._waiting:
            return self.made if self.made is not None else await asyncio.to_thread(self._build)

    def _build(self) -> T:
        with _IMPORTING:
            if self.made is None:
                self.made = self._make()
            return self.made
