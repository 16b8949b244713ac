"""Follow-ups, refreshes and checked drafts."""

from io import BytesIO, TextIOWrapper
from pathlib import Path

import pytest

from tests.support.commands import assert_sound, asserted, wording
from tests.support.research import CORPUS, QUESTION, url_of, write_document
from tests.support.servers import TavilyServer
from tests.support.servers import result as hit


@pytest.fixture
def first(command, model, docs):
    return command("research", QUESTION, "--docs", docs, "--json").json


def edit(docs, name, old, new):
    (docs / name).write_text((docs / name).read_text("utf-8").replace(old, new), "utf-8")


def kinds(result):
    return [change["kind"] for change in result["changes"]]


def test_a_follow_up_that_the_graph_answers_makes_no_search(command, first, model):
    if model:
        model.model.hooks["assess"] = lambda *_: {"appraisals": [{"query": 1, "coverage": 1}]}
    question = "Which architect designed the pylons?"
    result = command("ask", question, "--json").json
    assert result["usage"]["searches"] == first["usage"]["searches"]
    assert "Ilse Brandvold" in wording(result)[question]
    assert result["follow_ups"] == [{"question": question, "answered": True}]
    assert result["sections"][0] == first["sections"][0]
    assert_sound()


def test_a_follow_up_searches_for_what_is_missing(command, first, docs):
    write_document(
        docs,
        "ferry.md",
        "Ferry",
        "Coast Courier",
        "2024-02-01",
        "The Skarv ferry carried 9,000 cyclists.",
    )
    question = "How many cyclists did the Skarv ferry carry?"
    result = command("ask", question, "--json").json
    assert result["usage"]["searches"] > first["usage"]["searches"]
    assert "9,000" in wording(result)[question]


def test_a_follow_up_respects_rulings(command, first):
    command("distrust", url_of("gazette.md"))
    question = "What did the Varn bridge cost?"
    result = command("ask", question, "--json").json
    assert "€412 million" in wording(result)[question] and "€365" not in asserted(result)


def test_a_refresh_with_nothing_changed_calls_no_model(command, first):
    ran = command("refresh")
    result = command("report", "--format", "json").json
    assert (ran.out, result["changes"]) == ("Nothing has changed.\n", [])
    assert result["usage"]["model_calls"] == first["usage"]["model_calls"]
    assert result["usage"]["searches"] > first["usage"]["searches"]
    assert result["sections"] == first["sections"]


def test_resume_does_not_repeat_what_an_earlier_refresh_found(command, first):
    command("refresh")
    assert command("resume").out == command("report").out


def test_a_refresh_tells_a_changed_value_and_keeps_the_old_quote(command, first, docs):
    edit(docs, "opening.md", "17 September", "24 September")
    result = command("refresh", "--json").json
    (change,) = result["changes"]
    assert (
        change["kind"] == "changed" and "24 Sep" in change["text"] and "17 Sep" in change["before"]
    )
    assert "24 September" in wording(result)["Answer"] and "17 September" not in asserted(result)
    assert "17 September" in command("export").out
    assert command("refresh", "--json").json["changes"] == []
    assert_sound()


def test_a_refresh_tells_what_is_gone_and_flags_the_ruling_on_it(command, first, docs):
    command("rule", 1, "--both")
    (docs / "gazette.md").unlink()
    result = command("refresh", "--json").json
    assert kinds(result) == ["gone", "review"] and "€365" not in asserted(result)
    assert (
        result["conflicts"][0]["review"] and result["conflicts"][0]["ruling"]["verdict"] == "both"
    )
    for decision, flagged in (("--neither", False), ("--undo", True)):
        command("rule", 1, decision)
        assert command("conflicts", "--json").json[0]["review"] == flagged


def test_a_refresh_finds_a_new_conflict(command, model, docs):
    gazette = (docs / "gazette.md").rename("gazette.md")
    assert command("research", QUESTION, "--docs", docs, "--json").json["conflicts"] == []
    gazette.rename(docs / "gazette.md")
    result = command("refresh", "--json").json
    assert kinds(result) == ["new", "conflict"] and "€365 million" in asserted(result)


def test_a_refresh_of_the_web_goes_past_the_cache(command, monkeypatch):
    texts = {url_of(name): document[3] for name, document in CORPUS.items()}
    with TavilyServer(lambda query: [hit(url, text) for url, text in texts.items()]) as web:
        monkeypatch.setenv("TAVILY_BASE_URL", web.url)
        command("research", QUESTION)
        texts[url_of("opening.md")] = "The Varn bridge opened on 24 September 2023."
        assert "changed" in kinds(command("refresh", "--json").json)


def test_a_draft_gets_a_verdict_for_each_claim(command, model, docs):
    (docs / "gazette.md").unlink()
    Path("draft.md").write_text(
        "# Bridge\n\nThe Varn bridge opened on 17 September 2023. The Varn bridge cost "
        "€500 million.\n\nPenguins nest on the lighthouse every spring.\n",
        encoding="utf-8",
    )
    result = command("check", "draft.md", "--docs", docs, "--json").json
    verdicts = [(claim["verdict"], bool(claim["evidence"])) for claim in result["claims"]]
    assert verdicts == [("supported", True), ("contradicted", True), ("unsupported", False)]
    assert "€412 million" in asserted(result) and "€500" not in asserted(result)
    assert_sound()
    command("distrust", url_of("opening.md"))
    assert command("report", "--format", "json").json["claims"][0]["verdict"] != "supported"
    command("distrust", url_of("opening.md"), "--undo")
    assert command("report", "--format", "json").json["claims"] == result["claims"]


@pytest.mark.parametrize("piped", [False, True])
def test_a_draft_among_its_sources_does_not_vouch_for_itself(command, docs, monkeypatch, piped):
    claims = "The Varn bridge opened on 17 September 2023. Penguins nest on the lighthouse."
    write_document(docs, "draft.md", "My draft", "Me", "2024-06-01", claims)
    monkeypatch.setattr("sys.stdin", TextIOWrapper(BytesIO((docs / "draft.md").read_bytes())))
    result = command("check", "-" if piped else docs / "draft.md", "--docs", docs, "--json").json
    assert [claim["verdict"] for claim in result["claims"]] == ["supported", "unsupported"]
    assert url_of("draft.md") not in [source["url"] for source in result["sources"]]
    assert result["notices"] == ["The draft itself is among the sources, and was left out."]


def test_an_imported_research_reads_only_the_folders_given_again(
    command, docs, monkeypatch, tmp_path
):
    command("research", QUESTION, "--docs", docs)
    command("export", "-o", "graph.ttl")
    monkeypatch.setenv("GRAPHRESEARCHER_HOME", str(tmp_path / "elsewhere"))
    command("import", "graph.ttl")
    ran = command("refresh")
    assert ran.status == 2 and "--docs" in ran.err
    assert command("refresh", "--docs", docs).out == "Nothing has changed.\n"


def test_errors_change_nothing(command, docs):
    before = command("research", QUESTION, "--docs", docs, "--json").json
    Path("scan.pdf").write_bytes(b"nonsense")
    wrong = [
        ["ask", "Why?", "--id", "nothing"],
        ["ask", ""],
        ["ask", "Why?", "--docs", "nowhere"],
        ["ask", "Why?", "-o", docs / "audit.md"],
        ["refresh", "--id", "nothing"],
        ["check", "missing.md", "--docs", docs],
        ["check", "scan.pdf", "--docs", docs],
    ]
    assert [command(*arguments).status for arguments in wrong] == [2] * len(wrong)
    assert command("report", "--format", "json").json == before
    assert len(command("list", "--json").json) == 1


@pytest.mark.parametrize(
    ("draft", "problem"),
    [
        (".", "it is a folder."),
        ("lost.md", "no such file"),
        ("A long claim. " * 40, "no such file"),
    ],
)
def test_a_draft_that_is_no_file_is_named_as_such(command, docs, draft, problem):
    ran = command("check", draft, "--docs", docs)
    assert ran.status == 2 and problem in ran.err
