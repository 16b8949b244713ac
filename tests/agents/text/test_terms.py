"""The words, names and languages by which texts are matched."""

import pytest

from graphresearcher.agents.text.language import detect_language
from graphresearcher.agents.text.names import find_names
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
        ("Vad kostade bron?", "sv"),
        ("Ile kosztował most?", "pl"),
        ("Köprü ne kadara mal oldu?", "tr"),
        ("Ilse Brandvold won.", "en"),
        ("A \x00 control \x85 character", "en"),
        ("", "en"),
    ],
)
def test_the_language_is_told_from_a_short_text(text, language):
    assert detect_language(text) == language


def test_names_are_neither_dates_nor_a_sentences_first_word():
    found = find_names("Did Ida Lund leave Nordvik in October?")
    assert [name.text for name in found] == ["Ida Lund", "Nordvik"]
