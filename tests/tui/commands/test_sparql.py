import io
import json

import pytest
import rdflib

from tests.support.linked import HIGH, RUNAWAY, listener, written

LABELS = 'SELECT ?label {\n  ?side gr:label ?label  # Its name.\n  FILTER (?label > "€4")\n}'
CSV = "label\r\n€412 million\r\n"


@pytest.fixture(autouse=True)
def stage():
    return written()


def test_a_table_goes_to_stdout_and_its_count_to_stderr(command):
    ran = command("sparql", LABELS)
    assert (ran.out, ran.err) == ("label\n────────────\n€412 million\n", "1 row\n")


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]
)
def test_a_query_from_a_file(command, tmp_path, encoding, newline):
    (tmp_path / "q.rq").write_text(LABELS, encoding=encoding, newline=newline)
    assert command("sparql", "-f", "q.rq", "--format", "csv").out == CSV


def test_a_query_from_stdin(command, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(LABELS.encode())))
    assert command("sparql", "--format", "csv").out == CSV


def test_the_file_name_chooses_the_format(command, tmp_path):
    command("sparql", "--saved", "cited-sources", "-o", "sources.csv")
    assert ",'=1+1," in (tmp_path / "sources.csv").read_text(encoding="utf-8")
    command("sparql", "CONSTRUCT WHERE { ?side gr:label ?label }", "-o", "sides.nt")
    assert len(rdflib.Graph().parse(tmp_path / "sides.nt")) == 2


def test_saved_queries_are_listed_shown_and_set(command):
    assert "sentence-trail  " in command("sparql", "--list").out
    arguments = ("sparql", "--saved", "sentence-trail", "--set", "words=412")
    assert 'VALUES ?words { "412" }' in command(*arguments, "--show").out
    (row,) = command(*arguments, "--format", "json").json["results"]["bindings"]
    assert row["quote"]["value"] == HIGH


def test_saved_queries_are_listed_under_the_agent_that_asks_them(command):
    analysts, *agents = command("sparql", "--list").out.split("\nAsked by the ")
    listed = {part.split()[0]: part for part in agents}
    assert analysts.startswith("For analysts") and "sentence-trail" in analysts
    assert "pending-queries" in listed["Orchestrator"] and "pending-queries" not in analysts
    assert "current-sections" in listed["Reporter"]


def test_one_research_or_all(command, stage):
    written(lambda stage: None, "Another?")
    text = ("sparql", "SELECT (COUNT(*) AS ?n) { ?r gr:question ?q }", "--format", "csv")
    assert command(*text, "--id", stage.graph.id[:8]).out.split() == ["n", "1"]
    assert command(*text, "--all").out.split() == ["n", "2"]


def test_an_error_is_pointed_at(command):
    ran = command("sparql", "SELECT ?s {\n\t?s foo:bar ?o }")
    assert (ran.status, ran.out) == (1, "")
    assert ran.err.endswith("not declared\n   ?s foo:bar ?o }\n      ^\n")


def test_no_rows_come_with_a_hint_at_a_misspelling(command):
    assert "Did you mean gr:Source?" in command("sparql", "SELECT * { ?s a gr:Sorce }").err


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ([RUNAWAY, "--timeout", "0.1"], 1, "timed out"),
        (["DROP ALL"], 1, "Updates are refused"),
        (["mine.rq"], 2, "-f mine.rq"),
        ([" "], 2, "empty"),
        (["ASK {}", "--saved", "timeline"], 2, "Give one query"),
        (["ASK {}", "--all", "--id", "x"], 2, "not both"),
        (["--saved", "about-entity", "--set", "name"], 2, "NAME=VALUE"),
        (["--ask", "Which sources?"], 2, "needs a model"),
    ],
)
def test_what_cannot_run_says_why(command, arguments, status, words):
    ran = command("sparql", *arguments)
    assert (ran.status, ran.out) == (status, "") and words in ran.err


def test_ask_shows_the_query_and_repairs_it_once(command, serve_model):
    attempts = iter(["SELECT ?label { ?side gr:label", LABELS])
    server = serve_model(sparql=lambda *_: {"query": next(attempts)})
    ran = command("sparql", "--ask", "Which side is dearer?", "--format", "csv")
    assert ran.out == CSV and LABELS in ran.err
    first, second = server.model.of("sparql")
    assert "gr:hasSide" in first.text and "ends too early" in second.text
    assert "412" not in json.dumps([request.body for request in server.requests])


def test_ask_runs_nothing_that_is_still_wrong(command, serve_model):
    with listener() as elsewhere:
        call = f"ASK {{ SERVICE <{elsewhere.url}> {{}} }}"
        server = serve_model(sparql=lambda *_: {"query": call})
        ran = command("sparql", "--ask", "Ask elsewhere")
    assert (ran.status, len(server.requests), elsewhere.requests) == (1, 2, [])
    assert call in ran.err and "SERVICE is refused" in ran.err


def test_ask_names_the_setting_that_turns_the_model_off(command, serve_model, monkeypatch):
    server = serve_model()
    monkeypatch.setenv("GRAPHRESEARCHER_ENGINE", "offline")
    assert "Change GRAPHRESEARCHER_ENGINE" in command("sparql", "--ask", "Which sources?").err
    assert server.requests == []
