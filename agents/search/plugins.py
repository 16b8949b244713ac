"""A back end that another package adds: a function from a query to its results."""

import asyncio
import inspect
from collections.abc import Callable
from typing import Any

from pydantic import TypeAdapter, ValidationError

from ..middleware.secrets import excerpt
from ..middleware.services import Services
from ..text.dates import read_date
from ..web.errors import ServiceError
from ..web.fetcher import Fetcher
from ..web.hits import Hit
from ..web.replies import Record
from .base import SearchQuery
from .remote import Batches, RemoteSearch


class _Result(Record):
    url: str
    title: str = ""
    published: object = ""
    text: str = ""
    snippet: str = ""
    doi: str = ""


_RESULTS = TypeAdapter(list[_Result])


class PluginSearch(RemoteSearch):
    """Calls `find(query)`, which may be async. The fetcher reads results that have no text."""

    def __init__(
        self, services: Services, fetcher: Fetcher, name: str, find: Callable[[SearchQuery], Any]
    ) -> None:
        super().__init__(services, fetcher)
        self.name, self._find = name, find

    async def batches(self, words: str, query: SearchQuery) -> Batches:
        """Yield the function's results. Whatever it raises fails this search alone."""
        seconds = self.settings.search_timeout
        try:
            async with asyncio.timeout(seconds):
                found = await asyncio.to_thread(self._find, query)
                found = await found if inspect.isawaitable(found) else found
                results = await asyncio.to_thread(_RESULTS.validate_python, found)
        except TimeoutError:
            raise ServiceError(f"{self.name} did not answer in {seconds:g} s.") from None
        except ValidationError:
            raise ServiceError(f"{self.name} must return a list of dicts with a url.") from None
        except Exception as error:
            said = excerpt(f"{type(error).__name__}: {error}", self.settings)
            raise ServiceError(f"{self.name} failed ({said}).") from None
        self.services.ledger.count_search()
        yield [
            Hit(**one.model_dump(exclude={"published"}), published=read_date(str(one.published)))
            for one in results
        ]
