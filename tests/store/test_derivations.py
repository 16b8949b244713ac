import pytest

from graphresearcher.store.derivations.arithmetic import Refused, is_off
from graphresearcher.store.derivations.phrases import resolve_phrases
from graphresearcher.store.derivations.workings import derive, operand_in
from graphresearcher.store.views.records import Quote

GROWTH = "Sales grew tenfold, from $21m to $290m, between 2019 and 2023."


def result(operation, text, *figures):
    return derive(operation, [(Quote(id="q", text=text), one) for one in figures]).result


@pytest.mark.parametrize(
    ("operation", "text", "figures", "expected"),
    [
        ("ratio", GROWTH, ["$290m", "$21m"], "13.8"),
        ("rise", GROWTH, ["$21m", "$290m"], "1,281%"),
        ("yearly_rise", GROWTH, ["$21m", "$290m", "2019", "2023"], "92.8%"),
        ("difference", GROWTH, ["290", "21"], "$269m"),
        (
            "share",
            "Of $2.4 billion, $600 million was aid.",
            ["$600 million", "$2.4 billion"],
            "25%",
        ),
        ("sum", "It cost €1.2 billion, plus €300 million.", ["€1.2bn", "€300m"], "€1,500 million"),
        ("sum", "The road is 2 km long, the ramp 500 metres.", ["2 km", "500 m"], "2,500 metres"),
        ("mean", "One school has 30 pupils, the other 45.", ["30", "45"], "37.5"),
        ("difference", "It was 12.5%, after 9%.", ["12.5%", "9%"], "3.5 percentage points"),
        ("fall", "It had about 800 staff, and has 600.", ["800", "600"], "about 25%"),
        ("difference", "It made -$3m, after $5m.", ["$3m", "$5m"], "-$8m"),
        ("share", "Only 3 of 90,000 failed.", ["3", "90,000"], "0.0033%"),
        ("ratio", "It is 2 km long and 2 metres wide.", ["2 km", "2 metres"], "1,000"),
        ("difference", "It made -$3m, then $3m.", ["$3m", "-$3m"], "$6m"),
    ],
)
def test_code_computes_with_units_and_scales(operation, text, figures, expected):
    assert result(operation, text, *figures) == expected


@pytest.mark.parametrize(
    ("operation", "text", "figures", "why"),
    [
        ("sum", "It paid $5m, then €4m.", ["$5m", "€4m"], "same unit"),
        ("ratio", "It paid $5m for 4 km.", ["$5m", "4 km"], "same unit"),
        ("ratio", GROWTH, ["$290m", "$29m"], "lack the figure"),
        ("ratio", GROWTH, ["$290bn", "$21m"], "lack the figure"),
        ("ratio", GROWTH, ["$290m"], "cannot take"),
        ("fall", GROWTH, ["$21m", "$290m"], "is a rise"),
        ("ratio", "It paid $5m, then $0.", ["$5m", "$0"], "measured against"),
        ("rise", "It made -$3m, then $5m.", ["-$3m", "$5m"], "positive"),
        ("sum", "It cost $5-10 million, plus $2 million.", ["$10 million", "$2 million"], "range"),
    ],
)
def test_what_cannot_be_computed_is_refused(operation, text, figures, why):
    with pytest.raises(Refused, match=why):
        result(operation, text, *figures)


@pytest.mark.parametrize(
    ("stated", "computed", "off"),
    [
        ("tenfold", "13.8", True),
        ("14 times", "13.8", False),
        ("more than tenfold", "13.8", False),
        ("40%", "25%", True),
        ("25%", "24.6%", False),
    ],
)
def test_a_source_may_round_its_own_result(stated, computed, off):
    assert is_off(operand_in(Quote(id="q", text=f"It grew {stated}."), stated), computed) == off


@pytest.mark.parametrize(
    ("text", "dates"),
    [
        ("It opened twenty-five years ago.", ["1998"]),
        ("Twenty five years ago it opened.", ["1998"]),
        ("It is up compared to five years ago.", ["2018"]),
        ("It opened in 2018 - 5 years ago.", ["2018"]),
        ("It opened 2.5 years ago.", []),
        ("It opened a hundred and five years ago.", []),
        ("It opened two or three years ago.", []),
        ("It opened 5-10 years ago.", []),
        ("It opened the day before yesterday.", ["2023-11-15"]),
        ("It opens the day after tomorrow.", ["2023-11-19"]),
        ("USA Today and the Sunday Times said so.", []),
        ("Today it opened. On Sunday Ada Marsh saw it.", ["2023-11-17", "2023-11-12"]),
    ],
)
def test_a_part_of_a_longer_phrase_or_of_a_name_gives_no_date_of_its_own(text, dates):
    assert [one.date for one in resolve_phrases(text, "2023-11-17")] == dates
