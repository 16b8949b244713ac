"""How a user steers a run from another thread."""

import asyncio
from collections.abc import Awaitable

_POLL = 0.05  # Seconds. Flags and polling work across threads and event loops alike.


class Control:
    """Pause, plan review and stop.

    Attributes:
        paused: No further step starts.
        reviewing: The first queries wait for the user to accept them.
        stopping: The report is to be written from what is there.
    """

    def __init__(self, *, review_plan: bool = False) -> None:
        self.paused = False
        self.reviewing = False
        self.stopping = False
        self._review_plan = review_plan

    def pause(self) -> None:
        """Let the calls under way finish, and start no more."""
        self.paused = True

    def proceed(self) -> None:
        """Go on after a pause, or accept the plan."""
        self.paused = self.reviewing = False

    def stop(self) -> None:
        """End the search and write the report now."""
        self.stopping = True
        self.proceed()

    def offer_plan(self) -> bool:
        """Hold the run if the user wants to see the plan, and say whether it is held."""
        self.reviewing, self._review_plan = self._review_plan and not self.stopping, False
        return self.reviewing

    async def go_ahead(self) -> None:
        """Wait while the run is held."""
        while self.paused or self.reviewing:
            await asyncio.sleep(_POLL)

    async def unless_stopped(self, work: Awaitable[None]) -> None:
        """Do some work, but give it up as soon as the user stops the search."""
        task = asyncio.ensure_future(work)
        try:
            while not (task.done() or self.stopping):
                await asyncio.wait([task], timeout=_POLL)
            if task.done():
                task.result()
        finally:
            task.cancel()
            await asyncio.gather(task, return_exceptions=True)
