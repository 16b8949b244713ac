"""Keeps the requests to one host within a rate."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager


class Pacer:
    """Lets through one request at a time, and at most `calls` in any span of `seconds`."""

    def __init__(self, calls: int, seconds: float) -> None:
        self.calls, self.seconds = calls, seconds
        self._ended: deque[float] = deque(maxlen=calls)
        self._lock = asyncio.Lock()

    @property
    def wait(self) -> float:
        """The seconds until the next request may start."""
        if len(self._ended) < self.calls:
            return 0
        return max(0, self._ended[-self.calls] + self.seconds - time.monotonic())

    @asynccontextmanager
    async def turn(self) -> AsyncGenerator[None]:
        """Wait until a request may start, and keep the others waiting while it runs."""
        async with self._lock:
            await asyncio.sleep(self.wait)
            try:
                yield
            finally:
                self._ended.append(time.monotonic())
