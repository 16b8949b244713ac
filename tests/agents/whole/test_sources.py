"""Limits, given pages and several back ends, through the commands."""

import json
import sys

import pytest

from graphresearcher.agents import research
from tests.support import web
from tests.support.assistant import ask, connect, refusal
from tests.support.commands import asserted
from tests.support.manual import ROOT, blocks
from tests.support.research import url_of, write_document
from tests.support.servers import Reply, TavilyServer, result, tavily_error
from tests.support.web import Item, Site, article, no_waiting  # noqa: F401

pytestmark = pytest.mark.usefixtures("no_waiting")

COST = "How much did the Varn bridge cost?"
HIGH, LOW = "The Varn bridge cost €412 million.", "The Varn bridge cost €365 million."


@pytest.fixture
def site():
    with Site({"/a": article("Audit", HIGH)}) as site:
        yield site


@pytest.fixture
def tavily(monkeypatch):
    with TavilyServer([result("https://gazette.example/story", LOW)]) as server:
        monkeypatch.setenv("TAVILY_BASE_URL", server.url)
        yield server


def urls(found):
    return {source["url"] for source in found["sources"]}


@pytest.mark.parametrize(
    "arguments",
    [
        (COST, "--site", "audit.example"),
        (COST, "--exclude-site", "gazette.example"),
        (COST, "--until", "2024-05-05"),
        (f"{COST} site:audit.example",),
        (f"According to {url_of('audit.md')}, how much did the Varn bridge cost?",),
    ],
)
def test_limits_hold_for_files(command, docs, arguments):
    found = command("research", *arguments, "--docs", docs, "--json").json
    assert HIGH in asserted(found)
    assert url_of("gazette.md") not in urls(found)


def test_files_outside_the_limits_do_not_crowd_out_the_one_within(command, docs):
    for n in range(70):
        text = f"How much the Varn bridge cost: the Varn bridge cost €{n + 1} million."
        write_document(docs, f"old{n}.md", "Varn bridge cost", "Rumours", "2011-01-01", text)
    assert HIGH in asserted(
        command("research", COST, "--docs", docs, "--since", "2024", "--json").json
    )


def test_ask_and_refresh_keep_the_limits(command, tavily):
    tavily.search += [result("https://audit.example/story", f"{HIGH} It has four lanes.")]
    command("research", COST, "--exclude-site", "gazette.example", "--since", "2020", "--json")
    command("ask", "Which tolls does the Varn bridge have?", "--json")
    found = command("refresh", "--json").json
    sent = [one.body for one in tavily.requests if one.path == "/search"]
    assert any("tolls" in body["query"] for body in sent)
    assert all(body["exclude_domains"] == ["gazette.example"] for body in sent)
    assert all(body["start_date"] == "2020-01-01" for body in sent)
    assert urls(found) == {"https://audit.example/story"}


def test_a_given_page_is_read_and_nothing_is_searched(command, site, tavily):
    pdf = (ROOT / "examples/harbour-line/auditor-report.pdf").read_bytes()
    site.pages["/report"] = Reply(pdf, headers={"Content-Type": "application/pdf"})
    given = [f"--url={site.url}/{name}" for name in ("a", "report", "missing")]
    found = command("research", COST, *given, "--json").json
    assert HIGH in asserted(found)
    assert f"{site.url}/missing could not be read: the site answered HTTP 404." in found["notices"]
    found = command("ask", "What did the Harbour Line cost?", "--json").json
    assert any(one["page"] for one in found["evidence"])
    assert not tavily.requests


def test_an_address_in_the_question_is_the_source(command, site, tavily, monkeypatch):
    question = f"According to {site.url}/a, how much did the Varn bridge cost?"
    refused = command("research", question, "--json")
    assert "private address" in refused.out + refused.err and not site.visits
    monkeypatch.setenv("GRAPHRESEARCHER_ALLOW_PRIVATE_ADDRESSES", "true")
    assert urls(command("research", question, "--json").json) == {f"{site.url}/a"}
    assert not tavily.requests
    assert len(urls(command("research", question, "--web", "--json").json)) == 2


def test_with_docs_alone_an_address_is_never_fetched(command, docs, site, monkeypatch):
    monkeypatch.setenv("GRAPHRESEARCHER_ALLOW_PRIVATE_ADDRESSES", "true")
    found = command("research", f"{COST} See {site.url}/a", "--docs", docs, "--json").json
    assert (found["answered"], site.visits) == (False, [])
    assert "No file carries" in found["notices"][0]


def test_one_doi_is_one_source_and_a_failing_back_end_is_reported(command, tavily, monkeypatch):
    tavily.search = lambda _: tavily_error(432)
    paper = [Item(1, HIGH)]
    with Site({"/works": web.openalex(paper), "/search": web.europepmc(paper)}) as site:
        for name in ("OPENALEX", "EUROPEPMC"):
            monkeypatch.setenv(f"{name}_BASE_URL", site.url)
        chosen = [f"--search={name}" for name in ("tavily", "openalex", "europepmc")]
        found = command("research", COST, *chosen, "--json").json
    assert {"/works", "/search"} <= set(site.paths)
    assert (HIGH in asserted(found), len(found["sources"])) == (True, 1)
    assert sum("quota is spent" in notice for notice in found["notices"]) == 1
    assert all(one in command("report").out for one in ("Journal of Spans", "abstract only"))


def test_the_files_are_reported_on_when_the_keyless_cap_is_reached(command, docs, tavily):
    cap = {"error": {"code": "x", "message": "Limit", "retry_after_seconds": 86_400}}
    tavily.search = lambda _: Reply(cap, 429)
    found = command("research", COST, "--docs", docs, "--web", "--json").json
    assert HIGH in asserted(found)
    assert "TAVILY_API_KEY" in found["notices"][0]


def test_the_manuals_plug_in_works(site, tmp_path, monkeypatch):
    package = tmp_path / "newsroom-1.0.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Name: newsroom\nVersion: 1.0\n")
    (package / "entry_points.txt").write_text("[graphresearcher.search]\narchive = newsroom:search")
    (tmp_path / "newsroom.py").write_text(blocks("programs.md", "python")[-1])
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "newsroom", raising=False)
    monkeypatch.setenv("ARCHIVE_URL", f"{site.url}/archive")
    site.pages["/archive"] = [
        {"link": f"https://{name}.example/1", "headline": name, "body": text}
        for name, text in (("audit", HIGH), ("gazette", LOW))
    ]
    found = research(COST, search=["archive"], exclude_sites=["gazette.example"])
    assert found.answered and [one.title for one in found.sources] == ["audit"]
    site.pages["/archive"] = Reply("", 500)
    found = research(COST, search="archive", urls=[f"{site.url}/a"])
    assert found.answered and "archive failed (HTTPStatusError" in found.notices[0]


@pytest.mark.parametrize(
    ("option", "advice"),
    [
        ("--search=bing", "Choose from: tavily, searxng"),
        ("--search=searxng", "SEARXNG_BASE_URL"),
        ("--url=notes.txt", "use --docs"),
        ("--since=May", "such as 30d"),
        ("--site=a.example/news", "use --url"),
    ],
)
def test_a_wrong_choice_is_refused_before_anything_is_made(command, monkeypatch, option, advice):
    monkeypatch.delenv("SEARXNG_BASE_URL")
    ran = command("research", COST, option)
    assert (ran.status, advice in " ".join(ran.err.split())) == (2, True)
    assert not command("list").out


async def test_an_assistant_narrows_the_sources_and_cannot_widen_them(docs, site):
    async with connect(docs, exclude_sites=["gazette.example"]) as client:
        sources = {"sites": ["audit.example", "gazette.example"]}
        await ask(client, "research", question=COST, sources=sources)
        report = json.loads(
            (await client.call_tool("read_report", {"format": "json"})).content[0].text
        )
        assert urls(report) == {url_of("audit.md")}
        for wider in ({"search": ["wikipedia"]}, {"urls": [f"{site.url}/a"]}):
            assert "not the web" in await refusal(client, "research", question=COST, sources=wider)
    async with connect() as client:
        sources = {"urls": [f"{site.url}/a"]}
        assert "private" in await refusal(client, "research", question=COST, sources=sources)
    assert not site.visits


def test_the_report_states_the_limits_and_what_they_did(command, docs):
    (docs / "note.md").write_text("The Varn bridge cost €400 million.", encoding="utf-8")
    ran = command("research", f"{COST} -site:gazette.example", "--docs", docs, "--since", "2024")
    said = " ".join(ran.out.split())
    assert "Limits on the sources: not from gazette.example; published since 2024." in said
    assert "left out by these limits: 2." in said
    assert "outside these dates: 1." in said


def test_a_planner_reads_limits_and_routes_queries(command, serve_model, tavily, monkeypatch):
    def plan(asked, reply):
        assert "Back end arxiv: preprints" in asked.text
        queries = [{"text": "Varn fatigue models", "search": ["arxiv", "bing"]}]
        sites = {"excluded_sites": ["gazette.example", "invented.example", "not a site"]}
        return reply | sites | {"since": "2020", "until": "2021", "queries": queries}

    serve_model(plan=plan)
    with Site({"/api/query": web.arxiv([Item(1, HIGH)])}) as site:
        monkeypatch.setenv("ARXIV_BASE_URL", site.url)
        options = ("--search=tavily", "--search=arxiv", "--until=2030", "--depth=quick", "--json")
        found = command("research", f"{COST} Not the Gazette, and since 2020.", *options).json
    (sent,) = [one.body for one in tavily.requests]
    limits = (sent["exclude_domains"], sent["start_date"], sent["end_date"])
    assert limits == (["gazette.example"], "2020-01-01", "2030-12-31")
    assert any("fatigue" in one.params.get("search_query", "") for one in site.visits)
    assert urls(found) == {"https://arxiv.org/abs/2503.00001v2"}


def test_an_outage_is_never_nothing_found(command, docs, tavily):
    tavily.search = lambda _: tavily_error(432)
    said = command("research", "Who sings in the Orrin choir?", "--docs", docs, "--web").out
    assert "The search failed for" in said and "a search failed, so there may be one" in said
    assert "no answer found" not in said and "do not answer" not in said


def test_a_dead_link_in_a_follow_up_leaves_the_research_usable(command, tavily):
    command("research", COST, "--json")
    found = command(
        "ask", "What does https://dead.example/a say of the Varn bridge?", "--json"
    ).json
    assert (found["status"], found["follow_ups"][0]["answered"]) == ("done", False)
    assert "https://dead.example/a could not be read" in " ".join(found["notices"])


def test_a_request_to_summarise_a_page_takes_its_title_as_the_subject(command, site):
    site.pages["/a"] = article("The Varn bridge", HIGH)
    found = command("research", "Summarise", "--url", f"{site.url}/a", "--json").json
    assert found["queries"][0]["text"] == "Summarise The Varn bridge"
    assert HIGH in asserted(found)
