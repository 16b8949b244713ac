from dataclasses import replace
from decimal import Decimal

import pytest

from graphresearcher.agents.text.agreement import agree
from graphresearcher.agents.text.names import same_name
from graphresearcher.agents.text.quantities import read_value
from graphresearcher.ontology.values import PartialDate


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("$1.2bn", "1,200 million dollars"),
        ("5 km", "3.1 miles"),
        ("€410 million", "€412,300,000"),
        ("about 6 trillion miles", "5.88 trillion miles"),
        ("more than 40", "43"),
        ("10 to 20 percent", "15%"),
        ("18 months", "1.5 years"),
        ("20 °C", "68 °F"),
        ("March 2020", "2020"),
        ("2. Mai 2021", "May 2, 2021"),
        ("the 15th century", "1450"),
        ("N. Ringer", "Noah Ringer"),
        ("Noah Andrew Ringer", "Noah Ringer"),
        ("Rodríguez", "Francisco Rodriguez"),
    ],
)
def test_values_that_agree(a, b):
    assert agree(read_value(a), read_value(b))
    assert agree(read_value(b), read_value(a))


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("$1.2bn", "€1.2bn"),
        ("$1 billion", "$1.2 billion"),
        ("5 km", "5 miles"),
        ("184", "185"),
        ("60%", "62%"),
        ("more than 40", "38"),
        ("20 °C", "20 °F"),
        ("March 2020", "April 2020"),
        ("2019", "2020"),
        ("Noah Ringer", "Mark Ringer"),
        ("Austria", "Australia"),
        ("South Korea", "North Korea"),
        ("Boeing 737", "Boeing 747"),
    ],
)
def test_values_that_differ(a, b):
    assert not agree(read_value(a), read_value(b))


def test_a_value_and_its_negation_never_agree():
    assert not agree(read_value("43"), replace(read_value("43"), negated=True))


def test_a_short_answer_is_typed():
    money = read_value("about $1.2bn")
    assert (money.value, money.unit, money.bound) == (Decimal(1_200_000_000), "USD", "about")
    assert read_value("18,000 passengers").unit == "passengers"
    assert isinstance(read_value("2 May 2021").value, PartialDate)
    assert read_value("Boeing 747").value == "Boeing 747"
    assert read_value(" ").value is None


@pytest.mark.parametrize(
    ("a", "b", "same"),
    [
        ("Dr. Quell", "Mara Quell", True),
        ("DOJ", "Department of Justice", True),
        ("Orlen Corp.", "Orlen", True),
        ("Mara Quell", "Tom Quell", False),
        ("Jo Quell", "Jo Varga", False),
        ("Africa", "South Africa", False),
        ("Orlen", "Orlen Dam", False),
        ("", "", False),
    ],
)
def test_same_name(a, b, same):
    assert same_name(a, b) is same
