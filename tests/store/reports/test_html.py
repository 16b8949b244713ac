import pypdfium2
import pytest
from lxml import html

from graphresearcher.store import Line
from graphresearcher.store.reports import render
from tests.support.reports import (
    COST,
    LATE,
    MARKUP,
    TOLL,
    bridge,
    cell,
    everywhere,
    state,
    state_cell,
)


@pytest.fixture
def show(browser, graph, tmp_path):
    def show(**size):
        page = tmp_path / "report.html"
        page.write_text(render(graph, "html"), encoding="utf-8")
        browser.open(page.as_uri(), **size)
        browser.mouse("mouseMoved", 0, 0)
        assert browser.requests == [page.as_uri()] and not browser.problems

    return show


def focused(browser):
    return browser.run("document.activeElement.textContent")


def test_a_citation_opens_its_quote_in_context_and_esc_gives_the_focus_back(browser, graph, show):
    bridge(graph)
    show()
    assert browser.texts(".panel") == []
    browser.press("Tab", "Enter")
    assert browser.texts(".panel blockquote") == [f"🌉 Findings\n{COST} {LATE}\n{TOLL}"]
    assert browser.texts(".panel .credit") == ["City Auditor, 2024-05-02, p. 2"]
    assert browser.texts("mark") == [focused(browser)] == [COST]
    browser.press("Tab")
    assert browser.run("document.activeElement.href") == "https://audit.example/bridge.pdf#page=2"
    browser.press("Escape")
    assert browser.texts(".panel") == [] and focused(browser) == "[1a]"


@pytest.mark.parametrize(("width", "height"), [(360, 640), (740, 360), (1400, 850)])
def test_a_long_passage_stays_on_the_screen_with_its_quote_in_view(
    browser, graph, show, width, height
):
    filler = "Line after line.\n" * 40
    [cost] = state(graph, "https://a.example/", f"{filler}{COST}\n{filler}", COST)
    graph.create_report_section("Answer", 0, [cell("Item", 0, 0), cell("Dear", 1, 0, cost)])
    show(width=width, height=height)
    browser.tap("td .cite")
    browser.wait_for("document.querySelector(':popover-open')")
    [panel], [quote], [close] = map(browser.boxes, (".panel", "mark", ".close"))
    assert 0 <= panel["left"] < panel["right"] <= width
    assert 0 <= panel["top"] < quote["top"] < quote["bottom"] < panel["bottom"] <= height
    assert close["top"] >= panel["top"]
    [passage] = browser.texts(".panel blockquote")
    assert passage.startswith("… ") and passage.endswith(" …") and len(passage) < 700
    browser.click(".close")
    assert browser.texts(".panel") == []
    assert browser.run("document.documentElement.scrollWidth") <= width


def test_a_mark_explains_itself_and_leads_to_the_conflict(browser, graph, show):
    bridge(graph)
    show(width=360)
    browser.click(".mark", "†")
    assert browser.texts(".panel p") == ["Rests on a single independent source."]
    [panel] = browser.boxes(".panel")
    assert 0 <= panel["left"] < panel["right"] <= 360
    browser.click(".mark", "‡")
    browser.click(":popover-open a")
    assert browser.texts(":target") == ["Where sources disagree"]


def test_a_long_question_leaves_the_answer_on_the_first_screen(browser, graph, show):
    bridge(graph)
    graph.update_node(graph.requests()[0].id, question="What did the old bridge cost? " * 30)
    show(height=600)
    assert browser.boxes(".answer p")[0]["bottom"] < 600


def test_the_printed_page_holds_each_quote_once(browser, graph, show):
    bridge(graph)
    show()
    browser.click(".cite")
    pages = pypdfium2.PdfDocument(browser.pdf())
    text = " ".join(page.get_textpage().get_text_bounded() for page in pages)
    assert [text.count(quote) for quote in (COST, LATE, TOLL)] == [1, 1, 1]


def test_source_text_stays_text(browser, graph, show):
    everywhere(graph, MARKUP, url="javascript:window.ran=1")
    show()
    assert browser.run("document.title") == MARKUP
    assert browser.texts("h1, h3, th, main strong") == [MARKUP] * 4
    browser.click(".cite")
    assert browser.texts(".panel strong, .panel mark") == [MARKUP] * 2
    assert browser.run("document.querySelectorAll('script, img').length") == 0
    assert all(link.startswith("#") for link in browser.each("a", "e.getAttribute('href')"))


def test_a_cell_is_cited_once_and_opens_in_its_table(browser, graph, show):
    table = (
        "Table 1: Results (£ million)\n\n| Item | 2022 | 2023 |\n|-|-|-|\n| Revenue | 980 | 1,102 |"
    )
    revenue = state_cell(graph, table, "1,102")
    graph.create_report_section("Answer", 0, [Line("Revenue rose.", (revenue,))])
    assert "(£ million) › Revenue, 2023: £1,102 million — from a table" in render(graph)
    show(width=360)
    assert browser.texts(".cite") == ["[1]"]
    browser.click(".cite")
    assert browser.texts(".panel th, .panel mark") == ["Item", "2022", "2023", "1,102"]
    assert browser.texts(".panel .cell") == ["Revenue, 2023: £1,102 million"]
    assert "£ million" in browser.texts(".panel blockquote")[0]


def test_a_wide_table_is_cut_to_the_columns_around_the_quote(graph):
    rows = [["Item", *range(2015, 2024)], ["-"] * 10, ["Sales", *range(901, 910)]]
    table = "\n".join(f"| {' | '.join(map(str, row))} |" for row in rows)
    graph.create_report_section("Answer", 0, [Line("So.", (state_cell(graph, table, "905"),))])
    page = html.fromstring(render(graph, "html"))
    assert page.xpath("//th/text()") == ["Item", "…", "2018", "2019", "2020", "…"]
    assert page.xpath("//mark/text()") == ["905"]
