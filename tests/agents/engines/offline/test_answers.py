"""Plain questions on small folders: what answers them, and what only looks as if it did."""

import pytest

from graphresearcher.agents.api import research
from tests.support.commands import assert_sound

DAM = "The Varn Dam cost €9 million."
ACCUSED = "Ida Lund testified that the builder Nordvik used cheap steel in the Varn Dam."
DENIED = "Nordvik denied using cheap steel in the Varn Dam."
REVENUES = [f"Nordvik's revenue was €{n} million in {year}." for n, year in ((4, 2021), (5, 2022))]
TABLE = "# Nordvik results\n\n| Year | Revenue |\n|---|---|\n| 2021 | €4m |\n| 2022 | €5m |"


def answer(question, docs):
    result = research(question, docs=[docs], engine="offline")
    quotes = [one.text for one in result.sections[0].sentences if one.kind == "finding"]
    assert result.answered == bool(quotes)
    return quotes


def test_a_yes_or_no_part_is_answered_by_the_quote_with_its_words(folder):
    cost, fraud = f"{DAM[:-1]}, the auditor said.", "The auditor found no fraud."
    docs = folder(cost, fraud)
    question = "What did the Varn Dam cost and did the auditor find fraud?"
    assert answer(question, docs) == [cost, fraud]


@pytest.mark.parametrize(
    "question",
    [
        "How much did the Vestby Dam cost?",
        "how much did the vestby dam cost?",
        "How much did the Varn Bridge cost?",
        "What was Nordvik's revenue in 2019?",
    ],
)
def test_another_subject_or_year_is_no_answer(folder, question):
    assert answer(question, folder(DAM, *REVENUES)) == []


def test_a_namesake_stays_out_of_the_answer(folder):
    own = "The Varn Bridge is 5 km long."
    docs = folder(own, "The Vestby Bridge is 8 km long.")
    assert answer("How long is the Varn Bridge?", docs) == [own]


@pytest.mark.parametrize(
    ("question", "text"),
    [
        ("How many people live in Vestby?", "Vestby has a population of 48,712."),
        ("How many people work at the mill?", "The mill employs 12 people."),
        ("How did Nordvik's sales change in 2023?", "Nordvik's sales fell 5% in 2023."),
        ("Did exports go up?", "Exports rose last spring."),
        ("Is the Varn Bridge longer than 4 km?", "The Varn Bridge is 5 km long."),
        ("how much did the varn dam cost?", DAM),
    ],
)
def test_an_answer_in_other_words_is_found(folder, question, text):
    assert answer(question, folder(text, "Rye bread won a prize.")) == [text]


@pytest.mark.parametrize(
    "question", ["Summarize the controversy around the Varn Dam", "Tell me about Nordvik"]
)
def test_a_summary_gives_an_accusation_with_its_denial(folder, question):
    assert {ACCUSED, DENIED} <= set(answer(question, folder(DAM, f"{ACCUSED} {DENIED}")))


def test_sources_that_conflict_have_answered(folder):
    sides = [f"Nordvik's sales {verb} 5% in 2023." for verb in ("fell", "rose")]
    assert sorted(answer("How did Nordvik's sales fare in 2023?", folder(*sides))) == sides


def test_a_row_is_quoted_with_its_caption_and_header(folder):
    quotes = answer("What was the revenue of Nordvik in 2022?", folder(TABLE))
    assert quotes == ["Nordvik results", "Year | Revenue", "2022 | €5m"]
    assert_sound(shacl=False)
