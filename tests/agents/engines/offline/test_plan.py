"""Reading a request and taking it apart."""

import pytest

from graphresearcher.agents.engines.offline.plan import plan


def queries(question, breadth=6):
    return [query.text for query in plan(question, breadth).queries]


@pytest.mark.parametrize(
    ("question", "parts"),
    [
        ("Who designed the Varn bridge?", []),
        ("What is the link between Varn, Nordvik and Vestby?", []),
        (
            "How much did the Varn bridge cost, and when did it open?",
            ["How much did the Varn bridge cost?", "When did the Varn bridge open?"],
        ),
        (
            "Why was Ida Lund fired, and how did she return?",
            ["Why was Ida Lund fired?", "How did Ida Lund return?"],
        ),
        (
            "What happened in Varn, Nordvik and the Vestby trial?",
            [f"What happened in {place}?" for place in ("Varn", "Nordvik", "the Vestby trial")],
        ),
        (
            "How long is the Varn Bridge and is it safe?",
            ["How long is the Varn Bridge?", "Is the Varn Bridge safe?"],
        ),
        (
            "What did the Varn Dam cost, and did Nordvik pay?",
            ["What did the Varn Dam cost?", "Did Nordvik pay?"],
        ),
        (
            "Who built the Varn Dam, and was the concrete tested?",
            ["Who built the Varn Dam?", "Was the concrete tested (Varn Dam)?"],
        ),
        ("Who founded Nordvik and was the first chairman?", []),
        (
            "Which is shorter, the Varn Bridge or the Vestby Tunnel?",
            ["How long is the Varn Bridge?", "How long is the Vestby Tunnel?"],
        ),
        ("青湾大桥的造价是多少？何时通车？", ["青湾大桥的造价是多少？", "青湾大桥何时通车？"]),
    ],
)
def test_each_part_becomes_a_question_of_its_own(question, parts):
    assert queries(question) == parts


def test_a_long_question_is_cut_into_clauses_that_keep_its_names():
    question = (
        "Which firm built the new harbour wall in Nordvik, lost a costly lawsuit over rotten piles,"
        " and was later sold cheaply to foreign investors?"
    )
    assert queries(question) == [
        "Which firm built the new harbour wall in Nordvik …",
        "lost a costly lawsuit over rotten piles … (Nordvik)",
        "was later sold cheaply to foreign investors … (Nordvik)",
    ]
    assert len(queries(question, breadth=2)) == 2


def test_the_brief_has_the_window_the_exclusions_and_a_criterion_for_each_part():
    made = plan("What did the dam cost since 2020, and who paid, excluding the depot?", 4)
    assert (made.brief.time_window, made.brief.exclusions) == ("since 2020", ("the depot",))
    assert [one.split(" for: ")[0] for one in made.brief.criteria] == [
        "A quote gives an amount",
        "A quote gives a name",
    ]
    assert made.queries and not any("depot" in query.text for query in made.queries)
