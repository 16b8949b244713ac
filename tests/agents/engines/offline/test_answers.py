"""Answers and conflicts, read with the local models."""

import pytest

from tests.agents.engines.offline.reports import answer, ask, sides
from tests.support.commands import assert_sound, wording

pytestmark = pytest.mark.usefixtures("local_models")

PITCH = (
    "Tamberlin had revenue of $72 million in 2022. Tamberlin employs 520 people."
    " Tamberlin is not involved in any lawsuit."
)
MEMO = (
    "Tamberlin had revenue of $64 million in 2022. Tamberlin had 455 employees in December."
    " Oskar Freight sued Tamberlin in March over unpaid bills."
)


def test_a_figure_about_another_matter_is_no_answer(folder):
    docs = folder(
        "In 2019 Corvane took over Pellucid for $48 million.\n\n"
        "Corvane paid $7 million to buy the foundry Marrowgate.\n\nCorvane paid $2 million in tax."
    )
    said = answer(ask("How much did Corvane pay for Pellucid?", docs))
    assert "$48 million" in said and "Marrowgate" not in said


def test_a_second_hop_follows_the_name_that_the_first_brings(folder):
    docs = folder(
        "The Harrow Gate bridge was designed by Ilse Brandvold.",
        "Ilse Brandvold was born in Tromsø in 1961.",
        "Jon Askeland, who designed the ferry, was born in Bergen.",
    )
    result = ask("Where was the architect who designed the Harrow Gate bridge born?", docs)
    assert all(words in answer(result) for words in ("designed by Ilse", "Tromsø"))
    assert_sound(shacl=False)


def test_a_subject_before_a_colon_stays_with_its_question(folder):
    docs = folder("Tamberlin owes $9 million to a bank. Tamberlin has 14 depots.")
    result = ask("Tamberlin: how much does it owe?", docs)
    assert "$9 million" in answer(result)
    assert result.queries[0].text == "Tamberlin: how much does it owe?"


def test_each_listed_part_is_answered_and_a_ruling_leaves_it_answered(folder, command):
    result = ask("What are Tamberlin's revenue and headcount?", folder(PITCH, MEMO))
    assert all(figure in answer(result) for figure in ("$72", "$64", "520", "455"))
    for side in (1, 2):
        assert command("rule", 1, "--prefer", side).status == 0
        after = command("report", "--format", "json").json
        assert after["answered"] and "do not answer" not in wording(after)["Answer"]
        assert after["conflicts"][0]["sides"][side - 1]["statement"] in wording(after)["Answer"]


def test_a_denial_and_a_fact_that_refutes_it_are_in_conflict(folder):
    result = ask("Is Tamberlin involved in a lawsuit?", folder(PITCH, MEMO))
    assert sides(result) == [{"Yes", "No"}] and "sued" in answer(result)


def test_a_revised_figure_is_a_conflict_however_it_is_worded(folder):
    docs = folder(
        "By Monday the Ketter flood had killed 60 people, and 12 had died in a fire nearby.",
        "Schools reopened a month after the Ketter flood, which officials say left 85 dead.",
    )
    assert sides(ask("How many people died in the Ketter flood?", docs)) == [{"60", "85"}]


def test_figures_for_different_things_are_no_conflict(folder):
    docs = folder(
        "At Orrin Foods, dairy sales rose 3%. Bakery sales at Orrin Foods rose 17%.",
        "Export sales at Orrin Foods rose 12%. Total sales at Orrin Foods rose 9%.",
    )
    result = ask("How much did sales at Orrin Foods rise?", docs)
    assert not result.conflicts and "9%" in answer(result)


def test_several_reasons_are_no_conflict(folder):
    reasons = ("a storm broke the mast", "fuel had become too dear", "the crew went on strike")
    docs = folder(*(f"The Ketter ferry stopped running because {one}." for one in reasons))
    result = ask("Why did the Ketter ferry stop running?", docs)
    assert result.answered and not result.conflicts


def test_one_amount_in_two_spellings_is_no_conflict(folder):
    docs = folder(
        "Le tunnel de Brassac a coûté 1,4 milliard d’euros.",
        "Selon la ville, le tunnel de Brassac a coûté 1 400 millions d’euros.",
    )
    result = ask("Combien a coûté le tunnel de Brassac ?", docs)
    assert not result.conflicts and "euros" in answer(result)


@pytest.mark.parametrize(
    ("yard", "answered"), [("Harrow Gate Works", True), ("Harrow Point Works", False)]
)
def test_a_long_question_needs_each_of_its_names_whole(folder, yard, answered):
    docs = folder(
        "Harrow Gate Works built two electric ferries for the islands last spring.",
        "Tamberlin paid a fine for late deliveries to its customers at Gull Point.",
    )
    question = (
        f"Did {yard} build new electric ferries for the outer islands last spring, while"
        " Tamberlin had to pay a large fine for late deliveries to its customers?"
    )
    assert ask(question, docs).answered == answered
