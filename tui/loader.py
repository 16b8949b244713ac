"""Loads data on a worker thread, so that the UI never waits for the store."""

import asyncio
from collections.abc import Callable
from typing import Generic, TypeVar

from textual.widget import Widget

from ..ontology.errors import GraphResearcherError
from .messages import ShowMessage

T = TypeVar("T")

GROUP = "loaders"


class Loader(Generic[T]):
    """Runs one read at a time. Of the requests that arrive meanwhile, only the last is run."""

    def __init__(self, owner: Widget, show: Callable[[T], object]) -> None:
        self._owner = owner
        self._show = show
        self._next: Callable[[], T] | None = None
        self._busy = False

    def request(self, read: Callable[[], T]) -> None:
        """Call `read` on a worker thread, then pass its result to `show` on the UI thread."""
        self._next = read
        if not self._busy:
            self._busy = True
            self._owner.run_worker(self._serve, group=GROUP)

    async def _serve(self) -> None:
        while read := self._next:
            self._next = None
            try:
                value = await asyncio.to_thread(read)
                if self._owner.is_running:
                    self._show(value)
            except GraphResearcherError as error:
                self._owner.post_message(ShowMessage.of_error(error))
        self._busy = False
