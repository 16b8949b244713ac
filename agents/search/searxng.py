"""Web search through the user's own SearXNG."""

import re
from collections.abc import Sequence
from datetime import date
from functools import cached_property
from itertools import count

from ...ontology.text import one_line
from ..text.dates import read_date
from ..web.api import Api, Service
from ..web.errors import ServiceError
from ..web.hits import Hit
from ..web.replies import Record
from .base import SearchQuery
from .remote import Batches, RemoteSearch

_RANGES = {"day": 0, "month": 28, "year": 364}
_COMMAND = re.compile(r"(?<!\S)[!:<]+")
_DATE_PREFIX = re.compile(r"(\d\d? \w+ \d{4}|\w+ \d\d?, \d{4}) (?:\.\.\.|[·—]) ")


class _Result(Record):
    url: str = ""
    title: str = ""
    content: str = ""
    publishedDate: str = ""

    def hit(self) -> Hit:
        prefix = _DATE_PREFIX.match(self.content)
        return Hit(
            url=self.url,
            title=self.title,
            published=read_date(self.publishedDate or (prefix and prefix[1])),
            snippet=self.content[prefix.end() if prefix else 0 :],
        )


class _Reply(Record):
    results: list[_Result]
    unresponsive_engines: list[list[str]] = []


class SearxngSearch(RemoteSearch):
    """SearXNG gives only snippets, so the fetcher reads its results."""

    name = "searxng"

    def wordings(self, query: SearchQuery) -> Sequence[str]:
        """Add the sites as operators, and keep the query's own words from being commands."""
        words = [
            _COMMAND.sub("", query.words),
            " OR ".join(f"site:{site}" for site in query.limits.sites),
            *(f"-site:{site}" for site in query.limits.excluded_sites),
        ]
        return [one_line(" ".join(words))]

    async def batches(self, words: str, query: SearchQuery) -> Batches:
        """Yield page after page, for as long as the limits leave results out."""
        since = query.limits.first_day
        age = (date.today() - date.fromisoformat(since)).days if since else None
        ranges = (name for name, days in _RANGES.items() if age is not None and age <= days)
        params = {
            "q": words,
            "format": "json",
            "time_range": next(ranges, None),
            "categories": "general,news" if query.news else None,
        }
        for page in count(1):
            reply = await self._api.call("/search", _parse, params | {"pageno": page}, search=True)
            hits = [result.hit() for result in reply.results]
            yield hits
            # Each request goes to several engines, which soon block an instance that asks much.
            if all(query.limits.admits(one.url, one.published) for one in _cleaned(hits)):
                return

    @cached_property
    def _api(self) -> Api:
        advice = {
            403: "Add json to search.formats in its settings.yml",
            429: "Turn off its limiter, which allows four such calls an hour",
        }
        return Api(self.services, Service(name="searxng", title="SearXNG", url="", advice=advice))


def _cleaned(hits: list[Hit]) -> list[Hit]:
    return [hit for hit in map(Hit.cleaned, hits) if hit]


def _parse(text: str) -> _Reply:
    reply = _Reply.model_validate_json(text)
    if reply.unresponsive_engines and not reply.results:
        failed = one_line("; ".join(map(": ".join, reply.unresponsive_engines)))[:300]
        raise ServiceError(f"SearXNG's engines did not answer ({failed}). Try again later.")
    return reply
