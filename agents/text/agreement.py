"""The one notion of when two values agree."""

from decimal import Decimal
from difflib import SequenceMatcher

from ...ontology.structure import Structure
from ...ontology.values import PartialDate
from ...store.figures.figures import read_figures
from ...store.figures.numerals import spellings
from .dates import DateMention, read_dates
from .names import name_words, same_name
from .terms import terms

_ROUNDED = Decimal("0.05")
_HEDGED = Decimal("0.1")
_ABOVE = Decimal("0.25")  # How far above "more than 300" a figure still agrees with it.
_ROUGHLY = Decimal("0.03")
_SAME_SPELLING = 0.88


def is_measure(unit: str | None) -> bool:
    """Whether a unit is a currency or a base unit, rather than a thing counted."""
    return is_currency(unit) or any(unit == base for base, _ in spellings("units").values())


def is_currency(unit: str | None) -> bool:
    """Whether a unit is a currency code."""
    return unit in spellings("currencies").values()


def comparable(a: Structure, b: Structure) -> bool:
    """Whether two values are of a kind: euros and dollars are not, nor a length and a date."""
    if isinstance(a.value, Decimal) != isinstance(b.value, Decimal):
        return False
    if is_measure(a.unit) or is_measure(b.unit):
        return a.unit == b.unit or {a.unit, b.unit} == {"°C", "°F"}
    return a.value is not None and b.value is not None


def _reach(value: Decimal, whole: Structure) -> tuple[Decimal, Decimal]:
    """Return the least and the greatest number that a value may stand for."""
    figures = [f for f in read_figures(whole.value_text or "") if f.value * f.factor == value]
    factor = figures[0].factor if figures else Decimal(1)
    written = value / factor
    step = Decimal(1).scaleb(int(written.normalize().as_tuple().exponent))
    if whole.bound != "about" and abs(written) < 100:
        step = min(step, Decimal(1))
    play = min(step * factor / 2, abs(value) * (_HEDGED if whole.bound == "about" else _ROUNDED))
    if figures and figures[0].opens_range:
        return value, max(f.value * f.factor for f in read_figures(whole.value_text or ""))
    if figures and figures[0].form == "magnitude":
        return value, value * 100
    if whole.bound == "about":
        play = max(play, abs(value) * _ROUGHLY)
    if whole.bound in ("more_than", "at_least"):
        return value, value + abs(value) * _ABOVE
    if whole.bound in ("less_than", "at_most"):
        return value - abs(value) / 2, value
    return value - play, value + play


def _as_date(whole: Structure) -> DateMention | None:
    text = str(whole.value)
    if isinstance(whole.value, PartialDate):
        return DateMention.of(whole.value)
    return next((d for d in read_dates(text) if d.end - d.start > len(text) / 2), None)


def is_exceeded(value: Structure, other: Structure) -> bool:
    """Say whether a value is only a lower bound of another: "over 100" says less than "150"."""
    if isinstance(value.value, Decimal) and isinstance(other.value, Decimal):
        return value.bound in ("more_than", "at_least") and other.value > value.value
    return False


def same_time(a: PartialDate | None, b: PartialDate | None) -> bool:
    """Whether two times may be one. An unknown time may be any."""
    return a is None or b is None or a.startswith(b) or b.startswith(a)


def agree(a: Structure, b: Structure) -> bool:
    """Whether two values give the same answer, allowing for rounding, units and short names."""
    if a.negated != b.negated or not comparable(a, b):
        return False
    if isinstance(a.value, Decimal) and isinstance(b.value, Decimal):
        if {a.unit, b.unit} == {"°C", "°F"}:
            celsius, fahrenheit = (a.value, b.value) if a.unit == "°C" else (b.value, a.value)
            return abs(celsius * 9 / 5 + 32 - fahrenheit) < 1
        (a_low, a_high), (b_low, b_high) = _reach(a.value, a), _reach(b.value, b)
        return a_low <= b.value <= a_high or b_low <= a.value <= b_high
    first, second = _as_date(a), _as_date(b)
    if first and second:
        return first.overlaps(second)
    return _same_words(str(a.value), str(b.value))


def _same_words(a: str, b: str) -> bool:
    if same_name(a, b):
        return True
    left, right = set(terms(a, "en")), set(terms(b, "en"))
    if left and right and (left <= right or right <= left):
        return not (name_words(a)[-1] == name_words(b)[-1] and a.istitle() and b.istitle())
    if any(character.isdigit() for character in a + b):
        return False
    return SequenceMatcher(None, a.casefold(), b.casefold()).ratio() >= _SAME_SPELLING
