"""`compare`, through the real command."""

import csv
import io
import signal
import sys
from decimal import Decimal
from functools import partial

import pytest
from openpyxl import load_workbook

from graphresearcher.store import Workspace
from graphresearcher.store.queries import saved_query
from tests.support.commands import assert_sound, wording
from tests.support.grids import BRIDGES, COST, OPENING, RIVAL, flags, texts
from tests.support.processes import Child, signalled
from tests.support.research import write_document
from tests.support.servers import TavilyServer, result

FILLED = {
    "Varn bridge": ["€412 million", "17 September 2023"],
    "Osk bridge": ["€95 million", "3 May 1998"],
    "Lund bridge": ["", "8 June 2011"],
}


def select(name):
    with Workspace().read() as graph:
        return [tuple(row.values()) for row in graph.sparql(saved_query(name))]


def test_each_cell_has_its_own_rows_answer_or_none(compare, model):
    found = compare()
    assert texts(found) == FILLED and found["answered"] and not found["conflicts"]
    varn, _, lund = (row["cells"][0] for row in found["tables"][0]["rows"])
    quotes = {one["id"]: one["quote"] for one in found["evidence"]}
    assert [quotes[one] for one in varn["evidence"]] == ["The bridge cost €412 million."]
    assert (varn["status"], varn["value"], varn["unit"]) == ("found", 412e6, "EUR")
    assert (lund["status"], lund["evidence"]) == ("not_found", [])
    assert "Lund bridge not found 8 June 2011" in wording(found)["Comparison"]
    assert select("column-totals") == [(COST, "EUR", Decimal(507_000_000), 2)]
    assert_sound(shacl=not model)


def test_a_sentence_about_two_rows_gives_each_its_own_figure(compare, docs):
    text = "The Tarn bridge cost €12 million, while the Ulm bridge is still being planned."
    write_document(docs, "two.md", "Two plans", "Post", "2024-01-01", text)
    found = compare(rows=["Tarn bridge", "Ulm bridge", "Nowhere bridge"], columns=[COST])
    assert list(texts(found).values()) == [["€12 million"], [""], [""]]


def test_two_answers_are_a_conflict_and_a_ruling_settles_the_cell(compare, command, docs, model):
    write_document(docs, *RIVAL)
    found = compare(columns=[COST])
    (conflict,) = found["conflicts"]
    cell = found["tables"][0]["rows"][0]["cells"][0]
    assert (cell["status"], cell["conflict"], cell["value"]) == ("disputed", conflict["id"], None)
    labels = [side["label"] for side in conflict["sides"]]
    assert sorted(labels) == ["€365 million", "€412 million"]
    assert_sound(shacl=False)
    assert command("rule", 1, "--prefer", labels.index("€365 million") + 1).status == 0
    ruled = command("report", "--format", "json").json
    assert texts(ruled)["Varn bridge"] == ["€365 million"]
    assert "€412" not in wording(ruled)["Comparison"]
    assert ("Varn bridge", COST, "found", "€365 million", 365e6, "EUR") in select("grid-cells")


def test_a_table_gives_the_whole_for_the_year_that_is_asked(compare, docs):
    def table(*rows):
        return "\n".join(["| €m | 2022 | 2023 |", "| --- | --- | --- |", *rows])

    whole = "| Revenue | 80 | 90 |"
    others = ["| Other revenue | 3 | 4 |", "| Net income (loss) | 5 | (7) |"]
    parts = [
        f"## Results\n\n{table(whole, *others)}",
        f"## North\n\n{table('| Revenue | 30 | 35 |')}",
        f"## Accounts\n\n{table(whole, '| Unearned profit | 1 | 2 |')}",
    ]
    write_document(docs, "acme.md", "Acme annual report", "Acme", "2024-03-01", "\n\n".join(parts))
    found = compare(rows=["Acme"], columns=["2022 revenue", "revenue", "2023 net income", "profit"])
    (row,) = found["tables"][0]["rows"]
    assert [cell["value"] for cell in row["cells"]] == [80e6, 90e6, -7e6, None]


def test_a_table_of_the_rows_gives_each_its_own_line_and_not_the_total(compare, docs):
    lines = ["| Item | Budget | 2021 |", "| --- | --- | --- |", "| Pier | €9m | €4m |"]
    lines += ["| Ramp | €6m | €2m |", "| Total | €15m | €6m |"]
    text = "The pier and the ramp are done, but not the kiosk.\n\n" + "\n".join(lines)
    write_document(docs, "works.md", "Audit of the works", "Auditor", "2024-03-01", text)
    found = compare(rows=["Pier", "Ramp", "Kiosk"], columns=["Budget", "2021"])
    assert texts(found) == {"Pier": ["€9m", "€4m"], "Ramp": ["€6m", "€2m"], "Kiosk": ["", ""]}
    assert texts(compare(rows=["Pier"], columns=["Budget"])) == {"Pier": ["€9m"]}


def test_a_document_as_a_row_is_answered_from_its_table(command, tmp_path):
    (folder := tmp_path / "accounts").mkdir()
    table = "| €m | 2023 |\n| --- | --- |\n| Revenue | 90 |\n| Costs | 70 |"
    write_document(folder, "acme.md", "Acme", "Acme", "2024-03-01", table)
    found = command("compare", "--each-document", "--column", "revenue", "--docs", folder, "--json")
    assert found.json["tables"][0]["rows"][0]["cells"][0]["value"] == 90e6


def test_a_copied_story_is_no_second_source_for_a_cell(compare, docs):
    story = "The Tarn bridge cost €12 million."
    write_document(docs, "wire.md", "Tarn bill", "Wire", "2024-01-01", story)
    write_document(docs, "echo.md", "Tarn bill", "Echo", "2024-01-02", story)
    write_document(docs, "post.md", "Tarn", "Post", "2024-01-03", story.replace("12", "19"))
    disagreement = wording(compare(rows=["Tarn bridge"], columns=[COST]))["Where sources disagree"]
    assert disagreement.count("Independent sources: 1.") == 2


def test_refresh_tells_which_cells_changed(compare, command, docs, model):
    compare()
    assert command("refresh", "--headless").out == "Nothing has changed.\n"
    title, publisher, date, text = BRIDGES["osk.md"]
    write_document(docs, "osk.md", title, publisher, date, text.replace("€95", "€99"))
    found = command("refresh", "--json").json
    before = [[cell["before"] for cell in row["cells"]] for row in found["tables"][0]["rows"]]
    assert before == [[None, None], ["€95 million", None], [None, None]]
    assert texts(found)["Osk bridge"] == ["€99 million", "3 May 1998"] and not found["conflicts"]
    assert [(one["kind"], one["text"]) for one in found["changes"]] == [
        ("changed", f"Osk bridge: {COST} €99 million")
    ]
    assert_sound(shacl=False)


def test_on_the_web(command, monkeypatch):
    with TavilyServer() as web:
        monkeypatch.setenv("TAVILY_BASE_URL", web.url)
        web.search = [
            result(f"https://{name}.example/", text, raw_content=f"{title}\n\n{text}", title=title)
            for name, (title, _, _, text) in BRIDGES.items()
        ]
        assert texts(command("compare", *flags(), "--json").json) == FILLED


@pytest.mark.skipif(sys.platform == "win32", reason="It sends a POSIX signal.")
def test_each_document_is_read_once_even_across_a_kill(command, tmp_path, serve_model):
    folder, server = tmp_path / "many", serve_model(write=lambda *_: {"blocks": []})
    folder.mkdir()
    for n in range(12):
        text = f"It cost €{n + 10} million.\n\nIt opened in May {2000 + n}."
        write_document(folder, f"{n:02}.md", f"Bridge {n}", "Post", "2024-01-01", text)
    arguments = ("compare", "--each-document", *flags(rows=()), "--docs", folder)
    child = Child(*arguments, act=partial(signalled, signal.SIGKILL), at=10)
    assert child.finish()[0] == -signal.SIGKILL
    statuses = {row[2] for row in select("grid-cells")}
    assert statuses == {"found"} and len(select("grid-cells")) < 24
    resumed = command("resume", "--json")
    expected = {f"Bridge {n}": [f"€{n + 10} million", f"May {2000 + n}"] for n in range(12)}
    assert texts(resumed.json) == expected and "cells done: Bridge" in resumed.err
    read = [asked.line("Row") for asked in server.model.of("cells")]
    # Only the replies that were under way at the kill are asked for again.
    assert set(read) == set(expected) and len(read) <= 12 + 8
    assert all(OPENING in asked.text and COST in asked.text for asked in server.model.of("cells"))


def test_exports_carry_sources_and_quotes_and_no_formula(compare, command, docs, tmp_path):
    text = "=HYPERLINK(1) The Tarn bridge cost €12 million."
    (docs / "tarn.txt").write_text(text, encoding="utf-8")
    compare(rows=["=Tarn bridge", "Lund bridge"], columns=[COST])
    head, tarn, lund = csv.reader(io.StringIO(command("report", "--format", "csv").out))
    assert head == ["Name", COST, *(f"{COST} ({p})" for p in ("value", "unit", "source", "quote"))]
    assert tarn[:4] == ["'=Tarn bridge", "€12 million", "12000000", "EUR"]
    assert tarn[4].endswith("tarn.txt") and str(docs) not in tarn[4] and tarn[5] == f"'{text}"
    assert lund == ["Lund bridge", "not found", "", "", "", ""]
    assert command("report", "-o", tmp_path / "grid.xlsx").status == 0
    book = load_workbook(tmp_path / "grid.xlsx")
    assert [cell.value for cell in book["Grid"][2]] == ["=Tarn bridge", "€12 million"]
    assert [book["Evidence"].cell(2, x).value for x in (3, 6)] == [12_000_000, text]
    assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (flags(rows=()), "needs rows"),
        (flags(columns=()), "needs a column"),
        (flags(rows=[" "]), "A row is empty"),
        (flags(columns=["x" * 301]), "limit is 300"),
        (flags(rows=map(str, range(501))), "501 rows, and the limit is 500"),
        (flags(columns=map(str, range(21))), "21 columns, and the limit is 20"),
        ([*flags(), "--each-document"], "not both"),
    ],
)
def test_a_grid_that_cannot_be_is_refused(command, docs, arguments, words):
    ran = command("compare", *arguments, "--docs", docs)
    assert ran.status == 2 and words in ran.err
    assert command("list", "--json").json == []


def test_offline_a_comparison_is_pointed_to_the_command(command, docs):
    found = command("research", "Compare the Varn and Osk bridges", "--docs", docs, "--json").json
    assert any("graphresearcher compare" in notice for notice in found["notices"])
    refused = command("report", "--format", "csv")
    assert refused.status == 2 and "no grid or timeline" in refused.err


def test_plain_reading_declines_where_it_has_a_choice(compare, docs):
    told = [
        "Acme has 1,200 full-time employees. Its unearned revenue was €3 million.",
        "Bolt has 900 employees. Over 40 employees took a course. Its revenue was €8 million.",
    ]
    for name, text in zip(("Acme", "Bolt"), told, strict=True):
        write_document(docs, f"{name}.md", name, name, "2024-01-01", text)
    found = compare(rows=["Acme", "Bolt"], columns=["Employees", "Revenue"])
    values = [[cell["value"] for cell in row["cells"]] for row in found["tables"][0]["rows"]]
    assert values == [[1200, None], [None, 8e6]]


def test_the_local_models_answer_labels_in_other_words(compare, local_models):
    found = compare(rows=["Lund bridge"], columns=["Opening Date", "Cost", "Height", "Is it open?"])
    assert texts(found) == {"Lund bridge": ["8 June 2011", "€7 million", "", "Yes"]}


def test_silence_is_not_a_no(command, tmp_path, local_models):
    papers = {
        "Kelp": "Kelp is a lock service. Its replicas use the Paxos protocol to elect a master.",
        "Moss": "Moss is a store. It uses Raft instead of Paxos.",
        "Reed": "Reed is a cache. It relies on vector clocks.",
    }
    (folder := tmp_path / "papers").mkdir()
    for name, text in papers.items():
        write_document(folder, f"{name}.md", name, "Proceedings", "2024-01-01", text)
    arguments = ("--each-document", "--column", "Does it use Paxos?", "--docs", folder, "--json")
    assert texts(command("compare", *arguments).json) == {
        "Kelp": ["Yes"],
        "Moss": ["No"],
        "Reed": [""],
    }
