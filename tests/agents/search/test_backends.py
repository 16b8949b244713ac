"""Each back end but Tavily, against a loopback server in the shape of its service."""

from contextlib import asynccontextmanager
from datetime import date, timedelta

import pytest

from graphresearcher.agents.search import registry
from graphresearcher.agents.search.base import SearchError, SearchQuery
from graphresearcher.agents.search.limits import Limits
from graphresearcher.agents.web.fetcher import Fetcher
from tests.support import web
from tests.support.manual import ROOT
from tests.support.servers import Reply
from tests.support.services import running
from tests.support.web import Item, Site, no_waiting  # noqa: F401

pytestmark = pytest.mark.usefixtures("no_waiting")

FACT = "The Varn bridge cost 41 million euros."
NEW, OLD = Item(1, FACT), Item(2, "The Varn bridge cost 9 million euros.", "2011-01-01")
PATHS = {
    "searxng": "/search",
    "wikipedia": "/w/api.php",
    "openalex": "/works",
    "arxiv": "/api/query",
    "europepmc": "/search",
}
ARXIV_ERROR = (
    "<entry><id>https://arxiv.org/api/errors#bad</id><title>Error</title>"
    "<summary>bad query</summary></entry>"
)
each = pytest.mark.parametrize("name", PATHS)


@pytest.fixture
def site():
    with Site() as site:
        yield site


@pytest.fixture
def backend(site, tmp_path):
    @asynccontextmanager
    async def use(name, **settings):
        settings = {f"{name}_base_url": site.url, "allow_private_addresses": True} | settings
        async with running(tmp_path / "cache", **settings) as services:
            yield registry.create(name, services, Fetcher(services))

    return use


@pytest.fixture
def search(backend):
    async def search(name, text="What did the Varn bridge cost?", limits=None, **settings):
        async with backend(name, **settings) as made:
            return await made.search(SearchQuery(text, limits=limits or Limits()), 10)

    return search


def reply(name, items, more=False):
    return getattr(web, name)(items, more)


def pages(found):
    return list({passage.page.url: passage.page for passage in found.passages}.values())


@each
async def test_results_become_dated_passages_and_are_cached(name, site, search):
    site.pages[PATHS[name]] = reply(name, [NEW])
    found = await search(name)
    assert FACT in [passage.text for passage in found.passages]
    assert [(page.title, page.published) for page in pages(found)] == [("Paper 1", "2025-03-04")]
    assert site.visits[0].headers["user-agent"].startswith("GraphResearcher/")
    site.pages.clear()
    assert await search(name) == found


@each
async def test_no_results_are_no_failure(name, site, search):
    site.pages[PATHS[name]] = reply(name, [])
    assert (await search(name)).passages == ()


@pytest.mark.parametrize(
    ("name", "parameter", "value"),
    [
        ("searxng", "pageno", "2"),
        ("wikipedia", "sroffset", "1"),
        ("openalex", "cursor", "second"),
        ("arxiv", "start", "1"),
        ("europepmc", "cursorMark", "second"),
    ],
)
async def test_paging_goes_on_past_what_the_limits_leave_out(name, parameter, value, site, search):
    site.script += [reply(name, [OLD], more=True), reply(name, [NEW])]
    found = await search(name, limits=Limits.parse(since="2025"))
    assert site.visits[1].params[parameter] == value
    assert [page.title for page in pages(found)] == ["Paper 1"]
    assert len(found.left_out) == 1


@each
async def test_a_429_is_retried_and_a_lasting_one_fails(name, site, search):
    busy = Reply("Slow down", 429, {"Retry-After": "0"})
    site.script += [busy, reply(name, [NEW])]
    assert (await search(name)).passages
    site.pages[PATHS[name]] = busy
    with pytest.raises(SearchError, match="HTTP 429") as raised:
        await search(name, "Varn tolls")
    assert raised.value.fatal == (name != "arxiv")


@each
@pytest.mark.parametrize("body", ["<html>Sign in</html>", "", [], {}, '{"results": [{"url": "ht'])
async def test_a_malformed_reply_is_a_failure(name, body, site, search):
    site.pages[PATHS[name]] = Reply(body)
    with pytest.raises(SearchError, match="malformed"):
        await search(name, retries=0)


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [
        ("searxng", Reply("<html>Forbidden", 403), "json to search.formats"),
        ("searxng", web.searxng([], failed=[["brave", "CAPTCHA"]]), "brave: CAPTCHA"),
        ("wikipedia", {"error": {"code": "x", "info": "Search is too busy"}}, "too busy"),
        ("openalex", Reply({"error": "Invalid", "message": "No such filter"}, 400), "such filter"),
        ("openalex", Reply("<!doctype html>", 404), "OPENALEX_BASE_URL"),
        ("arxiv", Reply(web.feed(ARXIV_ERROR, 1), 400), "bad query"),
        ("arxiv", web.feed(ARXIV_ERROR, 1), "bad query"),
        ("arxiv", Reply("", 406), "HTTP 406. Try again later"),
        ("europepmc", {"errCode": 404, "errMsg": "No search criteria"}, "No search criteria"),
    ],
)
async def test_a_services_own_error_is_told(name, answer, message, site, search):
    site.pages[PATHS[name]] = answer
    with pytest.raises(SearchError, match=message):
        await search(name, retries=0)


@pytest.mark.parametrize(
    ("name", "sent"),
    [
        ("searxng", "Varn cost? site:a.example -site:b.example"),
        ("openalex", "from_publication_date:2024-05-01,to_publication_date:2024-12-31"),
        ("arxiv", "(all:varn AND all:cost) AND submittedDate:[202405010000 TO 202412312359]"),
        ("europepmc", "(varn cost) AND FIRST_PDATE:[2024-05-01 TO 2024-12-31]"),
        ("wikipedia", "varn cost"),
        ("openalex", "varn OR cost"),
    ],
)
async def test_limits_and_words_are_sent_in_the_services_syntax(name, sent, site, search):
    site.pages[PATHS[name]] = reply(name, [])
    await search(
        name, "!Varn :cost?", Limits.parse(["a.example"], ["b.example"], "2024-05", "2024")
    )
    assert sent in [value for visit in site.visits for value in visit.params.values()]


async def test_searxng_is_sent_the_narrowest_range_that_holds_the_limit(site, search):
    site.pages["/search"] = web.searxng([])
    for days in (3, 200, 900):
        await search("searxng", limits=Limits.parse(since=str(date.today() - timedelta(days))))
    assert [visit.params.get("time_range") for visit in site.visits] == ["month", "year", None]


async def test_searxngs_pages_are_fetched_and_a_snippet_is_the_last_resort(site, search):
    items = [
        Item(n, "4 Mar 2025 ... The bridge cost less ... than the Varn tunnel") for n in (1, 2, 3)
    ]
    site.pages = {
        "/search": web.searxng(items, site=site.url),
        "/1": web.article("Costs", FACT),
        "/2": Reply("", 503),
    }
    found = await search("searxng")
    read = {(one.page.url[-1], one.text, one.page.snippet) for one in found.passages}
    assert {("1", FACT, False), ("2", "The bridge cost less", True)} <= read
    assert len(pages(found)) == 2


async def test_a_wikipedia_article_is_read_whole_and_can_be_gone(site, backend):
    extract = f"Varn is a town.\n\n\n== Costs ==\n{FACT} Its tolls are 2*3*4 euros."

    def answer(visit):
        if "srsearch" in visit.params:
            return web.wikipedia([Item(1, "about the bridge")])
        known = visit.params["titles"] == "Paper 1"
        return {"query": {"pages": {"1": {"extract": extract} if known else {"missing": ""}}}}

    site.pages["/w/api.php"] = answer
    async with backend("wikipedia", contact="ilse@varn.example") as made:
        (page,) = pages(await made.search(SearchQuery("Varn bridge cost"), 5))
        again = await made.fetch([page.url, f"{site.url}/wiki/Other", "https://a.example/wiki/A"])
    assert FACT in page.text and "2*3*4" in page.text and "==" not in page.text
    assert {url: one and one.text for url, one in again.items()} == {
        page.url: page.text,
        f"{site.url}/wiki/Other": None,
    }
    assert "ilse@varn.example" in site.visits[0].headers["user-agent"]


@pytest.mark.parametrize(
    ("name", "venue", "doi"),
    [
        ("openalex", "Journal of Spans", NEW.doi),
        ("europepmc", "Journal of Spans", NEW.doi),
        ("arxiv", "arXiv", "10.48550/arxiv.2503.00001"),
    ],
)
async def test_a_paper_carries_its_details(name, venue, doi, site, search):
    site.pages[PATHS[name]] = reply(name, [NEW])
    (page,) = pages(await search(name))
    assert (page.authors, page.venue, page.doi) == (("Ilse Brandvold",), venue, doi)
    assert (page.abstract_only, page.preprint, page.retracted) == (True, name == "arxiv", False)
    assert "agents" not in page.text


async def test_an_open_pdf_is_read_in_place_of_the_abstract(site, search):
    pdf = (ROOT / "examples/harbour-line/university-study.pdf").read_bytes()
    copy = {"pdf_url": f"{site.url}/pdf/2503.00001v2"}
    site.pages = {
        "/works": web.openalex([NEW], best_oa_location=copy, is_retracted=True),
        "/api/query": web.arxiv([NEW]),
        "/pdf/2503.00001v2": Reply(pdf, headers={"Content-Type": "application/octet-stream"}),
    }
    read = [pages(await search(name, "Harbour Line"))[0] for name in ("openalex", "arxiv")]
    assert [(page.url, page.abstract_only, page.retracted) for page in read] == [
        (f"https://doi.org/{NEW.doi}", False, True),
        ("https://arxiv.org/abs/2503.00001v2", False, False),
    ]


async def test_europe_pmcs_full_text_keeps_exponents_and_references_apart_from_figures(
    site, search
):
    site.pages = {
        "/search": web.europepmc([NEW], isOpenAccess="Y", pmcid="PMC7"),
        "/PMC7/fullTextXML": (
            f"<article><front><abstract><p>{FACT}</p></abstract></front><body><sec>"
            "<title>Loads</title><p>The bridge bore 10<sup>6</sup> cars in 2024<sup><xref>3</xref>"
            "</sup>, and none of its <italic>cables</italic> had to be replaced.</p></sec></body>"
            "<back><ref-list><title>References</title></ref-list></back></article>"
        ),
    }
    (page,) = pages(await search("europepmc"))
    assert "10^6 cars in 2024[3], and none of its cables" in page.text
    assert not page.abstract_only and "References" not in page.text


async def test_openalexs_key_is_sent_and_kept_nowhere(site, search, tmp_path):
    key = "oa-5f2b9c0d7e"
    site.script += [web.openalex([Item(1, f"{FACT} For {key}.")]), Reply(f"Bad key {key}", 401)]
    found = await search("openalex", openalex_api_key=key)
    with pytest.raises(SearchError, match="OPENALEX_API_KEY") as raised:
        await search("openalex", "Varn tolls", openalex_api_key=key)
    assert site.visits[0].params["api_key"] == key
    cached = [file.read_text() for file in (tmp_path / "cache").iterdir()]
    assert key not in str([raised.value, found, cached])
