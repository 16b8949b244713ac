import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphresearcher.ontology.text import normalise, shortened
from graphresearcher.ontology.values import PartialDate


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters() | st.sampled_from("\r\n\x1b[m\ud800\u202e\u0301e")))
def test_the_normal_form_is_stable_and_free_of_controls(text):
    once = normalise(text)
    assert normalise(once) == once == unicodedata.normalize("NFC", once)
    assert not [c for c in once if unicodedata.category(c) in ("Cc", "Cs") and c not in "\n\t"]


def test_terminal_sequences_go_whole():
    assert normalise("a\x1b[31mb\x1b]0;title\x07c\r\nd") == "abc\nd"


def test_a_date_is_as_exact_as_it_is_known():
    parsed = [PartialDate.parse(t) for t in ("2020", "2020-03-14T10:00", "2020-13", "soon")]
    assert parsed == ["2020", "2020-03-14", None, None]


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("It leaks", "It leaks"),
        ("It leaks badly", "It…"),
        ("大桥于九月正式通车了", "大桥于九月正式通…"),
    ],
)
def test_a_shortened_text_keeps_its_start_in_any_script(text, short):
    assert shortened(text, 8) == short
