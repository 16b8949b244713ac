"""Tables and files, from a folder to a report. These run with plain reading."""

import json
import shutil
from pathlib import Path

import pytest

from graphresearcher.agents.documents import volumes

ACCOUNTS = """# Orlen Mills

| £m | 2024 | 2023 |
| --- | --- | --- |
| Revenue | 1,284 | 1,102 |
| Net income | (46) | 87 |
"""
REVENUE = "How much was the revenue of Orlen Mills in 2023?"


@pytest.fixture(autouse=True)
def plain(monkeypatch):
    monkeypatch.setenv("GRAPHRESEARCHER_LOCAL_MODELS", "off")


def folder(**files):
    Path("docs").mkdir(exist_ok=True)
    for name, text in files.items():
        Path("docs", name.replace("_", ".")).write_text(text, encoding="utf-8")
    return "docs"


def run(command, *arguments):
    return command(*arguments, "--engine", "offline", "--json").json


def opening(result):
    return [one["text"] for one in result["sections"][0]["sentences"]]


def test_a_cell_answers_agrees_with_a_rounded_sentence_and_passes_the_audit(command):
    docs = folder(a_md=ACCOUNTS, b_txt="The revenue of Orlen Mills was £1.1 billion in 2023.")
    result = run(command, "research", REVENUE, "--docs", docs)
    assert "Revenue, 2023: £1,102 million" in json.dumps(result["sections"], ensure_ascii=False)
    assert not result["conflicts"]
    assert {"£m", "2023", "Revenue", "1,102"} <= {one["quote"] for one in result["evidence"]}
    assert command("audit").status == 0
    typed = "ASK { ?s gr:value 1102000000.0 ; gr:unit 'GBP' }"
    assert "true" in command("sparql", typed).out.lower()


def test_a_cell_conflicts_with_another_figure(command):
    docs = folder(a_md=ACCOUNTS, b_txt="The revenue of Orlen Mills was £1.6 billion in 2023.")
    result = run(command, "research", REVENUE, "--docs", docs)
    (conflict,) = result["conflicts"]
    assert {side["label"] for side in conflict["sides"]} == {"£1,102 million", "£1.6 billion"}


def test_a_cell_stands_in_for_a_label_that_fails_its_check(command, serve_model):
    def judge(asked, reply):
        numbers = (number for number, text in asked.statements().items() if "£" in text)
        sides = [{"label": "£9 billion", "statements": [number]} for number in numbers]
        return {"conflicts": [{"sides": sides}]}

    serve_model(judge=judge)
    prose = "The revenue of Orlen Mills was £1.6 billion in 2023."
    docs = folder(a_md="# Orlen Mills\n\n|£m|2023|\n|-|-|\n|Revenue|1,102|", b_txt=prose)
    ran = command("research", REVENUE, "--docs", docs, "--json")
    (conflict,) = ran.json["conflicts"]
    assert {side["label"] for side in conflict["sides"]} == {"Revenue, 2023: £1,102 million", prose}
    assert "a conflict of fact" in ran.err and "£9 billion" not in ran.err


def test_check_reads_the_column_the_unit_and_the_sign(command):
    verdicts = {
        "The revenue of Orlen Mills was £1,102 million in 2023.": "supported",
        "Orlen Mills had a revenue of £1.28 billion in 2024.": "supported",
        "The revenue of Orlen Mills was £1,284 million in 2023.": "contradicted",
        "The revenue of Orlen Mills was £1,102 in 2023.": "contradicted",
        "The net income of Orlen Mills was £46 million in 2024.": "partly",
    }
    Path("draft.md").write_text("\n\n".join(verdicts), encoding="utf-8")
    result = run(command, "check", "draft.md", "--docs", folder(a_md=ACCOUNTS))
    assert {claim["text"]: claim["verdict"] for claim in result["claims"]} == verdicts
    assert command("audit").status == 0


def test_refresh_sees_figures_that_change_places(command):
    run(command, "research", REVENUE, "--docs", folder(a_md=ACCOUNTS))
    folder(a_md=ACCOUNTS + "\n<!-- checked -->\n")
    assert run(command, "refresh")["changes"] == []
    folder(a_md=ACCOUNTS.replace("1,284 | 1,102", "1,102 | 1,284"))
    assert opening(run(command, "refresh"))[0] == "Revenue, 2023: £1,284 million"


def test_distrust_outlasts_a_move_and_a_later_edit(command):
    wrong = "The Orlen weir cost £9 million."
    docs = folder(a_txt=wrong, b_txt="In the end the Orlen weir cost £4 million.")
    first = run(command, "research", "What did the Orlen weir cost?", "--docs", docs)
    url = next(one["url"] for one in first["sources"] if one["url"].endswith("a.txt"))
    assert command("distrust", url).status == 0
    shutil.move("docs", "moved")
    for text in (wrong, f"{wrong} It leaks."):
        Path("moved/a.txt").write_text(text, encoding="utf-8")
        result = run(command, "refresh", "--docs", "moved")
        assert "£9 million" not in " ".join(opening(result))
        assert len(result["sources"]) == len(first["sources"])


def test_a_renamed_file_has_not_changed(command):
    run(command, "research", REVENUE, "--docs", folder(a_md=ACCOUNTS))
    Path("docs/a.md").rename("docs/b.md")
    assert run(command, "refresh")["changes"] == []


def test_every_skipped_file_is_named(command):
    docs = folder(a_md=ACCOUNTS, Thumbs_db="x", **{f"n{n}_exe": "x" for n in range(12)})
    notices = " ".join(run(command, "research", REVENUE, "--docs", docs)["notices"])
    assert all(f"n{n}.exe" in notices for n in range(12))
    assert "12 of 13 files" in notices


def test_a_very_long_file_is_stored_only_in_the_volumes_that_are_used(command, monkeypatch):
    monkeypatch.setattr(volumes, "LONGEST_WHOLE", 500)
    monkeypatch.setattr(volumes, "VOLUME", 200)
    text = "Rain fell all day.\n\n" * 60 + ACCOUNTS + "\nRain fell all night.\n" * 60
    result = run(command, "research", REVENUE, "--docs", folder(a_md=text))
    assert opening(result)[0] == "Revenue, 2023: £1,102 million"
    assert max(one["end"] for one in result["evidence"]) < 500
    assert command("audit").status == 0
    assert run(command, "refresh")["changes"] == []
    folder(a_md=text.replace("1,102", "1,150"))
    assert "changed" in [one["kind"] for one in run(command, "refresh")["changes"]]


def test_cells_of_other_years_and_columns_neither_answer_nor_conflict(command):
    older = "# Orlen Mills, for 2023\n\n| £m | 2022 | Plan |\n|-|-|-|\n| Revenue | 990 | 1,500 |"
    result = run(command, "research", REVENUE, "--docs", folder(a_md=ACCOUNTS, b_md=older))
    assert opening(result)[0] == "Revenue, 2023: £1,102 million"
    assert not result["conflicts"]
