"""Counts what a run spends, and enforces its budget."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import asynccontextmanager

from ...store.usage import Usage
from ..events import Agent
from ..settings import Settings
from .errors import OverBudget
from .outcomes import Outcomes

REPORT_SHARE = 0.3


class Ledger:
    """One run's usage. It is written on the event loop, and can be read from any thread."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.outcomes = Outcomes()
        self._entries: list[tuple[Agent | None, Usage]] = []
        self._under_way: list[Usage] = []
        self._released = asyncio.Event()
        self._refused = False

    def spent(self, agent: Agent | None = None) -> Usage:
        """Return what one agent has spent, or the whole run."""
        return sum((usage for who, usage in self._entries if agent in (None, who)), Usage())

    def add(self, usage: Usage, agent: Agent | None = None) -> None:
        """Count a call, or what an interrupted run had already spent."""
        self._entries.append((agent, usage))

    def count_search(self) -> None:
        """Count one search."""
        self.add(Usage(searches=1), "Searcher")

    @property
    def has_budget(self) -> bool:
        """Whether the run has a limit on tokens or cost."""
        return bool(self._settings.max_tokens or self._settings.max_cost)

    @property
    def exhausted(self) -> bool:
        """Whether only the report's reserve is left."""
        return self._refused or self._exceeded([], for_report=False) is not None

    @asynccontextmanager
    async def hold(
        self, worst_case: Callable[[], Usage], *, for_report: bool
    ) -> AsyncGenerator[Usage]:
        """Reserve a call's worst case while it runs, or raise OverBudget."""
        while True:
            worst = worst_case()  # The calls that it waited for may have raised it.
            if limit := self._exceeded([worst], for_report=for_report):
                self._refused = True
                raise OverBudget(f"The next model call might not fit in the budget of {limit}.")
            if not self._exceeded([worst, *self._under_way], for_report=for_report):
                break
            # Calls mostly cost less than their worst case, so this one may fit once they end.
            self._released.clear()
            await self._released.wait()
        self._under_way.append(worst)
        try:
            yield worst
        finally:
            self._under_way.remove(worst)
            self._released.set()

    def _exceeded(self, more: list[Usage], *, for_report: bool) -> str | None:
        """Name the limit that these further calls would exceed."""
        calls = [usage for _, usage in self._entries] + more
        share = 1 if for_report else 1 - REPORT_SHARE
        tokens, cost = self._settings.max_tokens, self._settings.max_cost
        if tokens and sum(c.input_tokens + c.output_tokens for c in calls) > tokens * share:
            return f"{tokens:,} tokens"
        if cost and sum(c.cost_usd or 0 for c in calls) > cost * share:
            return f"${cost:g}"
        return None
