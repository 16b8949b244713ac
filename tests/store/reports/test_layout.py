from graphresearcher.store import Line
from graphresearcher.store.reports.layout import (
    Bullets,
    Paragraph,
    Quotation,
    Subheading,
    Table,
    blocks,
)
from graphresearcher.store.reports.wording import Wording
from graphresearcher.store.views.report import report_view
from tests.support.reports import bridge, cell, state, state_cell


def laid_out(graph):
    return [block for section in report_view(graph).sections for block in blocks(section)]


def test_sentences_become_blocks_in_their_order(graph):
    bridge(graph)
    assert [type(block) for block in laid_out(graph)] == [
        *(Paragraph, Table),
        *(Subheading, Bullets, Quotation, Bullets, Quotation, Paragraph),
    ]


def test_a_quotation_names_its_speaker_source_date_and_page(graph):
    bridge(graph)
    quotations = [block for block in laid_out(graph) if isinstance(block, Quotation)]
    assert list(map(Wording("en").attribution, quotations)) == [
        "City Auditor, 2024-05-02, p. 2",
        "Interview, citing Ada Brandt, search snippet only",
    ]


def test_a_table_keeps_empty_cells_and_never_makes_a_row_its_header(graph):
    graph.create_report_section("T", 0, [cell("b", 3, 1), cell("a", 1, 0)])
    [table] = laid_out(graph)
    texts = [[one and one.text for one in row] for row in table.rows]
    assert texts == [[None, None], ["a", None], [None, "b"]]


def test_words_left_out_between_quotes_are_marked(graph):
    ids = state(graph, "https://a.example/", "One. Two. Three. Four.", "One.", "Two.", "Four.")
    texts = ("One.", "Two.", "Four.")
    lines = [Line(text, (one,), style="quote") for text, one in zip(texts, ids, strict=True)]
    graph.create_report_section("Q", 0, lines)
    assert [block.text for block in laid_out(graph)] == ["One. Two. […] Four."]


def test_quotes_of_two_sources_never_share_an_attribution(graph):
    [one] = state(graph, "https://a.example/", "Yes.", publisher="A")
    [other] = state(graph, "https://b.example/", "No.", publisher="B", speaker="Bo")
    lines = [Line("Yes.", (one, other), style="quote"), Line("No.", (one, other), style="quote")]
    graph.create_report_section("Q", 0, lines)
    assert list(map(Wording("en").attribution, laid_out(graph))) == ["A", "B, citing Bo"]


def test_the_cells_of_a_sources_table_do_not_run_together(graph):
    table = "| Item | 2022 | 2023 |\n| - | - | - |\n| Tolls | €12m | €15m |"
    old, new = (state_cell(graph, table, value) for value in ("€12m", "€15m"))
    texts = ["They rose.", "Tolls, 2022: €12m", "Tolls, 2023: €15m"]
    graph.create_report_section("Q", 0, [Line(text, (old, new)) for text in texts])
    assert [[one.text for one in block.sentences] for block in laid_out(graph)] == [
        texts[:2],
        texts[2:],
    ]
