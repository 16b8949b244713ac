"""Splitting sentences, and widening them until they can be read alone."""

import pytest

from graphresearcher.agents.text.clauses import split_clauses
from graphresearcher.agents.text.context import stands_alone, with_context
from graphresearcher.agents.text.sentences import split_sentences


def split(text):
    return [text[start:end] for start, end in split_sentences(text)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lund paid $3.5 million to the U.S. Treasury.", "She left."],
        ["It was late (by two years, they said.)", "The dam opened anyway."],
        ["“It leaks. It always has,” said Lund.", "Nobody listened."],
        ["Die Brücke wurde am 17. September eröffnet.", "Sie kostete ca. 412 Mio. Euro."],
        ["大桥于2023年通车。", "造价为4.12亿元！"],
        ["橋は2023年に開通した。", "「長かった。本当に」と市長は語った。"],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(sentences):
    assert split((" " if sentences[0][0] < "ア" else "").join(sentences)) == sentences


def test_lines_end_sentences_and_bullets_are_no_part_of_them():
    assert split("Costs\n- Track: €9m\n2. Depot\n\n***\n") == ["Costs", "Track: €9m", "Depot"]


def test_an_endless_sentence_is_cut_at_pauses():
    pieces = split("one pier, " * 300)
    assert len(pieces) > 3 and all(piece.endswith(",") and len(piece) <= 900 for piece in pieces)


@pytest.mark.parametrize(
    ("before", "sentence"),
    [
        ("Ida Lund audited the dam.", "She found no fraud."),
        ("The dam cost €9 million.", "That was twice the budget."),
        ("The dam was approved in 1990.", "Five years later, work began."),
        ("Ida Lund testified on Monday.", "“We took about €9 million from the fund.”"),
        ("Ida Lund wrote to the council.", "We have agreed to rebuild the dam."),
        ("Nordvik sued the builder.", "The case turns on a survey."),
        ("Der Damm ist fertig.", "Er kostete neun Millionen Euro."),
        ("大桥于2023年通车。", "它的造价为4亿元。"),
    ],
)
def test_a_sentence_that_leans_on_the_one_before_takes_it_in(before, sentence):
    text = f"Rain fell all week.\n{before} {sentence}\nThe end came soon."
    start = text.index(sentence)
    assert not stands_alone(sentence)
    assert text[slice(*with_context(text, start, start + len(sentence)))] == f"{before} {sentence}"


@pytest.mark.parametrize(
    "sentence",
    [
        "Ida Lund said that she found no fraud.",
        "We found no evidence of fraud.",
        "As part of its plan, Nordvik rebuilt the dam.",
        "It is likely that the dam will hold.",
        "“We took it all from the fund,” Lund said.",
    ],
)
def test_a_sentence_that_stands_alone_is_not_widened(sentence):
    text = f"Rain fell all week. {sentence}"
    assert text[slice(*with_context(text, text.index(sentence), len(text)))] == sentence


def test_a_colon_is_followed_to_what_it_announces():
    text = "The audit gave one reason:\nThe wall was rotten.\nWork resumed."
    assert text[slice(*with_context(text, 0, text.index("\n")))].endswith("rotten.")


def test_speech_gets_its_speaker_even_if_the_quote_still_leans():
    text = "That was not all, Lund said. (The court was full.) “We took €9 million from the fund.”"
    assert with_context(text, text.index("“"), len(text)) == (0, len(text))


@pytest.mark.parametrize(
    ("sentence", "clauses"),
    [
        ("It opened, and it leaked; but it stands.", ["It opened", "it leaked", "it stands"]),
        ("It shut because it leaked.", ["It shut", "it leaked"]),
        ("It has not yet opened to cars and buses", ["It has not yet opened to cars and buses"]),
        ("It has leaked since May, at 10:30", ["It has leaked since May, at 10:30"]),
    ],
)
def test_clauses(sentence, clauses):
    assert split_clauses(sentence) == clauses
