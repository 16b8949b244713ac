"""Whole offline researches: what is followed up, what is declined, and how a report is laid out."""

import pytest

from tests.agents.engines.offline.reports import answer, ask, findings, gaps
from tests.support.commands import assert_sound
from tests.support.research import QUESTION


def test_narrow_parts_are_answered_on_top_each_under_its_question(docs):
    result = ask(QUESTION, docs)
    cost, *amounts, opening, day, _ = (one.text for one in result.sections[0].sentences)
    assert (cost, opening) == (
        "How much did the Varn bridge cost?",
        "When did the Varn bridge open?",
    )
    assert sorted(amounts) == [f"The Varn bridge cost €{n} million." for n in (365, 412)]
    assert day == "The Varn bridge opened on 17 September 2023."
    titles = [section.title for section in result.sections]
    assert titles == ["Answer", "Where sources disagree", "Gaps and limits"]
    marked = [one.highlight for one in result.sections[0].sentences if one.highlight]
    assert sorted(marked) == ["17 September 2023", "€365 million", "€412 million"]


def test_a_briefing_is_grouped_by_topic_with_the_newest_outcome_first(folder, local_models):
    docs = folder(
        "Norlund Games sued Orrery over its app store in an antitrust case.",
        "The Trade Commission opened an antitrust case against Orrery over advertising.",
        "In the Orrery antitrust case, the Trade Commission demanded ten years of emails.",
        "A jury ruled for Norlund Games in its antitrust case against Orrery.",
        "Goat cheese exports rose to 900 tonnes.",
    )
    result = ask("Brief me on the Orrery antitrust cases", docs)
    sections = {section.title: findings(section) for section in result.sections}
    assert sections["Answer"][0].startswith("A jury ruled") and "emails" in sections["Answer"][1]
    assert [len(sections[topic]) for topic in ("Norlund Games", "Trade Commission")] == [1, 1]
    assert "cheese" not in str(sections) and "local models that read" in gaps(result)
    assert_sound(shacl=False)


def test_a_part_without_an_answer_is_named(docs, local_models):
    result = ask("When did the Varn bridge open, and who painted it?", docs)
    said = [sentence.text for sentence in result.sections[0].sentences]
    assert (
        result.answered
        and "The sources do not answer: Who painted the Varn bridge?" in " ".join(said)
    )
    assert result.stop_reason != "sufficient" and "sufficient" not in gaps(result)


def test_a_refusal_lists_the_closest_passages_as_leads(docs):
    result = ask("What did the Nordvik bridge cost?", docs)
    assert not result.answered and "as leads only: The Varn bridge cost" in gaps(result)
    assert "read plainly" in gaps(result)
    assert_sound(shacl=False)


@pytest.mark.parametrize(
    "question",
    [
        "What did the Nordvik dam cost?",
        "How many people work at the Varn dam?",
        "What does the Hill Times article say that the Varn dam cost?",
        "What do many people think about the effect of very high fuel prices on small fishing boats"
        " in winter?",
    ],
)
def test_like_words_are_no_answer(folder, question, local_models):
    docs = folder(
        "The Varn dam cost €9 million.\n\nMany people admire the Varn dam.",
        "Ida Lund, who won a prize, stands in the 2024 Varn election.",
        "The Varn tunnel is expected to open in 2031.",
    )
    result = ask(question, docs)
    assert not result.answered and not any(map(findings, result.sections))


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("How long is the route?", "11.4 kilometres"),
        ("How often do the trams run?", "every six minutes"),
        ("How much is a ticket?", "€2.50"),
        ("What was the original budget?", "€320 million"),
    ],
)
def test_a_lone_file_gives_its_own_words_as_answer_or_as_first_lead(
    folder, question, words, local_models
):
    docs = folder(
        "The budget of €320 million was approved in 2018.\n\nAbout the route\n\n"
        "The line opened in 2023. It covers 11.4 kilometres. Trams run every six minutes.\n\n"
        "A single fare costs €2.50."
    )
    result = ask(question, docs)
    assert words in (answer(result) or result.sections[-1].sentences[2].text)


@pytest.mark.parametrize(
    ("question", "answers", "aside"),
    [
        (
            "Wie viel hat die Brücke gekostet, und wann wurde sie eröffnet?",
            [
                "Die Brücke kostete 412 Millionen Euro.",
                "Die Brücke wurde am 17. Mai 2023 eröffnet.",
            ],
            "Der Käse aus dem Tal ist in diesem Jahr sehr gut.",
        ),
        (
            "青湾大桥的造价是多少？何时通车？",
            ["青湾大桥的总造价为41.2亿元。", "青湾大桥于2023年9月17日正式通车。"],
            "今年的奶酪出口增长到900吨。",
        ),
        (
            "青湾大橋の建設費はいくらですか？いつ開通しましたか？",
            ["青湾大橋の建設費は412億円だった。", "青湾大橋は2023年9月17日に開通した。"],
            "今年のチーズの輸出は900トンに増えた。",
        ),
    ],
)
def test_other_languages_are_searched_and_quoted(folder, question, answers, aside):
    others = [f"{aside} {number}" for number in range(40)]
    result = ask(question, folder(*(f"{aside} {one}" for one in answers), *others))
    assert findings(result.sections[0]) == answers
    assert_sound(shacl=False)
