import pytest

from graphresearcher.store import Line
from tests.support.pilot import NARROW, using
from tests.support.servers import error
from tests.support.staged import HIGH, LOW, SOURCES, TOLL, staged


async def test_a_citation_leads_to_its_quote_and_back():
    async with using(staged(), NARROW) as user:
        await user.press("n")
        report = user.screen
        assert "† one source · ‡ open conflict" in report and TOLL not in report
        await user.press("enter")
        assert f"┃{LOW}" in user.screen and TOLL in user.screen and "Varn Gazette" in user.screen
        await user.press("escape")
        assert user.screen == report
        await user.press("N", "enter")
        assert "The audit took nine months" in user.screen


async def test_the_outline_and_the_text_follow_each_other():
    async with using(staged()) as user:
        await user.press("h", "j", "j", "enter", "n")
        assert TOLL in user.pane("#cited")
        await user.press("g")
        assert user.research.tabs["Report"].outline.current.title == "Answer"


async def test_a_sentence_leads_to_its_conflict():
    async with using(staged()) as user:
        await user.press("n", "n", "v")
        assert "The opening day" in user.pane("#point")


async def test_a_cited_statement_is_rejected_from_the_report():
    async with using(staged()) as user:
        await user.press("n", "x")
        await user.rests()
        assert LOW not in user.wording()["Answer"] and HIGH in user.wording()["Answer"]


async def test_a_section_that_no_model_could_rewrite_is_marked_and_finished_later(serve_model):
    down = [True]
    serve_model(write=lambda asked, reply: error(401, "No such key") if down else reply)
    async with using(staged(engine="llm", retries=0)) as user:
        await user.press("2", "space")
        await user.sees("c tries again", "StatusLine")
        await user.press("3")
        assert "Answer (out of date)" in user.pane("#outline")
        down.clear()
        await user.press("c")
        await user.rests()
        assert "out of date" not in user.screen and LOW not in user.wording()["Answer"]


@pytest.mark.parametrize(
    ("words", "name", "start"),
    [
        ("web page", "report-5eed0000.html", b"<!doctype"),
        ("turtle", "graph-5eed0000.ttl", b"@prefix"),
    ],
)
async def test_export(tmp_path, words, name, start):
    async with using(staged()) as user:
        await user.press("e", "/")
        await user.answer(words)
        await user.press("enter", "enter")
        assert "Saved" in user.status
    written = (tmp_path / name).read_bytes()
    assert written.lower().startswith(start) and HIGH.encode() in written


async def test_export_tells_of_a_missing_font(monkeypatch):
    def to_pdf(manuscript, warn):
        warn("A font is missing.")
        return b"%PDF"

    monkeypatch.setattr("graphresearcher.store.reports.writers.pdf.to_pdf", to_pdf)
    async with using(staged()) as user:
        await user.press("e", "/")
        await user.answer("pdf")
        await user.press("enter", "enter")
        assert "Saved" in user.status and "A font is missing." in user.status


async def test_export_replaces_a_file_only_when_told_to(tmp_path):
    (path := tmp_path / "mine.md").write_text("My own notes")
    async with using(staged()) as user:
        await user.press("e", "enter", "ctrl+u")
        await user.answer("nowhere/mine.md")
        assert "There is no folder" in user.screen
        await user.press("ctrl+u")
        await user.answer("mine.md")
        await user.press("n")
        assert path.read_text() == "My own notes"
        await user.press("enter", "y")
        assert HIGH in path.read_text(encoding="utf-8")


async def test_the_answering_words_of_a_quote_are_bold():
    def script(stage):
        stage.source("audit", *SOURCES["audit"])
        cited = stage.statement("audit", HIGH, stage.query("What did it cost?"))
        line = Line(HIGH, (cited,), style="quote", highlight="€412 million")
        stage.section("Answer", 0, [line], "answer")

    async with using(staged(script), NARROW) as user:
        assert user.style_at("€412").bold and not user.style_at("ramps").bold
