"""A quoted cell, shown in its table."""

from dataclasses import replace

from textual.app import App

from graphresearcher.agents.documents.passages import passages_of
from graphresearcher.store.views.conflicts import conflict_views
from graphresearcher.store.views.statements import quote, statement_view
from graphresearcher.tui.widgets.conflicts import side_entries
from graphresearcher.tui.widgets.passage import Passage, citation
from tests.support.documents import read_saved
from tests.support.editing import sentence
from tests.support.pilot import using
from tests.support.staged import staged


async def test_the_table_is_drawn_in_columns_with_the_cell_marked():
    page = read_saved("a.csv", '£m,2024,2023\nRevenue,"1,284","1,102"\n[b]Result,(46),87\n')
    session = staged()
    graph = session.graph
    document = graph.create_document(graph.create_source(page.url), page.text, layout=page.layout)
    spans = passages_of(page)[1].spans
    quotes = [quote(graph, graph.create_evidence(document, *span)) for span in spans]
    app, pane = App(), Passage(graph)
    async with app.run_test(size=(60, 20)):
        await app.mount(pane)
        pane.show_quotes(quotes)
        lines = [line for item in pane.items for line in pane.draw(item, 50)]
        narrow = [line.plain for item in pane.items for line in pane.draw(item, 30)]
    session.close()
    assert narrow[-1] == "No room for 1 more column."
    assert [line.plain.rstrip() for line in lines] == [
        "£m        │  2024 │  2023",
        "──────────┼───────┼──────",
        "Revenue   │ 1,284 │ 1,102",
        "↳ Revenue, 2023: £1,102 million",
        "[b]Result │  (46) │    87",
    ]
    marked = [lines[2].plain[s.start : s.end] for s in lines[2].spans if " on " in str(s.style)]
    assert marked == ["1,102"]
    assert "£1,102 million” (cell C2" in citation(pane.quote)


def test_a_side_of_a_conflict_gives_a_cell_as_one_line():
    page = read_saved("a.csv", '£m,2024,2023\nRevenue,"1,284","1,102"\n')
    with staged() as session:
        graph, conflict = session.graph, conflict_views(session.graph)[0]
        source = graph.create_source(page.url)
        document = graph.create_document(source, page.text, layout=page.layout)
        quotes = [graph.create_evidence(document, *span) for span in passages_of(page)[1].spans]
        statement = graph.create_statement("Revenue", quotes, query=graph.queries()[0].id)
        side = replace(conflict.sides[0], statements=(statement_view(graph, statement),))
    shown = [entry.words for entry in side_entries(conflict, side) if entry.words]
    assert shown[2:-1] == ["In a table: Revenue, 2023: £1,102 million"]


async def test_each_cell_of_a_table_can_be_cited():
    page = read_saved("a.csv", '£m,2024,2023\nRevenue,"1,284","1,102"\n')
    session = staged()
    graph = session.graph
    document = graph.create_document(graph.create_source(page.url), page.text, layout=page.layout)
    for passage in passages_of(page):
        quotes = [graph.create_evidence(document, *span) for span in passage.spans]
        graph.create_statement(passage.text, quotes, query=graph.queries()[0].id)
    async with using(session) as user:
        await user.press("a")
        await user.answer("Revenue in 2023 was lower.")
        await user.press("i")
        assert "Revenue, 2024: £1,284 million" in user.screen
        await user.press("enter")
        assert "£1,102 million" in sentence(graph, "Revenue in 2023 was lower.").statements[0].text
