import re

import pypdfium2

from graphresearcher.store import Line
from graphresearcher.store.reports import render
from tests.support.reports import COST, LATE, MARKUP, bridge, everywhere, pdf_text, state

TYPST = '#panic("ran") #read("pdf.py") $x$ @a <b> = c // d'


def test_it_has_real_text_bookmarks_and_links(graph):
    bridge(graph)
    pdf = render(graph, "pdf")
    text = pdf_text(pdf)
    assert [text.count(quote) for quote in (COST, LATE)] == [1, 1]
    assert re.findall(r"\[\d\w?\]", text)[:5] == ["[1a]", "[1b]", "[1c]", "[1a]", "[2]"]
    assert [one.get_title() for one in pypdfium2.PdfDocument(pdf).get_toc()] == [
        *("Answer", "Where sources disagree", "The cost", "References", "Appendix: quotes")
    ]
    assert b"(https://audit.example/bridge.pdf#page=2)" in pdf


def test_a_page_explains_the_marks_that_stand_on_it(graph):
    [cost] = state(graph, "https://a.example/", COST)
    filler = [Line("Words.", (), "process", block=number) for number in range(60)]
    graph.create_report_section("Answer", 0, [*filler, Line("It was dear.", (cost,), block=60)])
    pages = pypdfium2.PdfDocument(render(graph, "pdf"))
    texts = [page.get_textpage().get_text_bounded() for page in pages]
    assert ["single independent source" in text for text in texts] == [
        "It was dear." in text for text in texts
    ]
    assert len(texts) > 1


def test_source_text_stays_text(graph):
    everywhere(graph, f"{TYPST} {MARKUP}", url="javascript:alert(1)")
    pdf = render(graph, "pdf")
    assert "".join(pdf_text(pdf).split()).count("".join(TYPST.split())) >= 10
    assert b"/URI" not in pdf


def test_a_character_without_a_font_is_reported_and_the_rest_is_set(graph):
    graph.create_user_request("Why?", language="Not a code")
    graph.create_report_section("Answer", 0, [Line("Because \U0010fff0.", (), "process")])
    warnings = []
    text = pdf_text(render(graph, "pdf", None, warnings.append))
    assert "Because" in text and "show as boxes" in text
    assert len(warnings) == 1 and "Install one" in warnings[0]
