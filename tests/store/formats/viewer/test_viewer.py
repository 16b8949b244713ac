import json
import re
from itertools import pairwise

import pytest
from pyld import jsonld

from graphresearcher.ontology.records import SearchRun, Source
from graphresearcher.store import Line, Workspace
from graphresearcher.store.formats.export import export
from tests.support.reports import COST, LATE, MARKUP, RIVAL, TOLL, bridge, everywhere, state
from tests.support.research import QUESTION

FINDING = "The auditor puts the cost at €41 million."


@pytest.fixture
def show(browser, tmp_path):
    """Open the page of a research. Whatever a test then does, it fetches nothing."""
    page = tmp_path / "graph.html"

    def show(fill=bridge, **size):
        if fill:
            page.write_text(exported(fill, "html"), encoding="utf-8")
        browser.open(page.as_uri(), **size)

    yield show
    assert browser.requests == [page.as_uri()] and not browser.problems


@pytest.fixture
def pick(browser, tmp_path):
    def pick(text):
        (tmp_path / "other.jsonld").write_text(text, encoding="utf-8")
        browser.pick_file(tmp_path / "other.jsonld")
        browser.wait_for("!document.querySelector('[type=file]').value")

    return pick


def exported(fill, format):
    with Workspace().create(None, fill) as graph:
        return export(graph, format)


def cards(browser, kind):
    return browser.texts(f".card[data-kind={kind}] span")


def test_a_sentence_leads_to_its_query_and_its_quote(browser, show, command, docs, model):
    result = command("research", QUESTION, "--docs", docs, "--json").json
    assert command("export", "--format", "html", "-o", "graph.html").status == 0
    show(None)
    assert browser.texts("h1") == [QUESTION]
    sentences = (one for section in result["sections"] for one in section["sentences"])
    opened = next(one for one in sentences if "opened on" in one["text"])
    browser.click(".card[data-kind=Sentence]", opened["text"])
    assert cards(browser, "Source") == ["First cars cross the fjord"]
    assert browser.texts("aside mark") == ["The Varn bridge opened on 17 September 2023."]
    assert any("open" in query for query in cards(browser, "Query"))


def test_a_quote_is_cut_from_its_document_by_code_points(browser, show):
    show()
    browser.click(".card", FINDING)
    assert cards(browser, "Evidence") == [f"“{COST}”"]
    assert browser.texts("aside blockquote") == [f"🌉 Findings\n{COST} {LATE}\n{TOLL}"]
    assert browser.texts("aside mark") == [COST]
    assert browser.texts("figcaption") == [
        "City Auditor · 2024-05-02 · page 2 · Audit of the bridge"
    ]
    assert browser.each("figcaption a", "e.href") == ["https://audit.example/bridge.pdf"]


def test_a_trail_keeps_apart_the_queries_that_share_a_source(browser, show):
    def fill(graph):
        request = graph.create_user_request("Bridge?")
        found = state(graph, "https://a.example/", f"{COST} {LATE}", COST, LATE)
        run = {"backend": "local", "outcome": "found", "found_source": tuple(graph.ids(Source))}
        for text, statement in zip(("Cost?", "Date?"), found, strict=True):
            query = graph.create_query(request, text)
            graph.add_edge(statement, "answers", query)
            search = graph.add_node(SearchRun(id=graph.mint("search", text), words=text, **run))
            graph.add_edge(query, "searched_by", search)

    show(fill)
    for kind, text in [("Query", "Cost?"), ("Statement", COST)]:
        browser.click(f".card[data-kind={kind}]", text)
        assert (cards(browser, "Query"), cards(browser, "Statement")) == (["Cost?"], [COST])
        browser.press("Escape")
    browser.click(".card[data-kind=Source]")
    assert cards(browser, "Query") == ["Cost?", "Date?"]


def test_a_cell_of_a_grid_leads_to_its_source(browser, show, command, docs):
    command("compare", "--row", "Varn bridge", "--column", "When did it open?", "--docs", docs)
    assert command("export", "--format", "html", "-o", "graph.html").status == 0
    show(None)
    browser.click("#filters label", "Grid cells")
    browser.click(".card[data-kind=GridCell]")
    assert cards(browser, "Source") == ["First cars cross the fjord"]


def counts(browser):
    return dict(browser.each("#filters label", "[e.firstChild.name, e.lastChild.textContent]"))


def sides(browser):
    parts = "[...e.querySelectorAll('h3, mark')].map((one) => one.textContent.trim())"
    return browser.each("aside section", parts)


def test_a_conflict_shows_its_quotes_under_their_sides_and_the_ruling_in_force(browser, show):
    def fill(graph):
        conflict = bridge(graph)
        graph.create_ruling(conflict, "prefer", side=2, author="agent")
        graph.create_ruling(conflict, "both", note="At first")
        graph.create_ruling(conflict, "prefer", side=1, note="On reflection")

    show(fill)
    browser.click(".card[data-kind=Conflict]")
    assert sides(browser) == [["€41 million preferred", COST], ["€36 million set aside", RIVAL]]
    assert browser.texts(".verdict") == [
        "A person has ruled: Prefer “€41 million”.",
        "Their note: On reflection",
    ]
    assert browser.texts("[data-standing='set aside'].card span") == [RIVAL, "€36 million"]
    assert "Both hold" not in cards(browser, "Ruling")
    browser.click("#filters label", "Earlier versions")
    assert "Both hold" in cards(browser, "Ruling")


def test_a_proposal_is_no_ruling_and_sets_nothing_aside(browser, show):
    def fill(graph):
        conflict = bridge(graph)
        graph.create_ruling(conflict, "prefer", side=2, author="agent")
        graph.create_ruling(conflict, "neither")
        graph.undo_ruling()

    show(fill)
    assert "Rulings" not in counts(browser)
    assert [counts(browser)[one] for one in ("Conflicts", "Proposals", "Report sections")] == [
        *"112"
    ]
    browser.press("c")
    assert browser.texts(".card small") == [
        *("conflict · not ruled · on a fact", "side", "side · proposed", "proposal · by an agent")
    ]
    browser.press("Enter")
    assert browser.texts(".verdict, .proposal") == [
        "Nobody has ruled.",
        "An agent's proposal: Prefer “€36 million”.",
    ]
    assert browser.texts("[data-standing='set aside']") == []


def test_esc_goes_back_one_step_at_a_time(browser, show):
    show()
    everything = browser.texts(".card")
    browser.press("/", *"auditor puts")
    browser.click(".card", FINDING)
    browser.click("aside .warning .jump", "The cost")
    assert browser.texts("aside h2") == ["The cost"]
    browser.press("Escape")
    assert browser.texts("aside h2") == [FINDING]
    browser.press("Escape")
    assert browser.texts("aside") == [] and browser.texts(".card span") == [FINDING]
    browser.press("Escape")
    assert browser.texts(".card") == everything and browser.texts("#back") == []


def test_a_panel_keeps_the_terms_of_the_graph_out_of_sight(browser, show):
    show()
    browser.click(".card", FINDING)
    assert not re.search("block|position|prose|urn:", browser.texts("aside")[0])
    browser.click(".data summary")
    browser.wait_for("document.querySelector('.data dl')")
    assert "block" in browser.texts(".data dt")


def test_search_ignores_typography_and_finds_a_statement_by_its_speaker(browser, show):
    said = "Google’s café was first\N{EN DASH}rate."
    show(lambda graph: state(graph, "https://a.example/", said, speaker="Zoë Adler"))
    for words in ("google's cafe first-rate", "zoe adler"):
        browser.press("Escape", "/", *words)
        assert cards(browser, "Statement") == [said]
    assert cards(browser, "Entity") == []
    browser.click("#more")
    assert cards(browser, "Entity") == ["Zoë Adler"] and cards(browser, "Source") == []


def test_search_finds_cards_with_all_of_its_words(browser, show):
    show()
    everything = browser.texts(".card")
    browser.press("/", *"2040 TOLL")
    assert browser.texts(".card span") == [f"“{TOLL}”", TOLL]
    browser.press(*"zz")
    assert browser.texts(".card, #status") == ["Nothing matches the search."]
    browser.press("Escape")
    assert browser.texts(".card") == everything


def test_edges_pass_through_a_type_that_is_filtered_out(browser, show):
    show()
    browser.click(".card", FINDING)
    assert len(browser.texts("path")) == 3
    browser.click("#filters label", "Quotes")
    assert cards(browser, "Evidence") == [] and len(browser.texts("path")) == 2
    browser.click("#filters label", "Names")
    browser.click("#back")
    assert cards(browser, "Entity") == ["Ada Brandt"]


def test_the_keyboard_goes_along_edges_into_a_trail_and_back(browser, show):
    show()
    browser.press("/", *"Interview", "Enter", "Enter", "ArrowRight", "ArrowRight", "Enter")
    assert browser.texts("aside h2") == [RIVAL]
    browser.press("Escape", "Escape", "Escape")
    assert browser.texts("aside") == [] and len(cards(browser, "Source")) == 2


@pytest.mark.parametrize("form", [json.dumps, lambda data: json.dumps(jsonld.expand(data))])
def test_another_export_opens_compacted_or_expanded(browser, show, pick, form):
    show(lambda graph: graph.create_user_request("Empty?"))
    pick(form(json.loads(exported(bridge, "jsonld"))))
    assert browser.texts("h1") == ["What did the bridge cost?"]
    browser.click(".card", FINDING)
    assert browser.texts("aside mark") == [COST]


def test_a_broken_file_is_explained_and_the_graph_stays(browser, show, pick):
    show()
    before, whole = browser.texts(".card"), exported(bridge, "jsonld")
    for text, reason in [
        *((one, "it is not JSON") for one in ("", whole[:-40], exported(bridge, "turtle"))),
        *((one, "it holds no research") for one in ("null", "[1, [], {}]", '{"@graph": 3}')),
        ('{"@context": "https://a.example/c", "@id": "a", "@type": "Research"}', "no research"),
    ]:
        pick(text)
        [problem] = browser.texts("#problem")
        assert problem.startswith("other.jsonld was not opened") and reason in problem
        assert browser.texts(".card") == before
    pick(whole)
    assert browser.texts("#problem") == []


def test_a_quote_that_is_not_in_its_document_is_flagged(browser, show, pick):
    show()
    pick(exported(bridge, "jsonld").replace("Findings\\nThe bridge", "Findings\\nOur bridge"))
    browser.click(".card", FINDING)
    assert browser.texts("aside mark") == []
    assert "not at its place" in browser.texts("blockquote .warning")[0]


def test_a_prototype_graph_is_drawn_and_called_unverified(browser, show, command, tmp_path):
    nodes = [
        {"id": "u", "type": "user_request", "request": "桥的造价？"},
        {"id": "e", "type": "evidence", "claim": "造价很高。"},
        *({"id": one, "type": "query", "text": one} for one in ("one", "other")),
    ]
    edges = [
        ("u", "has_query", "one"),
        ("one", "parent_of", "other"),
        ("other", "parent_of", "one"),
    ]
    lines = [
        {"type": "_graphresearcher", "source": "graph-researcher"},
        *({"kind": "node", **node} for node in nodes),
        *({"kind": "edge", "source": a, "type": name, "target": b} for a, name, b in edges),
    ]
    (tmp_path / "old.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert command("import", "old.jsonl").status == 0
    assert command("export", "--format", "html", "-o", "graph.html").status == 0
    show(None)
    assert cards(browser, "Query") == ["one", "other"]
    browser.click(".card", "造价很高。")
    assert "unverified" in browser.texts("aside .warning")[0]


def test_source_text_stays_text(browser, show):
    text = f"{MARKUP} $script <!--<script>"
    show(lambda graph: everywhere(graph, text, url="javascript:window.ran=1"))
    assert browser.texts("h1") == cards(browser, "Source") == [text]
    for kind in ("Source", "ReportSection"):
        browser.click(f".card[data-kind={kind}]")
        assert browser.texts("aside h2") == [text]
        assert browser.run("document.querySelectorAll('img, a').length") == 0
    assert text in browser.texts("aside mark") and browser.run("window.ran") is None


def test_a_thousand_cards_keep_their_size_and_never_overlap(browser, show):
    def fill(graph):
        graph.create_user_request("Many?")
        facts = [f"Fact {number}." for number in range(12)]
        urls = (f"https://a.example/{number}" for number in range(40))
        ids = [one for url in urls for one in state(graph, url, " ".join(facts), *facts)]
        graph.create_report_section("Answer", 0, [Line("So.", (one,)) for one in ids[::40]])

    show(fill)
    boxes = sorted(browser.boxes(".card"), key=lambda box: (box["right"], box["top"]))
    assert len(boxes) > 1000
    assert all(box["width"] >= 200 and box["right"] <= 1400 for box in boxes)
    assert all(a["bottom"] < b["top"] or a["right"] < b["left"] for a, b in pairwise(boxes))
    quotes, statements = (
        browser.each(f".card[data-kind={kind}]", "[e.offsetTop, e.title.replace(/[“”]/g, '')]")
        for kind in ("Evidence", "Statement")
    )
    assert quotes == statements
