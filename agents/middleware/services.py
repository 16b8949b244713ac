"""What the outside calls of one run share."""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..events import Listener
from ..settings import Settings
from .cache import Cache
from .ledger import Ledger

if TYPE_CHECKING:
    from .model import Model


class Services:
    """The settings, cache and ledger of the model and the search back ends.

    Cached replies never expire, so `cache` should be one research's own folder. With `fresh`,
    searches and fetches go past it.
    """

    def __init__(
        self, settings: Settings, cache: Path, listener: Listener, *, fresh: bool = False
    ) -> None:
        self.settings, self.listener, self.fresh = settings, listener, fresh
        self.cache = Cache(cache)
        self.ledger = Ledger(settings)
        self._connections = AsyncExitStack()

    @cached_property
    def model(self) -> "Model":
        """The language model. It costs nothing until it is used."""
        from .model import Model

        model = Model(self.settings, self.cache, self.ledger, self.listener)
        self.on_close(model.aclose)
        return model

    def on_close(self, close: Callable[[], Awaitable[None]]) -> None:
        """Have a connection closed when the run ends."""
        self._connections.push_async_callback(close)

    async def aclose(self) -> None:
        """Close every connection."""
        await self._connections.aclose()
