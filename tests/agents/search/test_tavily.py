import sys
import traceback

import pytest

from graphresearcher.agents.middleware import retries
from graphresearcher.agents.search.base import SearchError, SearchQuery
from graphresearcher.agents.search.limits import Limits
from graphresearcher.agents.web import hits
from tests.support.servers import DROP, HANG, TRICKLE, Reply, TavilyServer, result, tavily_error
from tests.support.services import WEB_KEY, running

URL = "https://www.news.example/bridge"
FACT = "The bridge cost 41 million euros."
TEXT = "# Works\n\nThe **bridge** cost [41 million](https://ads.example) euros. Rain fell all week."


@pytest.fixture
def web(monkeypatch):
    monkeypatch.setattr(retries, "FIRST_WAIT", 0.001)
    page = result(f"{URL}?utm_source=x", TEXT, published_date="Thu, 02 May 2024 10:00:00 GMT")
    with TavilyServer([page]) as web:
        yield web


async def search(services, words="bridge cost"):
    return await services.web.search(SearchQuery(words), 5)


def keyless_limit(seconds):
    return Reply({"error": {"code": "x", "message": "Limit", "retry_after_seconds": seconds}}, 429)


async def test_a_search_gives_clean_ranked_passages(web, tmp_path):
    async with running(tmp_path, web=web) as services:
        best = (await search(services)).passages[0]
    page = best.page
    assert (best.text, page.published, page.publisher) == (FACT, "2024-05-02", "news.example")
    assert page.url.endswith("news.example/bridge")
    assert not page.snippet
    assert web.requests[0].headers["authorization"] == f"Bearer {WEB_KEY}"
    assert web.requests[0].headers["x-client-source"] == "tavily-python"
    assert (services.ledger.spent().searches, services.events) == (1, [])


async def test_limits_are_sent_and_enforced(web, tmp_path):
    web.search += [
        result("https://old.forum.example/a", FACT),
        result("https://news.example/old", FACT, published_date="2019-01-01"),
        result(
            "https://news.example/touched", f"3 May 2019\n\n{FACT}", published_date="2024-06-01"
        ),
    ]
    limits = Limits.parse(["example"], ["forum.example"], "2024", "2024-06")
    async with running(tmp_path, web=web) as services:
        found = await services.web.search(SearchQuery("bridge cost", None, limits, True), 9)
    assert ({one.page.url for one in found.passages}, len(found.left_out)) == ({URL}, 3)
    assert (
        web.requests[0].body.items()
        >= {
            "include_domains": ["example"],
            "exclude_domains": ["forum.example"],
            "start_date": "2024-01-01",
            "end_date": "2024-06-30",
            "topic": "news",
        }.items()
    )


async def test_a_refresh_asks_for_new_copies_within_tavilys_longest_timeout(web, tmp_path):
    async with running(tmp_path, web=web, fresh=True, search_timeout=300) as services:
        await search(services)
        await services.web.fetch([URL])
    assert [request.body["max_age_hours"] for request in web.requests] == [0, 0]
    assert web.requests[1].body["timeout"] == 60


async def test_keyless_mode_is_announced_once(web, tmp_path, monkeypatch):
    monkeypatch.setenv("TAVILY_API_KEY", WEB_KEY)
    async with running(tmp_path, web=web, tavily_api_key=None) as services:
        await search(services)
        await search(services, "rain")
    (event,) = services.events
    assert "keyless" in event.message
    assert {request.headers["x-tavily-access-mode"] for request in web.requests} == {"keyless"}
    assert not any("authorization" in request.headers for request in web.requests)


@pytest.mark.parametrize("middle", ["background " * 90, "桥" * 900])
async def test_a_long_query_keeps_its_start_and_its_end(web, tmp_path, middle):
    async with running(tmp_path, web=web) as services:
        found = await search(services, f"Bridge {middle} cost?")
    assert web.queries == [found.words]
    assert found.words.startswith("Bridge")
    assert found.words.endswith("cost?")


@pytest.mark.parametrize(
    "found", [[], [result("file:///notes.txt", TEXT), result("", TEXT), {"url": URL}]]
)
async def test_nothing_usable_gives_no_passages(web, tmp_path, found):
    web.search = found
    async with running(tmp_path, web=web) as services:
        assert (await search(services)).passages == ()


async def test_a_missing_text_is_extracted_and_else_the_snippet_is_marked(web, tmp_path):
    other = "https://other.example/a"
    snippet = "The bridge cost far more [...] than the tunnel."
    web.search = [result(url, snippet, raw_content=None) for url in (URL, other)]
    web.pages = {URL: TEXT}
    for _ in range(2):
        async with running(tmp_path, web=web) as services:
            passages = (await search(services)).passages
        assert {(FACT, False), ("The bridge cost far more", True)} <= {
            (each.text, each.page.snippet) for each in passages
        }
    assert [request.path for request in web.requests] == ["/search", "/extract"]


async def test_a_failing_extract_leaves_the_snippets(web, tmp_path):
    web.script(Reply({"results": [result(URL, FACT, raw_content=None)]}), tavily_error(403))
    async with running(tmp_path, web=web) as services:
        assert (await search(services)).passages[0].page.snippet
        assert (await search(services, "rain")).passages
    assert "could not read some pages" in services.events[0].message


async def test_a_huge_page_is_cut_at_a_sentence(web, tmp_path, monkeypatch):
    monkeypatch.setattr(hits, "MAX_PAGE", 1000)
    web.search = [result(URL, f"{FACT} " * 100)]
    async with running(tmp_path, web=web) as services:
        text = (await search(services)).passages[0].page.text
    assert 900 < len(text) <= 1000
    assert text.endswith(FACT)


async def test_the_cache_is_free_and_fresh_goes_past_it(web, tmp_path):
    web.search = [result(URL, f"{FACT} Served for {WEB_KEY}.")]
    counts = []
    for fresh in (False, False, True):
        async with running(tmp_path / "cache", web=web, fresh=fresh) as services:
            await search(services)
            await services.web.fetch([URL])
        counts.append((len(web.requests), services.ledger.spent().searches))
    assert counts == [(2, 1), (2, 0), (4, 1)]
    assert not any(WEB_KEY in file.read_text() for file in (tmp_path / "cache").iterdir())


async def test_fetch_tells_gone_from_unknown_and_never_sends_a_path(web, tmp_path):
    urls = [f"{URL}/{n}" for n in range(400, 425)]
    unsure = [{"url": url, "error": f"Timed out on {url}"} for url in urls[:20]]
    web.script(Reply({"results": [], "failed_results": unsure}))
    web.pages = {urls[-1]: TEXT}
    async with running(tmp_path, web=web) as services:
        pages = await services.web.fetch([*urls, "file:///private/notes.txt"])
    assert FACT in pages.pop(urls[-1]).text
    assert pages == dict.fromkeys(urls[20:-1])
    assert "private" not in str(web.requests)


@pytest.mark.parametrize(
    "setback",
    [
        tavily_error(429, headers={"Retry-After": "0"}),
        keyless_limit(0),
        tavily_error(502),
        Reply("<html>"),
        Reply([]),
        DROP,
    ],
)
async def test_a_setback_is_retried_and_shown(web, tmp_path, setback):
    web.script(setback)
    async with running(tmp_path, web=web) as services:
        assert (await search(services)).passages
    assert "Retry 1 of 3" in services.events[0].message


@pytest.mark.parametrize("reply", [HANG, TRICKLE, tavily_error(500), tavily_error(400)])
async def test_one_failed_search_is_not_fatal(web, tmp_path, reply):
    web.search = lambda query: reply
    async with running(tmp_path, web=web, search_timeout=0.1, retries=1) as services:
        with pytest.raises(SearchError) as raised:
            await search(services)
    assert not raised.value.fatal


@pytest.mark.parametrize(
    ("reply", "advice"),
    [
        (tavily_error(401, f"Unknown key {WEB_KEY}"), "TAVILY_API_KEY"),
        (tavily_error(432), "quota is spent"),
        (tavily_error(433), "quota is spent"),
        (keyless_limit(86_400), "Try again later"),
        (Reply("Not found", 404), "TAVILY_BASE_URL"),
    ],
)
async def test_a_lasting_failure_stops_at_once_with_advice(web, tmp_path, reply, advice):
    web.script(reply)
    async with running(tmp_path, web=web) as services:
        for _ in range(2):
            with pytest.raises(SearchError, match=advice) as raised:
                await search(services)
            assert raised.value.fatal
            assert WEB_KEY not in "".join(traceback.format_exception(raised.value))
    assert len(web.requests) == 1


async def test_no_service_at_all_is_fatal(web, tmp_path):
    with TavilyServer() as stopped:
        pass
    async with running(tmp_path, web=stopped) as services:
        with pytest.raises(SearchError, match="cannot be reached.*TAVILY_BASE_URL") as raised:
            await search(services)
    assert raised.value.fatal


async def test_the_library_is_imported_by_the_first_search(web, tmp_path, monkeypatch):
    for name in ("search.tavily", "web.tavily_client"):
        monkeypatch.delitem(sys.modules, f"graphresearcher.agents.{name}", raising=False)
    monkeypatch.delitem(sys.modules, "tavily", raising=False)
    async with running(tmp_path, web=web) as services:
        backend = services.web
        assert "tavily" not in sys.modules
        await backend.search(SearchQuery("bridge cost"), 5)
        assert "tavily" in sys.modules
