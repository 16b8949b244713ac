"""What a model may and may not do to a grid."""

import asyncio

from graphresearcher.agents.config import load_settings
from graphresearcher.agents.session.session import Session
from graphresearcher.store.views.grids import grid_views
from tests.support.grids import COST, texts


def test_an_answer_that_its_sentence_lacks_is_not_taken(compare, serve_model):
    def invent(asked, reply):
        return {"cells": [one | {"answer": "12 million"} for one in reply["cells"]]}

    serve_model(cells=invent)
    assert texts(compare(rows=["Varn bridge"], columns=[COST])) == {"Varn bridge": [""]}


def test_a_model_is_not_shown_another_rows_sentences(compare, serve_model):
    server = serve_model()
    compare(columns=[COST])
    (lund,) = (one for one in server.model.of("cells") if one.line("Row") == "Lund bridge")
    assert "€7 million" in lund.text and "€412" not in lund.text and "€95" not in lund.text


def test_an_empty_cell_is_searched_again_in_the_models_words(compare, serve_model):
    def reword(asked, reply):
        return reply | {"missing": [{"column": 1, "search": "bill"}]}

    server = serve_model(cells=reword)
    assert texts(compare(columns=[COST]))["Lund bridge"] == ["€7 million"]
    assert len(server.model.of("cells")) == 4


def test_an_unusable_reply_leaves_the_row_to_the_offline_engine(compare, serve_model):
    serve_model(cells=lambda *_: "no JSON at all")
    found = compare(rows=["Osk bridge"], columns=[COST])
    assert texts(found) == {"Osk bridge": ["€95 million"]}
    assert any("offline engine filled" in notice for notice in found["notices"])


def test_rows_are_found_in_the_sources_and_never_invented(docs, serve_model):
    def invent(asked, reply):
        return {"rows": [*reply["rows"], {"name": "Golden Gate", "sentence": 1}]}

    serve_model(rows=invent)
    with Session.start(load_settings(depth="quick"), "What did bridges cost?", docs=[docs]) as own:
        request = own.graph.requests()[0].id
        own.graph.create_grid(request, "Costs", ["Varn bridge"], [COST], row_kind="bridges")
        asyncio.run(own.run())
        (grid,) = grid_views(own.graph)
    assert {one.row.label: one.cells[0].text for one in grid.rows} == {
        "Varn bridge": "€412 million",
        "Osk bridge": "€95 million",
        "Lund bridge": "",
    }
