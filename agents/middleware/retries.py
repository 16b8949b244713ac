"""Limits the calls to one service, and repeats those that fail for a passing reason."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Literal, TypeVar

from ..events import Agent, Event, Listener
from ..settings import Settings
from .log import logger

T = TypeVar("T")

FIRST_WAIT = 0.5
LONGEST_WAIT = 120.0


class Setback(Exception):
    """A failure that may pass. `wait` is how many seconds the server asked for."""

    def __init__(
        self,
        reason: str,
        kind: Literal["unreachable", "timeout", "rate_limit", "fault"] = "fault",
        wait: float | None = None,
    ) -> None:
        super().__init__(reason)
        self.kind, self.wait = kind, wait


def retry_after(headers: Mapping[str, str]) -> float | None:
    """Return the seconds that a response's headers ask the client to wait."""
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            return max(0, float(headers[name]) * unit)
    with suppress(KeyError, ValueError, OverflowError):
        return max(0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return None


class Retrier:
    """The queue in front of one service."""

    def __init__(self, service: str, settings: Settings, listener: Listener) -> None:
        self._service, self._retries, self._listener = service, settings.retries, listener
        self._slots = asyncio.Semaphore(settings.concurrency)
        self._successes = 0

    async def run(self, agent: Agent, attempt: Callable[[], Awaitable[T]]) -> T:
        """Return the first attempt that succeeds, or raise the last Setback."""
        # The slot is kept while waiting, so that a struggling server gets no more callers.
        async with self._slots:
            failures, seen = 0, self._successes
            while True:
                try:
                    result = await attempt()
                except Setback as setback:
                    logger.warning("%s: %s %s", agent, self._service, setback)
                    if setback.kind == "rate_limit" and self._successes > seen:
                        # Other calls are getting through, so this one only lost its turn.
                        failures, seen = 0, self._successes
                    failures += 1
                    await self._pause(agent, setback, failures)
                else:
                    self._successes += 1
                    return result

    async def _pause(self, agent: Agent, setback: Setback, failures: int) -> None:
        """Wait before the next try, or raise the setback if there is to be none."""
        never_reached = setback.kind == "unreachable" and not self._successes
        retries = min(1, self._retries) if never_reached else self._retries
        if failures > retries or (setback.wait or 0) > LONGEST_WAIT:
            raise setback
        wait = setback.wait
        if wait is None:
            # Rate limits are counted by the minute, so they need longer than a fault does.
            growth = 3**failures if setback.kind == "rate_limit" else 2 ** (failures - 1)
            wait = min(LONGEST_WAIT, FIRST_WAIT * growth * random.uniform(1, 1.25))
        message = f"{self._service} {setback}. Retry {failures} of {retries} in {wait:.1f} s"
        self._listener(Event(agent, message, warning=True, passing=True))
        await asyncio.sleep(wait)
