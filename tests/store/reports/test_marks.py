import re

import pytest

from graphresearcher.ontology.records import Edit, Run, Source
from graphresearcher.store import Line
from graphresearcher.store.reports import render
from tests.support.reports import COST, LATE, cell, state, text_of


@pytest.mark.parametrize("format", ["md", "html", "docx", "pdf"])
def test_a_retracted_source_is_marked_where_it_is_cited(graph, format):
    [cost] = state(graph, "https://a.example/", COST, title="Costs")
    graph.update_node(graph.ids(Source)[0], retracted=True, venue="Bridge Letters")
    graph.create_report_section("Answer", 0, [Line("It was dear.", (cost,))])
    text = text_of(render(graph, format))
    assert "[RETRACTED]" in text and "Cites a source that has been retracted." in text
    assert "Bridge Letters, undated, RETRACTED" in text


def test_a_row_cites_once(graph):
    cost, late = state(graph, "https://a.example/", f"{COST} {LATE}", COST, LATE)
    head = [cell(text, 0, column) for column, text in enumerate(["What", "Cost", "When"])]
    row = [cell("Bridge", 1, 0, cost), cell("Dear", 1, 1, cost), cell("Late", 1, 2, late)]
    graph.create_report_section("Answer", 0, [*head, *row])
    assert (
        "| What | Cost | When | Sources |\n| --- | --- | --- | --- |\n"
        "| Bridge† | Dear† | Late† | [1a][1b] |\n"
    ) in render(graph)


@pytest.mark.parametrize("format", ["md", "html", "docx", "pdf"])
def test_a_warning_stands_before_the_first_section(graph, format):
    request = graph.create_user_request("Why?")
    run = {"kind": "research", "request": request, "engine": "llm", "warning": "No model ran."}
    graph.add_node(Run(id=graph.mint("run"), **run))
    graph.create_report_section("First findings", 0, [Line("None.", (), "process")])
    text = text_of(render(graph, format))
    assert text.index("No model ran.") < text.index("First findings")


@pytest.mark.parametrize(
    ("text", "highlight", "shown"),
    [
        (COST, "€41 million", "The bridge cost **€41 million**."),
        ("In 1941 it cost 41.", "41", "In 1941 it cost **41**."),
        ("It cost US$41.", "$41", "It cost US$41."),
    ],
)
def test_the_answering_words_of_a_quote_are_bold(graph, text, highlight, shown):
    [one] = state(graph, "https://a.example/", text)
    line = Line(text, (one,), style="quote", highlight=highlight)
    graph.create_report_section("Answer", 0, [line])
    assert f"> “{shown}”" in render(graph)
    assert (f"<b>{highlight}</b>" in render(graph, "html")) == ("**" in shown)
    assert text in text_of(render(graph, "pdf"))


@pytest.mark.parametrize("format", ["md", "html", "docx", "pdf"])
def test_the_authors_own_and_flagged_sentences_are_marked(graph, format):
    [cost] = state(graph, "https://a.example/", COST)
    graph.create_report_section("Answer", 0, [Line("So far.", (), "process")])
    lines = Line("I doubt it.", (), "process"), Line("It was dear.", (cost,))
    graph.append_edits(
        [
            Edit(id="", kind="place", section=0, about=graph.create_sentence(line, "person"))
            for line in lines
        ]
    )
    graph.create_ruling(cost, "reject")
    text = re.sub("<[^>]*>", "", text_of(render(graph, format))).replace("\xa0", " ")
    assert "I doubt it.§" in text and "It was dear. [1]!" in text
    assert "own words, with no source." in text and "Not confirmed by the quotes" in text
