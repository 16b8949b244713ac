"""Reads views off the screen's thread, so that keys never wait for the store."""

import asyncio
from collections.abc import Callable
from typing import Generic, TypeVar

from textual.widget import Widget

from ..ontology.errors import GraphResearcherError
from .messages import Say
from .priority import give_way
from .widgets.text import text

T = TypeVar("T")

GROUP = "feeds"


def _in_turn(read: Callable[[], T]) -> T:
    give_way()
    return read()


class Feed(Generic[T]):
    """One read at a time. Of those asked for meanwhile, only the last is made."""

    def __init__(self, owner: Widget, show: Callable[[T], object]) -> None:
        self._owner = owner
        self._show = show
        self._next: Callable[[], T] | None = None
        self._busy = False

    def request(self, read: Callable[[], T]) -> None:
        """Read on another thread, then show the result on this one."""
        self._next = read
        if not self._busy:
            self._busy = True
            self._owner.run_worker(self._serve, group=GROUP)

    async def _serve(self) -> None:
        while read := self._next:
            self._next = None
            try:
                value = await asyncio.to_thread(_in_turn, read)
                if self._owner.is_running:
                    self._show(value)
            except GraphResearcherError as error:
                self._owner.post_message(Say(text(str(error)), failed=True))
        self._busy = False
