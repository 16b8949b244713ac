"""From an article to the document that it cites, and retractions."""

import pytest

from tests.support import web
from tests.support.research import write_document
from tests.support.servers import Reply, TavilyServer, result
from tests.support.web import Item, Site, article, no_waiting  # noqa: F401

pytestmark = pytest.mark.usefixtures("no_waiting")

COST = "How much did the Varn bridge cost?"
TRUE, WRONG = "The Varn bridge cost €412 million.", "The Varn bridge cost €365 million."
STUDY = Item(1, TRUE)
DOI = f"https://doi.org/{STUDY.doi}"
FILLERS = ["Tolls may rise.", "Ferries still run.", "Winter was mild.", "Gulls nest there.", "Go."]


@pytest.fixture
def site(monkeypatch):
    with Site({"/study": article("Audit of the spans", TRUE)}) as site:
        monkeypatch.setenv("GRAPHRESEARCHER_ALLOW_PRIVATE_ADDRESSES", "true")
        for name in ("OPENALEX", "CROSSREF", "WAYBACK"):
            monkeypatch.setenv(f"{name}_BASE_URL", site.url)
        yield site


@pytest.fixture
def news(monkeypatch):
    """Have the search find articles that each give a figure and link to an address."""

    def publish(claim, url, count=1):
        server.search = [
            result(f"https://news{n}.example/a", f"{claim} So says [a study]({url}). {filler}")
            for n, filler in enumerate(FILLERS[:count])
        ]

    with TavilyServer() as server:
        monkeypatch.setenv("TAVILY_BASE_URL", server.url)
        publish.server = server
        yield publish


def report(command):
    return " ".join(command("report").out.translate(dict.fromkeys(map(ord, "\\`*"))).split())


def test_articles_that_misquote_a_study_are_one_source_in_conflict_with_it(command, site, news):
    news(WRONG, f"{site.url}/study", 5)
    found = command("research", COST, "--json").json
    (conflict,) = found["conflicts"]
    sides = {side["label"]: side for side in conflict["sides"]}
    assert {label: one["independent_sources"] for label, one in sides.items()} == {
        "€365 million": 1,
        "€412 million": 1,
    }
    assert len(sides["€365 million"]["evidence"]) == 5
    preferred = conflict["sides"][conflict["proposal"]["side"] - 1]
    assert (conflict["kind"], preferred["label"]) == ("source_quality", "€412 million")
    assert command("sparql", "--saved", "who-cites-whom").out.count("found") == 5
    assert site.paths.count("/study") == 1
    assert command("audit").status == 0


def test_a_misquote_that_a_model_overlooks_is_still_a_conflict(command, site, news, serve_model):
    serve_model(judge=lambda asked, reply: {name: [] for name in reply})
    news(WRONG, f"{site.url}/study")
    found = command("research", COST, "--json").json
    assert [one["kind"] for one in found["conflicts"]] == ["source_quality"]


def test_a_faithful_article_adds_no_independent_support(command, site, news):
    news(TRUE, f"{site.url}/study", 2)
    assert command("research", COST, "--json").json["conflicts"] == []
    assert "single independent source" in report(command)


def test_a_document_that_cannot_be_had_is_cited_not_seen(command, site, news):
    site.pages["/study"] = Reply("", 403)
    news(WRONG, f"{site.url}/study", 2)
    command("research", COST, "--json")
    assert f"Cited, not seen: {site.url}/study (the site answered HTTP 403)" in report(command)
    assert "single independent source" in report(command)


@pytest.mark.parametrize("why", ["private address", "outside the limits"])
def test_a_link_is_not_followed_where_a_result_could_not_lead(
    command, site, news, monkeypatch, why
):
    news(WRONG, f"{site.url}/study")
    options = ["--exclude-site", "127.0.0.1"] if "limits" in why else []
    monkeypatch.setenv("GRAPHRESEARCHER_ALLOW_PRIVATE_ADDRESSES", str(bool(options)))
    command("research", COST, *options, "--json")
    assert why in report(command) and not site.visits


def test_among_files_a_doi_leads_to_the_file_and_nothing_leaves(command, site, tmp_path):
    (docs := tmp_path / "docs").mkdir()
    (docs / "study.md").write_text(f"---\ndoi: {STUDY.doi}\n---\n\n{TRUE}\n", encoding="utf-8")
    write_document(docs, "post.md", "Bill", "Post", "2025", f"{WRONG} The source is [this]({DOI}).")
    found = command("research", COST, "--docs", docs, "--json").json
    assert [one["kind"] for one in found["conflicts"]] == ["source_quality"]
    assert not site.visits


@pytest.mark.parametrize("update", ["retraction", "correction"])
def test_a_retracted_paper_is_flagged_and_proposed_for_distrust(command, site, news, update):
    abstract = f"<jats:p>{TRUE}</jats:p>"
    site.pages[f"/works/{STUDY.doi}"] = web.crossref(STUDY, update, abstract=abstract)
    news(WRONG, DOI)
    found = command("research", COST, "--json").json
    said, retracted = report(command), update == "retraction"
    (paper,) = [one for one in found["sources"] if one["doi"]]
    assert (paper["retracted"], paper["abstract_only"]) == (retracted, True)
    assert TRUE in said and "abstract only" in said
    flags = ("[RETRACTED]", "The proposal is to distrust it", "A retracted paper")
    assert [flag in said for flag in flags] == [retracted] * 3
    assert ("reject" in command("sparql", "--saved", "current-rulings").out) == retracted
    assert command("distrust", DOI).status == command("audit").status == 0


def test_a_failed_check_for_retraction_is_told(command, site):
    site.pages = {"/works": web.openalex([STUDY]), f"/works/{STUDY.doi}": Reply("", 503)}
    (notice,) = command("research", COST, "--search", "openalex", "--json").json["notices"]
    assert notice.startswith("1 paper could not be checked for retraction")


@pytest.mark.parametrize(
    "page", [Reply("", 503), article("One moment", "Are you human?")], ids=["outage", "challenge"]
)
def test_a_refresh_names_the_pages_that_it_could_not_read(command, site, page):
    site.pages["/study"] = article("Audit", TRUE, *FILLERS * 4)
    command("research", COST, "--url", f"{site.url}/study", "--json")
    site.pages["/study"] = page
    ran = command("refresh", "--json")
    assert "Nothing has changed" not in ran.err and ran.json["changes"] == []
    assert f"could not be read again, and may have changed: {site.url}/study" in report(command)


def test_pages_that_tavily_cannot_read_are_not_called_unchanged(command, news):
    news.server.search = [result("https://news.example/a", TRUE)]
    command("research", COST, "--json")
    news.server.search = []
    failed = [{"url": "https://news.example/a", "error": "Timed out"}]
    news.server._extract = lambda urls: Reply({"results": [], "failed_results": failed})
    ran = command("refresh", "--headless")
    assert "Nothing has changed" not in ran.out + ran.err
    assert "1 of 1 source could not be read again" in report(command)


@pytest.mark.parametrize("by_index", [False, True])
def test_a_page_that_is_gone_gets_its_wayback_copy(command, site, by_index):
    url, stamp = f"{site.url}/study", "20250901120301"
    command("research", COST, "--url", url, "--json")
    closest = {} if by_index else {"closest": {"status": "200", "timestamp": stamp}}
    site.pages = {
        "/wayback/available": {"url": url, "archived_snapshots": closest},
        "/cdx/search/cdx": [["urlkey", "timestamp"], ["study", stamp]],
    }
    assert [one["kind"] for one in command("refresh", "--json").json["changes"]] == ["gone"]
    assert f"https://web.archive.org/web/{stamp}/{url}" in report(command)
    assert ("/cdx/search/cdx" in site.paths) == by_index
