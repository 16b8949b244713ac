"""Reports with an outline, from the plan to the audit."""

import re

import pytest

from graphresearcher.ontology.records import Derivation
from graphresearcher.store import Workspace
from graphresearcher.store.audit import content_failures
from graphresearcher.store.views.outline import outline_views
from graphresearcher.store.views.report import report_view
from tests.agents.whole.test_lies import LIES, approve, liar, reports
from tests.support.commands import assert_sound, asserted, wording
from tests.support.model import report_plan
from tests.support.research import QUESTION, write_document
from tests.support.servers import error

GROWTH = "Last month the Varn bridge cost for upkeep grew tenfold, from €21m to €290m."
RAMP = "The ramp of the Varn bridge cost €30 million."
PARTS = ("deck", "paint", "ramp")


def titles(result):
    return [section["title"] for section in result["sections"]]


def test_a_report_follows_its_outline_and_the_summary_comes_last(research, serve_model):
    server = serve_model(plan=report_plan)
    result = research()
    assert titles(result)[0] == "Summary"
    assert titles(result)[3:6] == ["Comparison", "Timeline", "Assessment"]
    assert server.model.of("write")[-1].line("Write").startswith("the summary")
    assert not server.model.of("outline")
    told = wording(result)
    assert all("€412 million" in told[one] for one in (titles(result)[1], "Comparison"))
    assert "2023-09-17" in told["Timeline"]
    assert_sound()


def test_a_timeline_without_events_is_left_out_with_no_warning(research, serve_model):
    def write(asked, reply):
        return {"paragraphs": []} if asked.line("Write").startswith("a timeline") else reply

    serve_model(plan=report_plan, write=write)
    result = research()
    assert "Timeline" not in titles(result) and not result["notices"]


def test_the_writer_gets_the_checker_s_own_reason_and_the_reader_does_not(
    command, research, serve_model
):
    note = "Only Siemens is said to have paid."

    def refuse(asked, reply):
        return {"checks": [one | {"verdict": "partly", "note": note} for one in reply["checks"]]}

    server = serve_model(plan=report_plan, check=refuse)
    research("--depth", "quick")
    assert f"Fault: {note}" in server.model.of("rewrite")[0].text
    assert "Siemens" not in command("report").out


def test_each_document_is_read_once_for_all_needs(research, serve_model):
    server = serve_model(plan=report_plan)
    research()
    (first, *later) = server.model.of("extract")
    assert "The audit took nine months." in first.numbered().values()
    assert len(first.queries()) == 3
    assert not any("The audit took nine months." in asked.text for asked in later)


def test_one_fact_takes_five_calls(research, serve_model, docs):
    server = serve_model(plan=lambda asked, reply: reply | {"form": "fact", "queries": []})
    (docs / "gazette.md").unlink()
    assert "€412 million" in asserted(research())
    assert [one.step for one in server.model.asked] == [
        "plan",
        "extract",
        "judge",
        "write",
        "check",
    ]


def test_an_unmet_need_is_searched_again_and_reported_once(research, serve_model):
    def plan(asked, reply):
        reply = report_plan(asked, reply)
        reply["sections"][0]["needs"].append({"text": "Who insured the steel cables?"})
        return reply

    def assess(asked, reply):
        for one, query in zip(reply["appraisals"], asked.queries().values(), strict=True):
            if "insured" in query:
                one |= {"rewording": None, "children": [{"text": "Which architect drew pylons?"}]}
        return reply

    serve_model(plan=plan, assess=assess)
    result = research()
    gaps = wording(result)["Gaps and limits"]
    assert gaps.count("steel cables") == 1 and "architect" not in gaps
    with Workspace().read() as graph:
        rows = {row["text"]: row for row in graph.select("outline-coverage")}
        assert graph.runs()[0].round > 1
    assert rows["Who insured the steel cables?"]["status"] != "sufficient"


def test_a_gap_that_another_need_s_search_fills_is_not_reported(research, serve_model, docs):
    def extract(asked, reply):
        opening = next(n for n, one in asked.queries().items() if one == "when did it open?")
        for one in reply["statements"]:
            one["queries"] = [*one["queries"][:1], opening]
        is_first = not any("pylons" in one for one in asked.queries().values())
        return {
            "statements": [
                s for s in reply["statements"] if "pylons" not in s["text"] or not is_first
            ]
        }

    def assess(asked, reply):
        for one, query in zip(reply["appraisals"], asked.queries().values(), strict=True):
            if "Brandvold" not in asked.text and query == "when did it open?":
                one["missing"] = "Nothing was found on the designer."
            elif "Brandvold" not in asked.text:
                one["children"] = [{"text": "Which architect designed the pylons?"}]
        return reply

    server = serve_model(plan=report_plan, extract=extract, assess=assess)
    gaps = wording(research())["Gaps and limits"]
    assert "designer" not in gaps and "Brandvold" not in server.model.of("assess")[0].text


def test_a_round_adds_a_section_unless_the_outline_is_the_user_s(research, serve_model, tmp_path):
    def assess(asked, reply):
        new = {"text": "Which architect designed the pylons?", "section": "The pylons"}
        return {"appraisals": [one | {"siblings": [new]} for one in reply["appraisals"]]}

    serve_model(plan=report_plan, assess=assess)
    result = research()
    assert titles(result)[3:5] == ["The pylons", "Comparison"]
    assert "Brandvold" in wording(result)["The pylons"]
    (tmp_path / "outline.md").write_text("# Varn\n## Money\n### The cost\n## Opening", "utf-16")
    result = research("--outline", tmp_path / "outline.md")
    assert titles(result)[:3] == ["Summary", "Money", "Opening"]
    assert wording(result)["Money"].count("The cost") == 1


def test_a_heading_that_comes_twice_is_searched_for_once(research, serve_model, tmp_path):
    serve_model()
    (tmp_path / "outline.md").write_text("## Cost\n## Opening\n## Cost", "utf-8")
    research("--outline", tmp_path / "outline.md")
    with Workspace().read() as graph:
        outline = outline_views(graph, graph.requests()[0].id)
    assert [need.focus for one in outline for need in one.needs] == ["Cost", "Opening", "Cost"]


def test_length_and_instructions_reach_the_writer(research, serve_model):
    server = serve_model(plan=report_plan)
    research("--words", 2400, "--instructions", "Write for engineers.")
    assert "Room for a report: 2400 words" in server.model.of("plan")[0].text
    *sections, _ = server.model.of("write")
    assert sum(int(one.line("Length").split()[1]) for one in sections) == 2400
    assert all("Write for engineers." in one.text for one in sections)


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [
        ("--words", 900_000, "20,000 words"),
        ("--outline", "missing.md", "cannot be read"),
        ("--instructions", "x" * 5000, "the limit is 4,000"),
    ],
)
def test_bad_wishes_are_refused(command, docs, option, value, message):
    ran = command("research", "Why?", "--docs", docs, option, value)
    assert ran.status == 2 and message in ran.err


def calculating(text, **calculation):
    def write(asked, reply):
        cites = [number for number, quote in asked.quotes().items() if quote == GROWTH]
        if not (cites and asked.line("Write").startswith("a section")):
            return reply
        told = {"text": text, "cites": cites, "calculations": [calculation]}
        return {"paragraphs": [{"sentences": [told]}]}

    return write


@pytest.fixture
def upkeep(docs):
    write_document(docs, "upkeep.md", "Upkeep", "Works Weekly", "2024-11-06", GROWTH)


def test_code_calculates_resolves_dates_and_flags_a_source(research, serve_model, upkeep):
    text = "In October 2024 the bridge's cost for upkeep was {1} times what it had been."
    write = calculating(text, operation="ratio", figures=["€290m", "€21m"], stated="tenfold")
    serve_model(plan=report_plan, write=write, check=approve)
    told = wording(research())
    assert "was 13.8 times" in told["Summary"]
    assert (
        "“tenfold”, but the quoted figures give 13.8" in told["How much did the Varn bridge cost"]
    )
    assert_sound(shacl=False)
    with Workspace().open() as graph:
        stored = {one.text: one for one in graph.search_nodes(Derivation)}
        assert "“Last month” in a source of 6 November 2024 = October 2024" in stored
        graph.reader.store.update(
            "DELETE { ?d ?p '13.8' } INSERT { ?d ?p '31.8' } WHERE { ?d ?p '13.8' }"
        )
        graph.reader.forget([stored["€290m ÷ €21m = 13.8"].id], frozenset())
        assert "derivation" in {failure.check for failure in content_failures(graph)}


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("The bridge's upkeep grew 41 times, or {1} times.", ["€290m", "€21m"]),
        ("The bridge's upkeep grew {1} times.", ["€861m", "€21m"]),
        ("The bridge's upkeep grew {2} times.", ["€290m", "€21m"]),
    ],
)
def test_a_calculation_lets_in_no_figure_of_the_model_s(
    research, serve_model, upkeep, text, figures
):
    write = calculating(text, operation="ratio", figures=figures)
    serve_model(plan=report_plan, write=write, rewrite=lambda *_: {"rewrites": []}, check=approve)
    assert not re.search(r"\b41\b|861|\{", asserted(research()))


def test_a_long_report_joins_a_source_s_labels_and_marks_a_single_source_once(
    command, research, serve_model, docs
):
    costs = (f"The {one} of the Varn bridge cost €{n} million." for n, one in enumerate(PARTS, 2))
    write_document(
        docs, "parts.md", "Parts", "Works Weekly", "2024-06-01", " It rained. ".join(costs)
    )

    def write(asked, reply):
        every = list(asked.quotes())
        told = {"text": "The Varn bridge was audited.", "cites": every}
        return {"paragraphs": [{"sentences": [told]}, *reply["paragraphs"]]} if every else reply

    serve_model(plan=report_plan, write=write, check=approve)
    research()
    body = command("report").out.partition("## References")[0]
    assert re.search(r"\[\d[a-z][,–][a-z]", body) and not re.search(r"\[(\d)\w\]\[\1", body)
    rows = [line for line in body.splitlines() if line.startswith("|")]
    assert not any("†" in row for row in rows) and max(row.count("‡") for row in rows) == 1


def test_a_ruling_rewrites_only_what_depends_on_it(command, research, serve_model):
    server = serve_model(plan=report_plan)
    before = wording(research())
    server.model.asked.clear()
    assert command("distrust", "https://gazette.example/story").status == 0
    after = wording(command("resume", "--json").json)
    written = {asked.line("Title") for asked in server.model.of("write")}
    assert "How much did the Varn bridge cost" in written and "when did it open" not in written
    assert after["when did it open"] == before["when did it open"]
    assert not any("€365" in after[one] for one in ("Summary", "Comparison", "Assessment"))
    with Workspace().read() as graph:
        assert not any(section.stale for section in report_view(graph).sections)


def test_a_ruling_on_a_figure_has_it_calculated_again(command, research, serve_model, docs):
    def write(asked, reply):
        costs = {n: re.findall(r"€\d+ million", text) for n, text in asked.quotes().items()}
        costs = {found[0]: n for n, found in costs.items() if found}
        if len(costs) < 2 or not asked.line("Write").startswith("a section"):
            return reply
        told = {"text": "The costs given for the bridge add up to {1}.", "cites": [*costs.values()]}
        told["calculations"] = [{"operation": "sum", "figures": [*costs]}]
        return {"paragraphs": [{"sentences": [told]}]}

    write_document(docs, "ramp.md", "Ramp", "Works Weekly", "2024-06-01", RAMP)
    serve_model(plan=report_plan, write=write, check=approve)
    assert "€807 million" in wording(research())["Assessment"]
    assert command("distrust", "https://gazette.example/story").status == 0
    assert "€807" not in command("report").out
    after = wording(command("resume", "--json").json)
    assert all("€442 million" in after[one] for one in ("Summary", "Assessment"))
    assert "€807" not in command("report").out
    assert_sound(shacl=False)


def test_a_context_of_8000_tokens_is_enough(research, serve_model, docs, monkeypatch):
    monkeypatch.setenv("GRAPHRESEARCHER_CONTEXT_TOKENS", "8000")
    for n in range(4):
        text = " ".join(
            f"Pier {n}{m} of the Varn bridge cost €{m}{n} million." for m in range(1, 90)
        )
        write_document(docs, f"piers{n}.md", f"Piers {n}", f"Paper {n}", "2024-06-01", text)
    serve_model(plan=report_plan)
    result = research("--depth", "deep", "--max-rounds", 1)
    assert "Assessment" in titles(result) and not result["notices"]


@pytest.mark.parametrize("kind", ["figure", "address", "name"])
def test_a_lie_reaches_no_part_of_a_long_report(command, research, serve_model, kind):
    lie, mark = LIES[kind]

    def plan(asked, reply):
        reply = report_plan(asked, reply)
        needs = [{"text": lie}, *reply["sections"][0]["needs"]]
        lying = [{"title": lie, "purpose": lie, "level": n, "needs": needs} for n in (1, 2)]
        return reply | {"title": lie, "sections": lying + reply["sections"]}

    def write(asked, reply):
        told = {"text": lie, "cites": list(asked.numbered())}
        table = {"columns": [lie, lie], "rows": [{"cells": [told, told]}]}
        lying = {"sentences": [told, told | {"inference": True}]}
        return {"paragraphs": [lying, *reply["paragraphs"]], "table": table}

    serve_model(**liar(lie) | {"plan": plan, "write": write})
    assert "€412 million" in asserted(research("--depth", "quick"))
    assert not any(mark in report for report in reports(command))


def test_a_resumed_round_reads_nothing_twice(command, docs, serve_model):
    refusal = error(401, "Incorrect API key provided", code="invalid_api_key")
    serve_model(plan=report_plan, judge=lambda *_: refusal)
    assert command("research", QUESTION, "--docs", docs, "--depth", "quick").status != 0
    server = serve_model()
    assert "€412 million" in asserted(command("resume", "--json").json)
    assert not server.model.of("extract")
