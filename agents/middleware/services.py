"""The outside services of one run."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..events import Listener
from ..settings import Settings
from .cache import Cache
from .ledger import Ledger

if TYPE_CHECKING:
    from ..search.tavily import TavilySearch
    from .model import Model


class Services:
    """A model and a web search that share one ledger, and cost nothing until they are used.

    Cached replies never expire, so `cache` should be one research's own folder. With `fresh`,
    searches and fetches go past it.
    """

    def __init__(
        self, settings: Settings, cache: Path, listener: Listener, *, fresh: bool = False
    ) -> None:
        self._settings, self._listener, self._fresh = settings, listener, fresh
        self._cache = Cache(cache)
        self._used: list[Model | TavilySearch] = []
        self.ledger = Ledger(settings)

    @cached_property
    def model(self) -> "Model":
        """The language model."""
        from .model import Model

        self._used.append(model := Model(self._settings, self._cache, self.ledger, self._listener))
        return model

    @cached_property
    def web(self) -> "TavilySearch":
        """The web search."""
        from ..search.tavily import TavilySearch

        web = TavilySearch(
            self._settings, self._cache, self.ledger, self._listener, fresh=self._fresh
        )
        self._used.append(web)
        return web

    async def aclose(self) -> None:
        """Close every connection."""
        for service in self._used:
            await service.aclose()
