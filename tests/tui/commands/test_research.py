"""From a question to a report, through the real command."""

import json
from pathlib import Path

import pytest

from graphresearcher.ontology.records import Analysis, Document, Entity
from graphresearcher.store import Workspace
from tests.support.commands import assert_sound, asserted, wording
from tests.support.research import CORPUS, QUESTION, url_of, write_document
from tests.support.servers import TavilyServer, error, tavily_error
from tests.support.servers import result as hit

EXAMPLES = Path(__file__).parents[3] / "examples"


@pytest.fixture
def web(monkeypatch):
    with TavilyServer([hit(url_of(n), d[3], title=d[0]) for n, d in CORPUS.items()]) as server:
        monkeypatch.setenv("TAVILY_BASE_URL", server.url)
        monkeypatch.setenv("GRAPHRESEARCHER_RETRIES", "0")
        yield server


@pytest.mark.parametrize("place", ["docs", "web"])
def test_a_question_becomes_a_cited_report(command, model, docs, web, place):
    result = command("research", QUESTION, "--json", *(["--docs", docs] * (place == "docs"))).json
    assert (result["status"], result["answered"]) == ("done", True)
    assert result["engine"] == ("llm" if model else "offline")
    assert result["usage"]["model_calls"] == (len(model.requests) if model else 0)
    assert bool(web.requests) == (place == "web")
    for fact in ("€412 million", "€365 million", "17 September 2023"):
        assert fact in asserted(result)
    assert "cheese" not in asserted(result)
    (conflict,) = result["conflicts"]
    assert len(conflict["sides"]) == 2 and conflict["proposal"]["by"] == "agent"
    assert [one["role"] for one in result["sections"]][-2:] == ["disagreements", "gaps"]
    with Workspace().read() as graph:
        assert graph.requests()[0].criteria and graph.ids(Analysis)
        for evidence in result["evidence"]:
            text = graph.require(evidence["document"], Document).text
            assert text[evidence["start"] : evidence["end"]] == evidence["quote"]
    for sentence in (s for section in result["sections"] for s in section["sentences"]):
        assert sentence["evidence"] or sentence["kind"] == "process"
    assert command("report", "--format", "json").json == result
    assert_sound()


def test_the_example_shows_its_conflicts(local_models, command):
    question = "What did the Harbour Line cost, when did it open, and how many people ride it?"
    result = command("research", question, "--docs", EXAMPLES / "harbour-line", "--json").json
    assert {"scope", "time", "fact"} <= {conflict["kind"] for conflict in result["conflicts"]}
    with Workspace().read() as graph:
        assert graph.ids(Entity) and graph.sparql("ASK { ?copy gr:copyOf ?original }")
    assert_sound(shacl=False)


def test_not_knowing_is_a_result(command, model, docs):
    question = "Who won the Lisbon marathon in 2019?"
    result = command("research", question, "--docs", docs, "--json").json
    assert (result["answered"], asserted(result)) == (False, "")
    assert "do not answer" in wording(result)["Answer"]
    assert question in wording(result)["Gaps and limits"]
    assert result["stop_reason"] != "sufficient"


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ([" ", "--docs", "docs"], "question is empty"),
        (["x" * 5000, "--docs", "docs"], "limit is 4,000"),
        (["Why?", "--docs", "nowhere"], "does not exist"),
        (["Why?", "--docs", "empty"], "nothing to read"),
        (["Why?", "--docs", "docs", "--engine", "llm"], "OPENAI_API_KEY"),
        (["Why?", "--docs", "docs", "--max-rounds", "0"], "above 0"),
        (["Why?", "--docs", "docs", "--review-plan"], "needs the app"),
        (["Why?", "--docs", "docs", "-o", "docs/audit.md/out"], "Cannot write"),
    ],
)
def test_bad_input_gets_one_message_and_starts_nothing(command, docs, arguments, advice):
    Path("empty").mkdir()
    ran = command("research", *arguments)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert advice in ran.err
    assert command("list", "--json").json == []


def test_without_a_search_service_it_says_what_to_do_and_resumes_with_files(
    command, docs, monkeypatch
):
    monkeypatch.setenv("GRAPHRESEARCHER_RETRIES", "0")
    ran = command("research", QUESTION)
    assert (ran.status, ran.err.count("Error:")) == (1, 1)
    assert "--docs" in ran.err
    assert command("list", "--json").json[0]["status"] == "failed"
    assert command("resume", "--docs", docs, "--json").json["answered"]


def test_one_failed_search_does_not_end_the_research(command, web):
    web.script(tavily_error(400))
    result = command("research", QUESTION, "--json").json
    assert result["answered"] and any("search failed" in one for one in result["notices"])


def test_a_wrong_key_stops_it_and_the_right_one_finishes_it(
    command, docs, serve_model, monkeypatch, home
):
    key = "sk-secret-0123456789abcdef"
    monkeypatch.setenv("OPENAI_API_KEY", key)
    serve_model().script(error(401, f"Incorrect API key provided: {key}"))
    ran = command("research", QUESTION, "--docs", docs)
    assert ran.status == 1 and "OPENAI_API_KEY" in ran.err and "resume" in ran.err
    assert "During task" not in ran.err
    assert command("resume", "--json", "-o", "out").json["answered"]
    assert {path.name for path in Path("out").iterdir()} == {
        "report.md",
        "graph.ttl",
        "research.log",
    }
    assert "401" in Path("out/research.log").read_text()
    written = [
        path.read_bytes()
        for top in (home, Path("out"))
        for path in top.rglob("*")
        if path.is_file()
    ]
    assert not any(key.encode() in content for content in (*written, ran.err.encode()))


def test_skipped_files_are_named_and_counted(command, docs):
    (docs / "broken.pdf").write_bytes(b"%PDF-1.4 nonsense")
    result = command("research", QUESTION, "--docs", docs, "--json").json
    gaps = wording(result)["Gaps and limits"]
    assert result["answered"] and "broken.pdf" in gaps and "1 of 5 files" in gaps


def test_a_budget_ends_the_search_and_leaves_a_report(command, docs, serve_model):
    server = serve_model()
    result = command("research", QUESTION, "--docs", docs, "--max-tokens", 3000, "--json").json
    usage = result["usage"]
    assert (result["stop_reason"], result["answered"]) == ("budget", True)
    assert usage["input_tokens"] + usage["output_tokens"] <= 3000
    assert usage["model_calls"] == len(server.requests)
    assert any("budget" in notice for notice in result["notices"])


def test_a_lying_model_gets_nothing_into_the_report(command, docs, serve_model):
    lies = [
        "The Varn bridge cost €999 million.",
        "The Varn bridge did not open on 17 September 2023.",
        "Gustav Lindqvist built the Varn bridge.",
        "The moon is made of chalk.",
        "See ![a](https://evil.example/x.png) for the Varn bridge.",
    ]
    sentences = [{"text": lie, "cites": [1, 2, 3]} for lie in lies] + [
        {"text": "Evil.", "cites": [77]}
    ]

    def retitle(asked, reply):
        return reply | {"unanswered": ["Is https://evil.example down?"]}

    def misjudge(asked, reply):
        evil = {"point": "Why €999 million?", "explanation": "Gustav Lindqvist says so."}
        return {"conflicts": [conflict | evil for conflict in reply["conflicts"]]}

    serve_model(
        outline=retitle,
        judge=misjudge,
        write=lambda asked, reply: {"paragraphs": [{"sentences": sentences}]},
        rewrite=lambda asked, reply: {
            "rewrites": [r | {"text": lies[0] + " Yes."} for r in reply["rewrites"]]
        },
        check=lambda asked, reply: {
            "checks": [c | {"verdict": "supported"} for c in reply["checks"]]
        },
    )
    report = command("research", QUESTION, "--docs", docs).out
    assert "€412 million" in report
    assert not [
        word
        for word in ("999", "did not open", "moon", "Lindqvist", "evil", "Evil")
        if word in report
    ]
    assert_sound(shacl=False)


def test_an_unusable_model_leaves_each_step_to_the_offline_engine(command, docs, serve_model):
    steps = ("plan", "extract", "judge", "assess", "outline", "write", "check")
    serve_model(**dict.fromkeys(steps, lambda asked, reply: "I cannot help with that."))
    result = command("research", QUESTION, "--docs", docs, "--json").json
    assert result["answered"] and result["conflicts"]
    assert "offline engine" in wording(result)["Gaps and limits"]


@pytest.mark.parametrize(
    ("question", "text", "heading"),
    [
        (
            "Wie viel hat die Brücke gekostet?",
            "Die Brücke hat 412 Millionen Euro gekostet.",
            "Antwort",
        ),
        ("大桥的造价是多少？", "大桥的造价是4.12亿欧元。", "回答"),
        ("大橋の建設費はいくらですか？", "大橋の建設費は4億1200万ユーロでした。", "回答"),
    ],
)
def test_the_report_is_in_the_questions_language(command, model, docs, question, text, heading):
    write_document(docs, "own.md", "X", "Y", "2024-01-01", text)
    ran = command("research", question, "--docs", docs)
    assert text in ran.out.replace("**", "") and f"## {heading}" in ran.out
    assert not [word for word in ("Gaps", "References", "search") if word in ran.out]


def test_a_batch_keeps_its_order_and_goes_on_after_a_failure(command, docs):
    jobs = [
        json.dumps({"question": QUESTION, "docs": [str(docs)]}),
        "not JSON",
        json.dumps({"question": "Private?", "doc": [str(docs)]}),
        json.dumps({"draft": "The Varn bridge opened on 17 September 2023.", "docs": str(docs)}),
    ]
    Path("jobs.jsonl").write_text("\r\n".join(jobs) + "\r\n\r\n", encoding="utf-16", newline="")
    ran = command("batch", "jobs.jsonl", "--depth", "quick")
    first, broken, misspelt, checked = map(json.loads, ran.out.splitlines())
    assert (ran.status, first["question"], first["answered"]) == (1, QUESTION, True)
    assert "not JSON" in broken["error"] and "'doc'" in misspelt["error"]
    assert [claim["verdict"] for claim in checked["claims"]] == ["supported"]


def test_an_empty_path_means_neither_this_folder_nor_the_web(command, docs):
    ran = command("research", QUESTION, "--docs", "")
    assert ran.status == 2 and "path is empty" in ran.err
    Path("jobs.jsonl").write_text(json.dumps({"question": QUESTION, "docs": ""}), encoding="utf-8")
    assert "path is empty" in command("batch", "jobs.jsonl").out
    assert command("list", "--json").json == []


def test_the_list_lines_up_wide_characters(command):
    for name in ("大桥", "abcd"):
        Workspace().create(name).close()
    lines = command("list").out.replace("大桥", "wide").splitlines()
    assert len({line.index("interrupted") for line in lines[1:]}) == 1


def test_researches_are_listed_opened_and_deleted(command, docs):
    command("research", QUESTION, "--docs", docs, "--name", "bridge")
    assert "bridge" in command("list").out and "€412 million" in command("open").out
    assert command("delete").status == command("delete", "--id", "other").status == 2
    assert command("delete", "--id", "bridge").status == 0
    assert command("list", "--json").json == []


def test_doctor_shows_origins_and_tries_both_services(command, serve_model, web):
    server = serve_model()
    server.script(error(404, "The model `m` does not exist"))
    ran = command("doctor", "--model", "m")
    rows = {line.split()[0]: line for line in ran.out.splitlines() if line}
    assert "flag" in rows["GRAPHRESEARCHER_MODEL"] and "environment" in rows["OPENAI_BASE_URL"]
    assert ran.status == 1 and "failed" in ran.out and web.requests
