"""Whole offline researches: what is followed up, what is declined, and how a report is laid out."""

import pytest

from graphresearcher.agents.api import research
from tests.support.commands import assert_sound
from tests.support.research import QUESTION

TRIAL = {
    "Nordvik trial opens": [
        "The Nordvik trial revealed that the quay wall was built on 400 rotten piles.",
        "Divers testified in the Nordvik trial that the quay wall had moved by 11 centimetres.",
        "A banker testified that the pension fund had pledged 2 office towers as security.",
        "A foreman testified that 60 metres of the quay wall sank overnight in a storm.",
        "Sign up for our newsletter on the Nordvik trial.",
    ],
    "Second week of the Nordvik trial": [
        "An engineer testified that she had twice warned directors about the quay wall.",
        "The Nordvik trial revealed that the pension fund had lent €30 million to a director.",
        "A clerk testified that the pension fund kept two sets of books for six years.",
    ],
    "Auditors speak at the Nordvik trial": [
        "Auditors testified that the pension fund was short of €12 million by Christmas.",
        "A surveyor testified that rebuilding the quay wall took 19 months and 300 workers.",
        "The Nordvik trial revealed that the quay wall was built on 400 rotten piles.",
    ],
    "Verdict in the Nordvik trial": [
        "The jury in the Nordvik trial decided that three directors had hidden the losses.",
        "A widow testified that the pension fund stopped her payments without any notice.",
        "Lawyers showed 14 emails in which managers mocked complaints about the quay wall.",
    ],
}


def ask(question, docs):
    return research(question, docs=[docs], engine="offline")


def findings(section):
    return [sentence.text for sentence in section.sentences if sentence.kind == "finding"]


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
    assert any("€412 million" in query.text and query.parent for query in result.queries)


def test_a_wide_subject_is_followed_up_and_grouped_by_topic(folder):
    docs = folder(*("\n\n".join(lines) for lines in TRIAL.values()), titles=list(TRIAL))
    result = ask("What came out in the Nordvik trial?", docs)
    sections = {section.title: findings(section) for section in result.sections}
    assert list(sections)[1:3] in (["Quay wall", "Pension fund"], ["Pension fund", "Quay wall"])
    for topic in ("Quay wall", "Pension fund"):
        assert len(sections[topic]) > 1 and all(topic.lower() in one for one in sections[topic])
        assert any(topic.lower() in query.text and query.parent for query in result.queries)
    quotes = [quote for section in sections.values() for quote in section]
    assert len(quotes) == len(set(quotes)) and not any("newsletter" in one for one in quotes)
    assert any(quote.startswith("The jury") for quote in sections["Answer"])
    assert_sound(shacl=False)


def test_a_remark_that_two_outlets_quote_is_given_once(folder):
    remark = "“never candid about the true state of the harbour accounts”"
    docs = folder(
        f"Ida Lund was fired because she was {remark}, the board said.",
        f"Directors fired Ida Lund on Friday, citing a review that called her {remark}.",
    )
    result = ask("Why was Ida Lund fired?", docs)
    assert sum(remark in quote for one in result.sections for quote in findings(one)) == 1


def test_a_part_without_an_answer_is_named(docs):
    result = ask("When did the Varn bridge open, and who painted it?", docs)
    said = [sentence.text for sentence in result.sections[0].sentences]
    assert result.answered and "The sources do not answer: Who painted the Varn bridge?" in said


@pytest.mark.parametrize(
    "question",
    [
        "What did the Nordvik dam cost?",
        "How many people work at the Varn dam?",
        "Who won the 2024 Varn election?",
        "When did the Varn tunnel open?",
        "What does the Hill Times article say that the Varn dam cost?",
        "What do many people think about the effect of very high fuel prices on small fishing boats"
        " in winter?",
    ],
)
def test_like_words_are_no_answer(folder, question):
    docs = folder(
        "The Varn dam cost €9 million.\n\nMany people admire the Varn dam.",
        "Ida Lund, who won a prize, stands in the 2024 Varn election.",
        "The Varn tunnel is expected to open in 2031.",
    )
    result = ask(question, docs)
    assert not result.answered and not any(map(findings, result.sections))


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("How long is the route?", "11.4 kilometres"),
        ("How often do the trams run?", "every six minutes"),
        ("How much is a ticket?", "€2.50"),
        ("What was the original budget?", "€320 million"),
    ],
)
def test_a_lone_file_answers_in_its_own_words(folder, question, answer):
    docs = folder(
        "The budget of €320 million was approved in 2018.\n\nAbout the route\n\n"
        "The line opened in 2023. It covers 11.4 kilometres. Trams run every six minutes.\n\n"
        "A single fare costs €2.50."
    )
    assert answer in findings(ask(question, docs).sections[0])[0]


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
    result = ask(question, folder(*(f"{aside} {answer}" for answer in answers), *others))
    assert findings(result.sections[0]) == answers
    assert_sound(shacl=False)
