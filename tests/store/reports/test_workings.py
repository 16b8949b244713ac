import pytest

from graphresearcher.store import Line
from graphresearcher.store.graph.workings import Working
from graphresearcher.store.reports import render
from tests.support.reports import state, text_of

BEFORE, AFTER = "It earned $21m in 2019.", "It earned $290m in 2023."
WORKING = "$290m ÷ $21m = 13.8"


@pytest.fixture
def graph(graph):
    request = graph.create_user_request("Tell me all about how its earnings grew.")
    graph.update_node(request, title="Earnings")
    ids = [state(graph, f"https://a.example/{n}", one)[0] for n, one in enumerate((AFTER, BEFORE))]
    quotes = [graph.get_node(one).supported_by[0] for one in ids]
    working = Working("ratio", tuple(zip(quotes, ("$290m", "$21m"), strict=True)), "13.8", WORKING)
    line = Line("It grew 13.8 times.", tuple(ids), workings=(working,))
    graph.create_report_section("Answer", 0, [line, line])
    return graph


def test_a_short_title_stands_above_the_question(graph):
    assert render(graph).startswith("# Earnings\n\nQuestion: Tell me all about")


def test_a_working_is_listed_once_with_its_quotes(graph):
    text = render(graph)
    assert text.count("13.8 times. [1][2][=1]") == 2
    assert text.endswith(f"## Appendix: calculations\n\n- [=1] {WORKING} [1][2]\n")


@pytest.mark.parametrize(("format", "style"), [("pdf", "chicago-notes"), ("docx", "apa")])
def test_every_format_and_style_lists_it(graph, format, style):
    assert WORKING in text_of(render(graph, format, style))


def test_the_reader_opens_it_with_its_operands(graph, browser, tmp_path):
    (tmp_path / "report.html").write_text(render(graph, "html"), encoding="utf-8")
    browser.open((tmp_path / "report.html").as_uri())
    browser.click(".cite", "[=1]")
    assert browser.texts(".panel > p, .panel mark") == [WORKING, AFTER, BEFORE]
