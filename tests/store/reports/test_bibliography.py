import json

import bibtexparser
import pytest
import rispy
from bibtexparser.middlewares import LatexDecodingMiddleware, SeparateCoAuthors

from graphresearcher.ontology.errors import UsageError
from graphresearcher.ontology.records import Source
from graphresearcher.store import Line
from graphresearcher.store.reports import render
from graphresearcher.store.reports.bibliography.files import to_bibtex, to_csl_json, to_ris
from graphresearcher.store.reports.bibliography.works import Name, Work, split_name
from tests.support.reports import COST, LATE, MARKUP, bridge, everywhere, state, text_of

TITLE = r"R&D: 50% of $5 @misc{x}, \input{a} #1 a_b -- Zürich 桥"
PAPER = Work(
    number=1,
    title=TITLE,
    authors=("Ann van Dam", "Food and Drug Safety Agency"),
    venue="Bridges & Roads",
    published="2021-10",
    doi="10.1000/a_b",
    url="https://a.example/x%20y?a=1&b=2",
    notes=("RETRACTED",),
)
STYLE = """<style xmlns="http://purl.org/net/xbiblio/csl" class="in-text" version="1.0">
<info><title>House</title><id>house</id><updated>2024-01-01T00:00:00+00:00</updated></info>
<citation><layout prefix="{" suffix="}"><text variable="title"/></layout></citation>
<bibliography><layout><text variable="title" font-style="italic"/></layout></bibliography>
</style>"""


def test_bibtex_is_read_back():
    steps = [SeparateCoAuthors(), LatexDecodingMiddleware()]
    library = bibtexparser.parse_string(to_bibtex([PAPER, PAPER]), append_middleware=steps)
    assert not library.failed_blocks
    assert [one.key for one in library.entries] == ["van2021misc", "van2021misc-2"]
    entry = library.entries[0]
    assert (entry.entry_type, entry["journal"]) == ("article", "Bridges & Roads")
    assert entry["title"] == TITLE
    assert entry["author"] == ["van Dam, Ann", "{Food and Drug Safety Agency}"]
    assert (entry["year"], entry["month"], entry["note"]) == ("2021", "10", "RETRACTED")


@pytest.mark.parametrize("title", ["a } b", "a { b", "}, year = {1", "a \\"])
def test_a_stray_brace_does_not_end_a_bibtex_field(title):
    text = to_bibtex([Work(number=1, title=title, published="2020")])
    [entry] = bibtexparser.parse_string(text).entries
    assert entry["year"] == "2020" and text.count("{") == text.count("}")


def test_ris_is_read_back():
    entry, _ = rispy.loads(to_ris([PAPER, PAPER]))
    assert (entry["type_of_reference"], entry["title"]) == ("JOUR", TITLE)
    assert entry["authors"] == ["van Dam, Ann", "Food and Drug Safety Agency"]
    assert (entry["doi"], entry["urls"], entry["date"]) == (PAPER.doi, [PAPER.url], "2021/10")


def test_csl_json_has_names_and_dates_in_parts():
    [item] = json.loads(to_csl_json([PAPER]))
    assert (item["title"], item["issued"]) == (TITLE, {"date-parts": [[2021, 10]]})
    assert item["author"] == [
        {"family": "van Dam", "given": "Ann"},
        {"literal": "Food and Drug Safety Agency"},
    ]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Dam, Ann B.", Name("Dam", "Ann B.")),
        ("Ann B. Dam", Name("Dam", "Ann B.")),
        ("Reuters", Name("Reuters")),
        ("山田 太郎", Name("山田 太郎")),
    ],
)
def test_a_name_is_split(text, name):
    assert split_name(text) == name


def test_a_bibliography_holds_the_cited_sources_in_their_order(graph):
    bridge(graph)
    state(graph, "https://uncited.example/", "Unused.")
    audit, interview = json.loads(render(graph, "csl-json"))
    assert audit["author"] == [{"literal": "City Auditor"}]
    assert (interview["title"], interview["note"]) == ("Interview", "search snippet only")


@pytest.mark.parametrize(
    ("style", "citation", "reference"),
    [
        (
            "APA",
            " (City Auditor, 2024, p. 2).",
            "- City Auditor. (2024, May 2). *Audit of the bridge*.",
        ),
        (
            "chicago",
            " (City Auditor 2024, 2).",
            "- City Auditor. 2024. “Audit of the Bridge.” May 2.",
        ),
        ("mla", " (City Auditor 2).", "- City Auditor. *Audit of the Bridge*. 2 May 2024"),
        ("ieee", " [1, p. 2].", "- [1] City Auditor, “Audit of the bridge.”"),
        ("chicago-notes", ". <sup>1</sup>", "1. City Auditor, “Audit of the Bridge,” May 2, 2024"),
    ],
)
def test_a_style_sets_citations_and_references(graph, style, citation, reference):
    bridge(graph)
    text = render(graph, "md", style)
    assert f"at €41 million{citation}†" in text
    assert f"\n{reference}" in text
    assert f"“{LATE}”" in text and "[1a]" not in text


@pytest.mark.parametrize(
    ("style", "reference"),
    [
        ("chicago", "Li, Bo. 2024. “Costs.” Gazette"),
        ("apa", "Li, B. (2024). *Costs*. Gazette."),
        ("mla", "Li, Bo. “Costs.” *Gazette*, 2024"),
    ],
)
def test_a_signed_page_names_its_site_after_its_title(graph, style, reference):
    details = {"authors": ["Bo Li"], "publisher": "Gazette", "published": "2024"}
    [cost] = state(graph, "https://a.example/", COST, title="Costs", **details)
    graph.create_report_section("Answer", 0, [Line("It was dear.", (cost,))])
    assert reference in render(graph, "md", style)


def test_two_works_of_one_author_and_year_are_told_apart(graph):
    details = {"publisher": "Gazette", "published": "2024"}
    ids = [state(graph, f"https://a.example/{t}", COST, title=t, **details)[0] for t in "BA"]
    graph.create_report_section("Answer", 0, [Line("So.", (one,)) for one in ids])
    text = render(graph, "md", "apa")
    assert "(Gazette, 2024a)" in text and "(Gazette, 2024b)" in text


@pytest.mark.parametrize(
    ("format", "encoding"), [("html", "utf-8"), ("docx", "utf-8-sig"), ("pdf", "utf-16")]
)
def test_a_style_comes_from_a_file(graph, tmp_path, format, encoding):
    bridge(graph)
    (tmp_path / "house.csl").write_text(STYLE, encoding=encoding)
    assert "{Audit of the bridge}" in text_of(render(graph, format, "house.csl"))


def test_a_style_that_points_to_another_names_it(graph, tmp_path):
    bridge(graph)
    link = '<link href="http://styles.example/apa" rel="independent-parent"/>'
    (tmp_path / "journal.csl").write_text(f"<style><info>{link}</info></style>")
    with pytest.raises(UsageError, match=r"only points to the style http://styles\.example/apa"):
        render(graph, "md", "journal.csl")


def test_source_text_stays_text_in_a_style(graph):
    everywhere(graph, f"{MARKUP} {TITLE}")
    page = render(graph, "html", "apa")
    assert "<script" not in page and "<img" not in page
    assert r"50% of $5 @misc{x}, \input{a}" in page.partition('id="references"')[2]


def test_a_paper_is_cited_by_its_authors_and_doi(graph):
    details = {"authors": ["Ann van Dam", "Bo Li"], "doi": "10.1000/x", "published": "2021"}
    [cost] = state(graph, "https://a.example/", COST, title="Costs", **details)
    graph.update_node(graph.ids(Source)[0], venue="Bridge Letters")
    graph.create_report_section("Answer", 0, [Line("It was dear.", (cost,))])
    assert "1. Costs — Ann van Dam, Bo Li, Bridge Letters, 2021, doi:10.1000/x." in render(graph)
    assert (
        "van Dam, A., & Li, B. (2021). Costs. *Bridge Letters*. <https://doi.org/10.1000/x>"
    ) in render(graph, "md", "apa")


@pytest.mark.parametrize(
    "url", ["https://a.example:99999/", "https://a.example/" + "x" * 9000], ids=len
)
def test_an_odd_address_does_not_break_a_style(graph, url):
    [cost] = state(graph, url, COST, title="Costs")
    graph.create_report_section("Answer", 0, [Line("It was dear.", (cost,))])
    assert f"<{url}>" in render(graph, "md", "apa")
    assert "It was dear" in text_of(render(graph, "pdf", "ieee"))


def test_a_doi_cannot_end_its_link(graph):
    [cost] = state(graph, "https://a.example/", COST, title="Costs", doi="10.1000/a><img>")
    graph.create_report_section("Answer", 0, [Line("It was dear.", (cost,))])
    assert "<https://doi.org/10.1000/a%3E%3Cimg%3E>" in render(graph, "md", "apa")
