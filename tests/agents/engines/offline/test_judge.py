from dataclasses import replace

import pytest

from graphresearcher.agents.engines.base import Brief, Inquiry, QueryView
from graphresearcher.agents.engines.offline.judge import judge
from graphresearcher.agents.guards.faults import label_fault
from tests.support.quoted import quoted

COST = "What did the Orlen Dam cost?"


def inquiry(question, *said, queries=()):
    statements = tuple(quoted(each) if isinstance(each, str) else each for each in said)
    topics = [
        QueryView(id=str(n), text=text, origin="plan" if n else "question", statements=statements)
        for n, text in enumerate([question, *queries])
    ]
    return Inquiry(brief=Brief(question=question), topics=tuple(topics))


def only(asked):
    """Return the one dispute, having checked that its words are those of the quotes."""
    (dispute,) = judge(asked)
    texts = {statement.id: statement.text for statement in asked.topics[0].statements}
    assert all(side.label in texts[side.statements[0]] for side in dispute.sides)
    assert label_fault(dispute.explanation, list(texts.values())) is None
    return dispute


def test_all_who_agree_share_a_side_and_a_point_is_one_conflict_across_topics():
    dispute = only(
        inquiry(
            COST,
            "The Orlen Dam cost $1.2bn.",
            "The cost of the Orlen Dam was 1,200 million dollars.",
            "In the end the Orlen Dam cost about $1.2 billion.",
            "The Orlen Dam cost $900 million.",
            queries=["How much was spent on the Orlen Dam?"],
        )
    )
    assert [len(side.statements) for side in dispute.sides] == [3, 1]
    assert (dispute.kind, dispute.proposal, dispute.preferred) == ("fact", "prefer", 0)


@pytest.mark.parametrize(
    ("question", "a", "b", "kind"),
    [
        ("Who built the dam?", "Mara Quell built the dam.", "It was built by Tom Varga.", "fact"),
        ("When did it open?", "It opened on 2 May 2021.", "It opened in June 2021.", "fact"),
        ("Did the dam leak?", "The dam leaked in spring.", "The dam did not leak.", "fact"),
        ("Did the dam open in 2021?", "The dam opened in 2021.", "It opened in 2019.", "fact"),
        (
            "Was the board warned about the wall?",
            "She warned the board that the wall would not hold.",
            "The chair denied that the board had any warning.",
            "fact",
        ),
        (
            "When did the lake form?",
            "The lake formed 12 million years ago.",
            "The lake formed 9 million years ago.",
            "fact",
        ),
        (
            "Is the dam higher than 90 metres?",
            "The dam is 95 metres high.",
            "The dam is 80 metres high.",
            "fact",
        ),
        (
            COST,
            "The Orlen Dam cost $412 million, including the road.",
            "The Orlen Dam cost $365 million, excluding the road.",
            "scope",
        ),
        (
            "How much money did the fund take?",
            "The fund took $14 million.",
            "About $8 million of the fund's money is missing.",
            "scope",
        ),
        (
            "Tell me about the Orlen Dam",
            "Our study finds that the Orlen Dam reduced flooding.",
            "Researchers say that the Orlen Dam did not reduce flooding.",
            "opinion",
        ),
        (
            "Was kostete der Damm?",
            "Der Damm kostete 412 Millionen Euro.",
            "Der Damm kostete rund 300 Millionen Euro.",
            "fact",
        ),
        ("大坝什么时候开通？", "大坝于2021年5月开通。", "大坝于2019年开通。", "fact"),
    ],
)
def test_different_answers_conflict(question, a, b, kind):
    assert only(inquiry(question, a, b)).kind == kind


def test_a_later_answer_supersedes():
    old = quoted("The flood killed 40 people.", published="2024-05-01")
    new = quoted("The flood has now killed 62 people.", published="2024-05-04")
    dispute = only(inquiry("How many people did the flood kill?", old, new))
    assert (dispute.kind, dispute.sides[dispute.preferred].label) == ("time", "62 people")


def test_a_weak_source_gets_a_ruling_of_its_own():
    rumour = quoted("The Orlen Dam cost $900 million.", quality=0.2)
    found = judge(inquiry(COST, "The Orlen Dam cost $412m.", "The Orlen Dam cost $365m.", rumour))
    assert [dispute.kind for dispute in found] == ["fact", "source_quality"]
    assert found[1].sides[found[1].preferred].statements != (rumour.id,)


def test_one_source_can_conflict_with_itself():
    said = [quoted(f"The Orlen Dam cost ${n} million.", source="file:///a") for n in (412, 365)]
    assert len(only(inquiry(COST, *said)).sides) == 2


@pytest.mark.parametrize(
    ("question", "a", "b"),
    [
        (COST, "The Orlen Dam cost $412 million.", "The Orlen Dam cost more than $400 million."),
        (COST, "The Orlen Dam cost $412 million.", "The Varga Bridge cost $90 million."),
        (COST, "The Orlen Dam cost $412 million.", "The Orlen Dam was expected to cost $300m."),
        (COST, "The Orlen Dam cost $412 million.", "The Orlen Dam did not cost $900 million."),
        (COST, "The Orlen Dam cost $412 million.", "The Orlen Dam cost €380 million."),
        ("What was the revenue?", "Revenue was $5m in 2019.", "Revenue was $7m in 2020."),
        ("What is the fare?", "The fare is $5 in Boston.", "The fare is $7 in Chicago."),
        ("Who built it?", "Mara Quell and Tom Varga built it.", "It was built by T. Varga."),
        (COST, "The Orlen Dam cost $412 million.", "The Orlen Dam cost $92 million more."),
        ("When did Orlen open?", "Orlen opened in 2021.", "Orlen was repaired in 2023."),
        ("Who built Orlen?", "Mara Quell built Orlen.", "Tom Varga visited Orlen."),
        ("Did the dam leak?", "The dam leaked in spring.", "The dam cannot leak forever."),
        (
            "Who is the CEO of Orlen?",
            "Orlen CEO Mara Quell left.",
            "Orlen met Siemens CEO Ida Brenn.",
        ),
        ("How long is it?", "It is 5 km long.", "It is 3.1 miles long."),
        ("Why did it fail?", "It failed as the wall was weak.", "It failed after heavy rain."),
    ],
)
def test_no_false_alarm(question, a, b):
    assert judge(inquiry(question, a, b)) == []


def test_among_many_sources_answers_about_other_places_are_no_conflict():
    places = {"Ireland": 2004, "Norway": 2004, "Michigan": 2010, "Spain": 2011, "Chile": 2013}
    said = [f"The smoking ban began in {year} in {place}." for place, year in places.items()]
    assert judge(inquiry("When did the smoking ban begin?", *said)) == []
    here = [f"The smoking ban began in {n} in Ireland{end}" for n in (2004, 2010) for end in ".!;"]
    assert len(only(inquiry("When did the smoking ban begin?", *here)).sides) == 2


def test_a_source_joins_a_side_with_an_amount_that_is_not_its_best_answer():
    said = ["The Orlen Dam cost $412 million.", "Its cost, after many long rows, was $365 million."]
    both = [quoted(text, source="file:///a") for text in said]
    dispute = only(inquiry(COST, *both, "The Orlen Dam cost $365m."))
    assert sorted(len(side.statements) for side in dispute.sides) == [1, 2]


def test_only_a_sentence_that_speaks_to_the_question_joins_a_side():
    said = ["is safe", "is not safe", "has four gates"]
    dispute = only(inquiry("Is the Orlen Dam safe?", *(f"The Orlen Dam {s}." for s in said)))
    assert [len(side.statements) for side in dispute.sides] == [1, 1]


@pytest.mark.parametrize(
    ("words", "values", "point"),
    [
        ("The Orlen Dam opened on", ("2 May 2021", "9 June 2021"), "When the Orlen Dam opened"),
        ("The Orlen Dam cost", ("$412m", "$365m"), "What the Orlen Dam cost"),
        ("The cost of the Orlen Dam was", ("$412m", "$365m"), "The cost of the Orlen Dam"),
    ],
)
def test_a_point_that_nobody_asked_about_reads_as_a_heading(words, values, point):
    said = [f"{words} {value}." for value in values]
    assert only(inquiry("Tell me about the Orlen Dam", *said)).point == point


def test_no_english_explanation_is_given_in_another_language():
    asked = inquiry("大坝什么时候开通？", "大坝于2021年5月开通。", "大坝于2019年开通。")
    assert only(asked).explanation
    assert not only(replace(asked, brief=replace(asked.brief, language="zh"))).explanation


def test_a_known_conflict_keeps_its_id_when_it_gains_a_statement():
    said = ["The Orlen Dam cost $412 million.", "The Orlen Dam cost $365 million."]
    known = replace(only(inquiry(COST, *said)), id="known")
    later = replace(inquiry(COST, *said, "The Orlen Dam cost $365m in all."), disputes=(known,))
    assert only(later).id == "known"


def test_a_rejected_statement_disputes_nothing():
    rejected = replace(quoted("The Orlen Dam cost $365 million."), rejected=True)
    assert judge(inquiry(COST, "The Orlen Dam cost $412 million.", rejected)) == []


@pytest.mark.parametrize(
    "question", ["Did Siemens use cheap steel?", "What went wrong at the dam?"]
)
def test_testimony_and_its_denial_conflict_although_one_article_has_both(question):
    said = [
        "Mara Quell testified that Siemens used cheap steel in the dam.",
        "Siemens denied using cheap steel in the dam.",
    ]
    both = [quoted(text, source="file:///a") for text in said]
    dispute = only(inquiry(question, *both, "The steel for the dam came by rail."))
    assert {side.statements for side in dispute.sides} == {(s.id,) for s in both}


@pytest.mark.parametrize(
    ("question", "old", "new", "kind"),
    [
        (
            "How many died in the flood?",
            "The flood killed 40 people.",
            "The death toll from the flood has risen to 62.",
            "time",
        ),
        (
            "Who is the CEO of Orlen?",
            "Mara Quell is the CEO of Orlen.",
            "Tom Varga is the new CEO of Orlen, replacing Mara Quell.",
            "time",
        ),
        ("What was the price of the dam?", "The dam cost $4m.", "The dam cost $9m.", "fact"),
    ],
)
def test_a_later_answer_is_a_change_where_its_words_say_so(question, old, new, kind):
    later = quoted(new, published="2024-05-04")
    dispute = only(inquiry(question, quoted(old, published="2024-05-01"), later))
    assert dispute.kind == kind
    assert kind == "fact" or dispute.sides[dispute.preferred].statements == (later.id,)


@pytest.mark.parametrize(
    ("question", "sentence"),
    [
        ("この塔の高さは何メートルですか？", "この塔の高さは{}メートルです。"),
        ("Combien a coûté le barrage ?", "Le barrage a coûté {} millions d’euros."),
        ("Какова длина канала?", "Длина канала составляет {} км."),
        ("¿Cuánto costó la presa?", "La presa costó {} millones de euros."),
    ],
)
def test_sentences_alike_but_for_their_number_conflict_in_any_language(question, sentence):
    assert len(only(inquiry(question, *map(sentence.format, (412, 365)))).sides) == 2
    assert judge(inquiry(question, *map(sentence.format, (412, 410)))) == []


@pytest.mark.parametrize(
    ("question", "a", "b"),
    [
        ("How deep is Lake Varn?", "Lake Varn is 40 m deep.", "Lake Orlen is 90 m deep."),
        (
            "When did the Varn Dam open?",
            "The Varn Dam opened in 2019.",
            "The Orlen Dam opened in 2021.",
        ),
        ("Did the Varn Dam leak?", "The Varn Dam leaked.", "The Orlen Dam did not leak."),
        ("What did the Varn Dam cost?", "The Orlen Dam cost $4m.", "The dam cost $9m."),
        ("Is the Varn Dam safe?", "The Varn Dam is safe for now.", "The Varn Dam is 5 km long."),
    ],
)
def test_what_is_said_of_a_namesake_or_of_another_matter_disputes_nothing(question, a, b):
    assert judge(inquiry(question, a, b)) == []
