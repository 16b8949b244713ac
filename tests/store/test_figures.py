from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphresearcher.store.figures.figure_check import missing_figures
from graphresearcher.store.figures.figures import read_figures


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("$1.2bn", 1_200_000_000, "USD"),
        ("1,200 million dollars", 1_200_000_000, "USD"),
        ("€412m a year", 412_000_000, "EUR"),
        ("a wall of 5m", 5, "m"),
        ("Das sind 412.000 Euro", 412_000, "EUR"),
        ("1,2 Milliarden Euro", 1_200_000_000, "EUR"),
        ("1.234.567,5", "1234567.5", None),
        ("the ratio is 1.250", "1.25", None),
        ("₹12,34,567", 1_234_567, "INR"),
        ("two hundred and five", 205, None),
        ("half a million", 500_000, None),
        ("dreiundzwanzig", 23, None),
        ("two-thirds of them", "66.7", "%"),
        ("三千五百人", 3_500, None),
        ("1億2000万円", 120_000_000, "JPY"),
        ("百分之五", 5, "%"),
        ("-5°C", -5, "°C"),
    ],
)
def test_a_figure_is_read_however_it_is_written(text, value, unit):
    assert [(f.value, f.unit) for f in read_figures(text)] == [(Decimal(value), unit)]


def test_the_ends_of_a_range_share_their_scale_and_unit():
    figures = read_figures("$5-10 million")
    assert [(f.value, f.unit) for f in figures] == [(5_000_000, "USD"), (10_000_000, "USD")]


def test_missing_figures_are_given_as_written():
    assert missing_figures("It cost £5m, took 3 years and 9 men.", ["$5m over three years"]) == [
        "£5m",
        "9",
    ]


def test_a_unit_in_the_header_of_a_table_serves_its_cells():
    assert missing_figures("It is 12 km long.", ["Route | Length in km", "North | 12"]) == []
    assert missing_figures("It is 12 km long.", ["North | 12"]) == ["12 km"]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            [*"0159.,-$%m 万億十二年月ſİ", " million", " to ", "one", "about ", "half of"]
        )
        | st.characters(),
        max_size=12,
    ).map("".join)
)
def test_any_text_supports_its_own_figures(text):
    assert missing_figures(text, [text]) == []
