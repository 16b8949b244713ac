"""Searches the life sciences in Europe PMC, which includes PubMed."""

import asyncio
import re
from collections.abc import Sequence
from functools import cached_property

from lxml import etree

from ...ontology.text import one_line
from ...ontology.values import PartialDate
from ..documents.page import Page
from ..web.api import Api, Params, Service
from ..web.errors import ServiceError
from ..web.hits import Hit
from ..web.replies import Record, as_markdown, parse_xml, without_tags
from .base import SearchQuery
from .limits import Limits
from .remote import Batches, RemoteSearch, keywords

_SITE = "https://europepmc.org/article"


class _Author(Record):
    fullName: str = ""
    firstName: str = ""
    lastName: str = ""
    collectiveName: str = ""

    def name(self) -> str:
        whole = self.firstName and f"{self.firstName} {self.lastName}"
        return whole or self.collectiveName or self.fullName


class _Venue(Record):
    title: str = ""
    publisher: str = ""


class _Issue(Record):
    journal: _Venue = _Venue()


class _Paper(Record):
    id: str = ""
    source: str = ""
    doi: str = ""
    pmcid: str = ""
    title: str = ""
    abstractText: str = ""
    firstPublicationDate: str = ""
    pubYear: str = ""
    isOpenAccess: str = "N"
    authorList: dict[str, list[_Author]] = {}
    pubTypeList: dict[str, list[str]] = {}
    journalInfo: _Issue = _Issue()
    bookOrReportDetails: _Venue = _Venue()

    def hit(self) -> Hit:
        types = [one.lower() for one in self.pubTypeList.get("pubType", [])]
        is_open = self.isOpenAccess == "Y" and self.pmcid.isalnum()
        return Hit(
            url=f"{_SITE}/{self.source}/{self.id}",
            doi=self.doi,
            title=without_tags(self.title).removesuffix("."),
            authors=tuple(one.name() for one in self.authorList.get("author", [])),
            venue=self.journalInfo.journal.title or self.bookOrReportDetails.publisher,
            published=PartialDate.parse(self.firstPublicationDate or self.pubYear),
            preprint=self.source == "PPR",
            retracted="retracted publication" in types,
            abstract=without_tags(self.abstractText),
            full_text=f"/{self.pmcid}/fullTextXML" if is_open else "",
        )


class _Reply(Record):
    resultList: dict[str, list[_Paper]] | None = None
    nextCursorMark: str = ""
    errMsg: str = ""

    def hits(self) -> list[Hit]:
        return [paper.hit() for paper in (self.resultList or {}).get("result", [])]


class EuropePmcSearch(RemoteSearch):
    """Reads the abstracts, and the open full text of the first papers, without its tables."""

    name = "europepmc"
    full_texts = 3

    def wordings(self, query: SearchQuery) -> Sequence[str]:
        """Ask for all of the keywords, and then for any, within the dates."""
        words, limits = keywords(query), query.limits
        wordings = [joint.join(words) for joint in (" ", " OR ")]
        if not (words and (limits.since or limits.until)):
            return wordings
        span = f"{limits.first_day or '1000-01-01'} TO {limits.last_day or '2999-12-31'}"
        return [f"({one}) AND FIRST_PDATE:[{span}]" for one in wordings]

    async def batches(self, words: str, query: SearchQuery) -> Batches:
        """Yield the papers until the cursor stands still."""
        cursor, last = "*", ""
        while cursor not in ("", last):
            reply = await self._find({"query": words, "cursorMark": cursor}, search=True)
            yield reply.hits()
            cursor, last = reply.nextCursorMark, cursor

    async def look_up(self, url: str) -> Hit | None:
        """Return the paper at a Europe PMC address."""
        if not (name := re.fullmatch(rf"{re.escape(_SITE)}/(\w+)/(\w+)", url)):
            return None
        hits = (await self._find({"query": f"SRC:{name[1]} AND EXT_ID:{name[2]}"})).hits()
        return hits[0].cleaned() if hits else None

    async def full_text(self, hit: Hit, limits: Limits) -> Page | None:
        """Return the article, if it is open access."""
        if not hit.full_text:
            return None
        text = await self._api.call(hit.full_text, _article)
        return await asyncio.to_thread(Hit(url=hit.url, text=text).page)

    async def _find(self, params: Params, *, search: bool = False) -> _Reply:
        params = {"format": "json", "resultType": "core", "pageSize": self.results, **params}
        return await self._api.call("/search", _parse, params, search=search)

    @cached_property
    def _api(self) -> Api:
        url = "https://www.ebi.ac.uk/europepmc/webservices/rest"
        return Api(self.services, Service(name="europepmc", title="Europe PMC", url=url))


def _parse(text: str) -> _Reply:
    reply = _Reply.model_validate_json(text)
    if reply.errMsg:
        raise ServiceError(f"Europe PMC refused the request ({one_line(reply.errMsg)[:300]}).")
    if reply.resultList is None:
        raise ValueError("The reply has no results.")
    return reply


def _article(text: str) -> str:
    """Return the abstract and the body of a JATS article as Markdown."""
    article = parse_xml(text, "article")
    etree.strip_elements(article, "table-wrap", "fig", "sub-article", with_tail=False)
    for raised in article.iter("sup"):
        # Run into the text, an exponent or a reference's number would change a figure.
        mark = ("[", "]") if raised.find("xref") is not None else ("^", "")
        words = "".join(raised.itertext()).join(mark)
        raised.clear(keep_tail=True)
        raised.text = words
    return as_markdown(
        (2 if block.tag == "title" else 0, "".join(block.itertext()))
        for part in article.iter("abstract", "body")
        for block in part.iter("title", "p")
        if next(block.iterancestors("p"), None) is None
    )
