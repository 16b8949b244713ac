"""Searches the papers of every field in OpenAlex."""

from collections.abc import Sequence
from functools import cached_property
from urllib.parse import quote

from ...ontology.values import PartialDate
from ..documents.page import Page
from ..text.urls import canonical_url, doi_of, doi_url, host_of
from ..web.api import Api, Service
from ..web.hits import Hit
from ..web.replies import Record, without_tags
from .base import SearchQuery
from .limits import Limits
from .remote import Batches, RemoteSearch, keywords


class _Named(Record):
    display_name: str = ""


class _Authorship(Record):
    author: _Named = _Named()


class _Location(Record):
    source: _Named = _Named()
    landing_page_url: str = ""
    pdf_url: str = ""


class _Work(Record):
    id: str = ""
    doi: str = ""
    title: str = ""
    type: str = ""
    publication_date: str = ""
    publication_year: int | str = ""
    authorships: list[_Authorship] = []
    primary_location: _Location = _Location()
    best_oa_location: _Location = _Location()
    abstract_inverted_index: dict[str, list[int]] = {}
    is_retracted: bool = False

    def hit(self, limits: Limits) -> Hit:
        index, open_copy = self.abstract_inverted_index, self.best_oa_location
        words = sorted((place, word) for word, places in index.items() for place in places)
        doi = doi_of(self.doi)
        landing = canonical_url(self.primary_location.landing_page_url)
        # A limit by site is about the publisher's site, which a DOI's address would hide.
        by_site = landing and (limits.sites or not limits.admits(landing))
        return Hit(
            url=doi_url(doi) if doi and not by_site else landing or self.id,
            doi=doi,
            title=without_tags(self.title),
            authors=tuple(one.author.display_name for one in self.authorships),
            venue=self.primary_location.source.display_name,
            published=PartialDate.parse(self.publication_date or str(self.publication_year)),
            preprint=self.type == "preprint",
            retracted=self.is_retracted,
            abstract=without_tags(" ".join(word for _, word in words)),
            full_text=open_copy.pdf_url or open_copy.landing_page_url,
        )


class _Meta(Record):
    # The rest is not read: a keyless reply has a notice that is addressed to AI agents.
    next_cursor: str = ""


class _Reply(Record):
    results: list[_Work]
    meta: _Meta = _Meta()


_SELECT = {"select": ",".join(_Work.model_fields)}


class OpenAlexSearch(RemoteSearch):
    """Reads the abstracts, and the open copies of the first papers."""

    name = "openalex"
    full_texts = 3

    def wordings(self, query: SearchQuery) -> Sequence[str]:
        """Ask for all of the keywords, and then for any."""
        return [joint.join(keywords(query)) for joint in (" ", " OR ")]

    async def batches(self, words: str, query: SearchQuery) -> Batches:
        """Yield the works, following the cursor."""
        days = {"from": query.limits.first_day, "to": query.limits.last_day}
        dates = ",".join(f"{end}_publication_date:{day}" for end, day in days.items() if day)
        params = {"search": words, "filter": dates or None, "per_page": 25, **_SELECT}
        cursor = "*"
        while cursor:
            reply = await self._api.call(
                "/works", _Reply.model_validate_json, params | {"cursor": cursor}, search=True
            )
            yield [work.hit(query.limits) for work in reply.results]
            cursor = reply.meta.next_cursor

    async def look_up(self, url: str) -> Hit | None:
        """Return the work with this DOI or OpenAlex address. Any other is a page to read."""
        doi = doi_of(url)
        if not doi and host_of(url) != "openalex.org":
            return Hit(url=url, full_text=url)
        name = f"doi:{quote(doi)}" if doi else url.rpartition("/")[2]
        work = await self._api.call(f"/works/{name}", _Work.model_validate_json, _SELECT)
        return work.hit(Limits()).cleaned()

    async def full_text(self, hit: Hit, limits: Limits) -> Page | None:
        """Return the open copy, if there is one and its site is not excluded."""
        admits = Limits(excluded_sites=limits.excluded_sites).admits
        url = canonical_url(hit.full_text)
        return await self.fetcher.read(url, admits) if url and admits(url) else None

    @cached_property
    def _api(self) -> Api:
        key, setting = self.settings.openalex_api_key, self.settings.label("openalex_api_key")
        more = "Try again tomorrow" if key else f"Set {setting}, which is free, for more"
        service = Service(
            name="openalex",
            title="OpenAlex",
            url="https://api.openalex.org",
            credentials={"api_key": key},
            advice={401: f"Check {setting}", 429: f"Its daily allowance may be spent. {more}"},
        )
        return Api(self.services, service)
