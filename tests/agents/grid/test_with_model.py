"""What a model may and may not do to a grid."""

from tests.support.commands import assert_sound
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


def test_a_source_that_never_names_a_row_cannot_answer_for_it(compare, serve_model):
    server = serve_model()
    assert texts(compare(rows=["Tay bridge"], columns=[COST])) == {"Tay bridge": [""]}
    assert not server.model.of("cells")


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


def test_a_question_plans_a_grid_whose_rows_are_found_and_never_invented(
    command, docs, serve_model
):
    def plan(asked, reply):
        grid = {"title": "Costs", "rows": ["Varn bridge"], "row_kind": "bridges", "columns": [COST]}
        return reply | {"grid": grid}

    def invent(asked, reply):
        return {"rows": [*reply["rows"], {"name": "Golden Gate", "sentence": 1}]}

    serve_model(plan=plan, rows=invent)
    question = "List the costs of the Varn bridge and the other bridges"
    found = command("research", question, "--docs", docs, "--json").json
    assert texts(found) == {
        "Varn bridge": ["€412 million"],
        "Osk bridge": ["€95 million"],
        "Lund bridge": [""],
    }
    (section,) = (one for one in found["sections"] if one["role"] == "grid")
    reading = [one for one in section["sentences"] if one["style"] == "prose"]
    assert reading and all(one["evidence"] for one in reading)
    assert "do not answer this question" not in str(found["sections"])
    assert_sound(shacl=False)
