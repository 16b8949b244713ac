"""Limits concurrent calls to a service, and retries those that fail temporarily."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Literal, TypeVar, cast

from tenacity import AsyncRetrying, RetryCallState, retry_if_exception_type

from ..events import Agent, Event, Listener
from ..settings import Settings
from .log import logger

T = TypeVar("T")

FIRST_WAIT = 0.5
LONGEST_WAIT = 120.0


class RetryableError(Exception):
    """A temporary failure. `wait` is how many seconds the server asked the client to wait."""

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
    """The concurrency limit and retry policy of one service."""

    def __init__(self, service: str, settings: Settings, listener: Listener) -> None:
        self._service, self._retries, self._listener = service, settings.retries, listener
        self._slots = asyncio.Semaphore(settings.concurrency)
        self._successes = 0

    async def run(self, agent: Agent, attempt: Callable[[], Awaitable[T]]) -> T:
        """Return the result of the first attempt that succeeds, or raise the last error."""
        # The slot is kept while waiting, so that an overloaded server gets no more callers.
        async with self._slots:
            result = cast(T, await self._policy(agent)(_awaited, attempt))
        self._successes += 1
        return result

    def _policy(self, agent: Agent) -> AsyncRetrying:
        failures, successes = 0, self._successes

        def count(state: RetryCallState) -> None:
            nonlocal failures, successes
            logger.warning("%s: %s %s", agent, self._service, _error(state))
            if _error(state).kind == "rate_limit" and self._successes > successes:
                # Other calls are getting through, so this one starts counting again.
                failures, successes = 0, self._successes
            failures += 1

        def announce(state: RetryCallState) -> None:
            error, wait = _error(state), state.upcoming_sleep
            retry = f"Retry {failures} of {self._allowed(error)} in {wait:.1f} s"
            message = f"{self._service} {error}. {retry}"
            self._listener(Event(agent, message, warning=True, passing=True))

        return AsyncRetrying(
            retry=retry_if_exception_type(RetryableError),
            after=count,
            wait=lambda state: _backoff(_error(state), failures),
            stop=lambda state: failures > self._allowed(_error(state)),
            before_sleep=announce,
            reraise=True,
        )

    def _allowed(self, error: RetryableError) -> int:
        """Return how many retries an error gets. A wrong address should fail quickly."""
        if (error.wait or 0) > LONGEST_WAIT:
            return 0
        never_reached = error.kind == "unreachable" and not self._successes
        return min(1, self._retries) if never_reached else self._retries


async def _awaited(attempt: Callable[[], Awaitable[T]]) -> T:
    # Tenacity awaits only coroutine functions, and not a lambda that returns an awaitable.
    return await attempt()


def _error(state: RetryCallState) -> RetryableError:
    return cast(RetryableError, state.outcome and state.outcome.exception())


def _backoff(error: RetryableError, failures: int) -> float:
    if error.wait is not None:
        return error.wait
    # Rate limits are counted by the minute, so they need longer than a fault does.
    growth = 3**failures if error.kind == "rate_limit" else 2 ** (failures - 1)
    return min(LONGEST_WAIT, FIRST_WAIT * growth * random.uniform(1, 1.25))
