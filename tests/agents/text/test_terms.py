"""The words, names and languages by which texts are matched."""

import pytest

from graphresearcher.agents.text.concepts import names_in
from graphresearcher.agents.text.language import detect_language
from graphresearcher.agents.text.mentions import mentions
from graphresearcher.agents.text.outlets import cited_outlets, days_in
from graphresearcher.agents.text.terms import terms


@pytest.mark.parametrize(
    ("one", "other", "language"),
    [
        ("The bridges were opened.", "(bridge) opens", "en"),
        ("She took 1,200", "taking 1200", "en"),
        ("the U.S. café", "US CAFE", "en"),
        ("ﬁnal １２", "final 12", "en"),
        ("die Brücken", "der Brücke", "de"),
    ],
)
def test_forms_of_a_word_give_the_same_terms(one, other, language):
    assert terms(one, language) == terms(other, language) != []


def test_a_word_of_two_characters_is_found_in_unspaced_text():
    assert set(terms("造价")) <= set(terms("青湾大桥的总造价为41.2亿元。")) >= {"41.2"}


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Who won the war in Los Angeles?", "en"),
        ("What does 大桥 mean in this old report?", "en"),
        ("Wie viel hat die Brücke gekostet?", "de"),
        ("Combien a coûté le pont ?", "fr"),
        ("大桥的造价是多少？", "zh"),
        ("橋の建設費はいくらですか？", "ja"),
        ("Сколько стоил мост?", "ru"),
        ("", "en"),
    ],
)
def test_the_language_is_told_from_a_short_text(text, language):
    assert detect_language(text) == language


def test_names_are_neither_dates_nor_a_sentences_first_word():
    assert names_in("Did Ida Lund leave Nordvik in October?") == ["Ida Lund", "Nordvik"]


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("Brandvold’s design won.", "Ilse Brandvold", True),
        ("Ilse Hansen won.", "Ilse Brandvold", False),
        ("Nordvik lent it.", "Nordvik Research", True),
        ("The Cricket World Cup ended.", "Chess World Cup", False),
    ],
)
def test_a_name_may_be_shortened_but_not_changed(text, name, expected):
    assert mentions(text, name) is expected


def test_a_month_may_have_a_long_s():
    assert days_in("What was printed on 3 ſeptember 1790?") == ("1790-09-03",)


def test_a_question_cites_outlets_and_days():
    question = "Does the 'River Post' article of 9 April agree with a story by The Hill Times?"
    assert cited_outlets(question) == ["River Post", "Hill Times"]
    assert cited_outlets("What did the Lund report find?") == []
    assert days_in(f"{question} March 1st, 2023, market 5") == ("2023-03-01", "-04-09")
