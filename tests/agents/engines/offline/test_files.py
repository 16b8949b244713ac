"""Questions on forms, reports, papers and books, whose answers are not in a plain sentence."""

import pytest

from tests.agents.engines.offline.reports import answer, ask, findings

pytestmark = pytest.mark.usefixtures("local_models")


@pytest.fixture
def file(tmp_path):
    def write(text, name="file.md"):
        (tmp_path / "own").mkdir(exist_ok=True)
        (tmp_path / "own" / name).write_text(text, encoding="utf-8")
        return tmp_path / "own"

    return write


def test_a_field_answers_to_its_label(file):
    docs = file("Inspector: Maren Tovik\n\nDEPOSIT £310.00\n\nBALANCE DUE £1,240.50\n", "bill.txt")
    assert answer(ask("Who was the inspector?", docs)) == "Inspector: Maren Tovik"
    assert answer(ask("What was the balance due?", docs)) == "BALANCE DUE £1,240.50"
    assert not ask("What was the late fee?", docs).answered


def test_without_a_year_the_latest_column_answers_and_no_row_called_other(file):
    docs = file(
        "| | 2021 | 2023 | 2022 |\n|---|---|---|---|\n| Other income | 4 | 6 | 5 |\n"
        "| Income | 310 | 455 | 380 |\n| Income tax | 31 | 45 | 38 |\n"
    )
    assert findings(ask("What was the income?", docs).sections[0]) == ["Income, 2023: 455"]


@pytest.mark.parametrize(("word", "figure"), [("before", 90), ("after", 70)])
def test_rows_that_differ_in_a_function_word_are_told_apart(file, word, figure):
    docs = file("| | 2023 |\n|---|---|\n| Profit before tax | 90 |\n| Profit after tax | 70 |\n")
    result = ask(f"What was the profit {word} tax?", docs)
    assert findings(result.sections[0]) == [f"Profit {word} tax, 2023: {figure}"]


def test_we_are_the_organisation_that_wrote_and_published_it(file):
    docs = file(
        "---\ntitle: Annual report for the year to June\nauthor: Corvane plc\n"
        "publisher: Corvane plc\n---\nOver 900 Corvane employees have taken our safety course."
        "\n\nAt the end of June we employed 14,250 full-time and part-time employees.\n\n"
        "In March we acquired Pellucid Ltd for cash consideration of £48 million.\n"
    )
    said = answer(ask("How many employees does Corvane have?", docs))
    assert "14,250" in said and "900" not in said
    assert "we acquired Pellucid" in answer(ask("How much did Corvane pay for Pellucid?", docs))


def test_a_title_does_not_make_an_author_of_everyone_who_writes_below_it(file):
    docs = file(
        "# Salt Roads of the North\n\nThis is the second edition of Salt Roads of the North, by"
        " Ada Lindqvist.\n\nP. Okafor writes: “The maps are the finest that I have seen.”\n"
    )
    said = answer(ask("Who wrote Salt Roads of the North?", docs))
    assert "Lindqvist" in said and "Okafor" not in said


def test_a_byline_answers_only_for_its_own_document(file):
    docs = file(
        "---\ntitle: 'Tidewell: forecasting floods from few gauges'\nauthor: Ines Marchetti\n---\n"
        "Ines Marchetti 1, Tom Adeyemi 2\n\nTo forecast floods, Stormline needs gauges.\n"
    )
    assert "Ines Marchetti" in answer(ask("Who are the authors of the Tidewell paper?", docs))
    assert not ask("Who wrote the Stormline paper?", docs).answered


def test_a_sentence_that_changed_in_another_matter_is_no_conflict(file):
    told = "The Corvane Campus near Aldwick is the head office of Corvane, and seats {} staff."
    file(told.format("1,100"), "2022.md")
    result = ask("Where is the head office of Corvane?", file(told.format("1,900"), "2023.md"))
    assert "Aldwick" in answer(result) and not result.conflicts
