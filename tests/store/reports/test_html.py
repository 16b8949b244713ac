import pypdfium2
import pytest

from graphresearcher.store.reports import render
from tests.support.reports import COST, LATE, MARKUP, TOLL, bridge, everywhere


@pytest.fixture
def show(browser, graph, tmp_path):
    def show(**size):
        page = tmp_path / "report.html"
        page.write_text(render(graph, "html"), encoding="utf-8")
        browser.open(page.as_uri(), **size)
        browser.mouse("mouseMoved", 0, 0)
        assert browser.requests == [page.as_uri()] and not browser.problems

    return show


def test_a_citation_shows_its_quote_on_hover_and_on_focus(browser, graph, show):
    bridge(graph)
    show()
    assert browser.texts(".card") == []
    browser.press("Tab")
    assert browser.texts(".card > *") == [f"“{COST}”", "City Auditor, 2024-05-02, p. 2"]
    browser.run("document.activeElement.blur()")
    browser.hover(".cite > a", "[1b]")
    assert browser.texts(".words") == [f"“{LATE}”"]


def test_a_citation_links_to_the_passage(browser, graph, show):
    bridge(graph)
    show()
    *audit, interview = browser.each(".cite > a", "e.href")
    assert set(audit) == {"https://audit.example/bridge.pdf#page=2"}
    assert interview.startswith("https://news.example/a#:~:text=We%20built%20the")


def test_a_quote_in_a_table_stays_on_a_narrow_screen(browser, graph, show):
    bridge(graph)
    show(width=360)
    browser.hover("td .cite > a")
    [card] = browser.boxes(".card")
    assert card["left"] >= 0 and card["right"] <= 360
    on_top = f"document.elementFromPoint(180, {card['bottom'] - 4}).closest('.card').textContent"
    assert TOLL in browser.run(on_top)
    assert browser.run("document.documentElement.scrollWidth") <= 360


def test_a_long_question_leaves_the_answer_on_the_first_screen(browser, graph, show):
    bridge(graph)
    graph.update_node(graph.requests()[0].id, question="What did the old bridge cost? " * 30)
    show(height=600)
    assert browser.boxes(".answer p")[0]["bottom"] < 600


def test_the_printed_page_holds_each_quote_once(browser, graph, show):
    bridge(graph)
    show()
    browser.hover(".cite > a")
    pages = pypdfium2.PdfDocument(browser.pdf())
    text = " ".join(page.get_textpage().get_text_bounded() for page in pages)
    assert [text.count(quote) for quote in (COST, LATE, TOLL)] == [1, 1, 1]


def test_source_text_stays_text(browser, graph, show):
    everywhere(graph, MARKUP, url="javascript:window.ran=1")
    show()
    assert browser.run("document.title") == MARKUP
    assert browser.texts("h1, h3, th, cite") == [MARKUP] * 4
    assert browser.run("document.querySelectorAll('script, img').length") == 0
    assert all(link.startswith("#") for link in browser.each("a", "e.getAttribute('href')"))
