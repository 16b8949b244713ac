"""Checks that a sentence's figures are in its quotes."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from ...ontology.values import Bound
from .figures import Figure, is_manner_of_speech, read_figures
from .numerals import LETTER, spellings

# How far a figure that is marked as rounded, or as a bound, may lie from the quoted one.
_ROUNDING = Decimal("0.1")
_SLACK = Decimal("0.25")
_DIRECTION: dict[Bound | None, int] = {
    "more_than": 1,
    "at_least": 1,
    "less_than": -1,
    "at_most": -1,
}
# "5 pounds" may be a price or a weight.
_AMBIGUOUS_UNITS = ({("GBP", Decimal(1)), ("kg", Decimal("0.453592"))},)


def _supports(quoted: Figure, figure: Figure) -> bool:
    """Whether a figure equals the quoted one, or is a rounding of it that is marked as such."""
    measures = {(quoted.unit, quoted.factor), (figure.unit, figure.factor)}
    if figure.unit and len(measures) > 1 and measures not in _AMBIGUOUS_UNITS:
        return False
    direction = _DIRECTION.get(figure.bound, 0)
    if direction * _DIRECTION.get(quoted.bound, 0) < 0:
        return False
    value, exact = abs(figure.value), abs(quoted.value)
    if figure.form == "magnitude":
        return value <= exact < value * 1000
    if quoted.form == "magnitude":
        return False
    if {value, *figure.others} & {exact, *quoted.others}:
        return True
    _, digits, exponent = value.normalize().as_tuple()
    step = Decimal(5 if digits[-1] == 5 else 1).scaleb(int(exponent))
    if direction:
        return 0 < direction * (exact - value) <= min(step, exact * _SLACK)
    if figure.form == "fraction":
        step = Decimal(6)
    return figure.bound == "about" and abs(exact - value) <= min(step / 2, exact * _ROUNDING)


def missing_figures(text: str, quotes: Sequence[str]) -> list[str]:
    """Return the figures of the text, as written, that none of the quotes supports."""
    quoted = [figure for quote in quotes for figure in read_figures(quote)]
    words = set(re.findall(rf"[{LETTER}]+|[^\w\s]", " ".join(quotes).lower()))
    months = {number for word, number in spellings("months").items() if word in words}
    named = {spellings("currencies").get(word) for word in words}
    named |= {spellings("units").get(word, [None])[0] for word in words}
    named -= {figure.unit for figure in quoted}

    def is_supported(figure: Figure) -> bool:
        # A table names its unit once, in the header.
        plain = replace(figure, unit=None) if figure.unit in named else figure
        if any(_supports(other, figure if other.unit else plain) for other in quoted):
            return True
        in_date = text[figure.end : figure.end + 1] == "月" or re.search(
            r"\d[-./]\Z", text[max(0, figure.start - 2) : figure.start]
        )
        return bool(in_date) and figure.value in months

    missing = [
        f for f in read_figures(text) if not (is_manner_of_speech(text, f) or is_supported(f))
    ]
    return list(dict.fromkeys(text[figure.start : figure.end] for figure in missing))
