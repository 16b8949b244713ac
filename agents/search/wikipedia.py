"""Searches Wikipedia in the query's language, or another MediaWiki site."""

import asyncio
import re
from collections.abc import Sequence
from urllib.parse import quote, unquote, urlsplit

from pydantic import Field

from ...ontology.text import one_line
from ..documents.page import Page
from ..middleware.retries import RetryableError
from ..middleware.services import Services
from ..settings import bare_url
from ..text.dates import read_date
from ..text.language import detect_language
from ..text.urls import host_of
from ..web.api import Api, Params, Service
from ..web.errors import FetchError, Gone, ServiceError
from ..web.fetcher import Fetcher
from ..web.hits import Hit
from ..web.pacing import Pacer
from ..web.replies import Record, as_markdown, without_tags
from .base import SearchQuery
from .limits import Limits
from .remote import Batches, RemoteSearch, keywords

_HEADING = re.compile(r"(={2,6}) *(.*?) *\1")


class _Article(Record):
    title: str = ""
    snippet: str = ""
    timestamp: str = ""
    extract: str = ""
    missing: str | bool | None = None


class _Query(Record):
    search: list[_Article] = []
    pages: dict[str, _Article] = {}


class _Reply(Record):
    query: _Query | None = None
    error: dict[str, object] = {}
    continue_: dict[str, object] = Field({}, alias="continue")

    @property
    def found(self) -> list[_Article]:
        return self.query.search if self.query else []


class WikipediaSearch(RemoteSearch):
    """An article is dated by its last edit, and is read without its tables."""

    name = "wikipedia"
    results = full_texts = 3  # Each takes a request of its own.

    def __init__(self, services: Services, fetcher: Fetcher) -> None:
        super().__init__(services, fetcher)
        self._apis: dict[str, Api] = {}
        self._pacer = Pacer(200 if self.settings.contact else 10, 60)

    def wordings(self, query: SearchQuery) -> Sequence[str]:
        """Ask for all of the keywords, and then for any."""
        return [joint.join(keywords(query)) for joint in (" ", " OR ")]

    async def batches(self, words: str, query: SearchQuery) -> Batches:
        """Yield the articles, following `continue`."""
        languages = (detect_language(query.words), "en")  # A few words can hide their language.
        params = {"list": "search", "srsearch": words, "srlimit": 10}
        for site in dict.fromkeys(self._site(f"{one}.wikipedia.org") for one in languages):
            reply = await self._call(site, params, search=True)
            if not reply.found:
                continue
            yield [_hit(site, article) for article in reply.found]
            while reply.continue_:
                reply = await self._call(site, params | reply.continue_, search=True)
                yield [_hit(site, article) for article in reply.found]
            return

    async def look_up(self, url: str) -> Hit | None:
        """Return the article that an address names, if it is one of this site's."""
        host, (_, wiki, title) = host_of(url), urlsplit(url).path.partition("/wiki/")
        own = url.startswith(self._site(host)) and wiki
        if own and (self.settings.wikipedia_base_url or host.endswith(".wikipedia.org")):
            return Hit(url=url, title=unquote(title).replace("_", " "), publisher="Wikipedia")
        return None

    async def full_text(self, hit: Hit, limits: Limits) -> Page | None:
        """Return the article's plain text, with its headings."""
        params = {"prop": "extracts", "explaintext": 1, "redirects": 1, "titles": hit.title}
        reply = await self._call(self._site(host_of(hit.url)), params)
        article = next(iter((reply.query or _Query()).pages.values()), _Article())
        if article.missing is not None:
            raise Gone("there is no such article")
        if not article.extract:
            raise FetchError("the article has no text")
        lines = ((line, _HEADING.fullmatch(line)) for line in article.extract.split("\n"))
        text = as_markdown((len(head[1]), head[2]) if head else (0, line) for line, head in lines)
        return await asyncio.to_thread(Hit(url=hit.url, text=text).page)

    def _site(self, host: str) -> str:
        return bare_url(self.settings.wikipedia_base_url or f"https://{host}")

    async def _call(self, site: str, params: Params, *, search: bool = False) -> _Reply:
        if site not in self._apis:
            own, contact = self.settings.wikipedia_base_url, self.settings.label("contact")
            faster = f"Set {contact} to your e-mail address: Wikipedia then allows more requests"
            if not (own or self.settings.contact or self._apis):
                self.warn(faster, passing=True)
            service = Service(
                name="wikipedia",
                title="Wikipedia",
                url=site,
                pacer=None if own else self._pacer,
                advice={} if self.settings.contact else {429: faster},
            )
            self._apis[site] = Api(self.services, service)
        params = {"action": "query", "format": "json", **params}
        return await self._apis[site].call("/w/api.php", _parse, params, search=search)


def _hit(site: str, article: _Article) -> Hit:
    name = quote(article.title.replace(" ", "_"), safe="/:(),!;@$*")
    return Hit(
        url=f"{site}/wiki/{name}",
        title=article.title,
        publisher="Wikipedia",
        published=read_date(article.timestamp),
        snippet=without_tags(article.snippet),
    )


def _parse(text: str) -> _Reply:
    """Errors come with status 200."""
    reply = _Reply.model_validate_json(text)
    said = one_line(str(reply.error.get("info") or reply.error.get("code")))[:300]
    if reply.error.get("code") in ("ratelimited", "maxlag"):
        raise RetryableError(f"answered: {said.rstrip('.')}", "rate_limit")
    if reply.error:
        raise ServiceError(f"Wikipedia refused the request ({said}).")
    if reply.query is None:
        raise ValueError("The reply has no query.")
    return reply
