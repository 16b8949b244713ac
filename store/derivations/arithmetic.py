"""Arithmetic on figures as quotes write them, with their units and scales."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from ...ontology.errors import GraphResearcherError
from ...ontology.values import Operation
from ..figures.figures import Figure, read_figures

_DIGITS = re.compile(r"\d(?:[\d,.]*\d)?")
_RANGE = re.compile(r"\d[-–—~]\W?\d")
_FOLD = re.compile(r"-?fold\b", re.IGNORECASE)
_MOST_TERMS = 12
_YEARS = range(1000, 3000)
_LEEWAY = Decimal("0.1")  # By this share a source may round a result of its own.


class Refused(GraphResearcherError):
    """A value cannot be derived. The message says why."""


@dataclass(frozen=True)
class Operand:
    """A figure, and the words in which its quote gives it."""

    words: str
    figure: Figure

    @property
    def value(self) -> Decimal:
        """Its value in its base unit."""
        return self.figure.value * self.figure.factor


def find_operand(words: str, quote: str) -> Operand | None:
    """Return the quote's figure that these words name. Its unit, scale and sign are the quote's."""
    quote = _FOLD.sub(lambda found: " " * len(found[0]), quote)
    named = read_figures(_FOLD.sub("", words))
    if len(named) != 1:
        return None
    wanted = named[0].value, named[0].unit, named[0].factor
    figures = list(read_figures(quote))
    if named[0].unit:  # A quote may have both "2 km" and "2 metres", or "-$3m" and "$3m".
        figures.sort(key=lambda one: (one.value, one.unit, one.factor) != wanted)
    for one in figures:
        written = quote[one.start : one.end]
        is_same = abs(one.value) == abs(named[0].value) and named[0].unit in (None, one.unit)
        in_range = any(f.start() < one.end and one.start < f.end() for f in _RANGE.finditer(quote))
        if (is_same or words.strip() in _DIGITS.findall(written)) and not in_range:
            return Operand(written, one)
    return None


def calculate(operation: Operation, operands: Sequence[Operand]) -> tuple[str, str]:
    """Return the result and its working, or raise Refused."""
    _check(operation, operands)
    values, words = [one.value for one in operands], [one.words for one in operands]
    (a, b), (first, second) = values[:2], words[:2]
    match operation:
        case "sum":
            result, formula = _amount(sum(values, Decimal()), operands), " + ".join(words)
        case "mean":
            result = _amount(sum(values, Decimal()) / len(values), operands)
            formula = f"({' + '.join(words)}) ÷ {len(words)}"
        case "difference":
            result, formula = _amount(a - b, operands, points=True), f"{first} − {second}"
        case "ratio":
            result, formula = _rounded(a / b), f"{first} ÷ {second}"
        case "share":
            result, formula = f"{_rounded(a / b * 100)}%", f"{first} ÷ {second}"
        case "rise":
            result, formula = f"{_rounded((b - a) / a * 100)}%", f"({second} − {first}) ÷ {first}"
        case "fall":
            result, formula = f"{_rounded((a - b) / a * 100)}%", f"({first} − {second}) ÷ {first}"
        case _:
            result = f"{_rounded(((b / a) ** (1 / (values[3] - values[2])) - 1) * 100)}%"
            formula = f"({second} ÷ {first})^(1 ÷ ({words[3]} − {words[2]})) − 1"
    is_rough = any(one.figure.bound for one in operands)
    return (
        f"about {result}" if is_rough else result,
        f"{formula} {'≈' if is_rough else '='} {result}",
    )


def is_off(stated: Operand, result: str) -> bool:
    """Say whether the result that a source states is more than a rounding of the computed one."""
    (computed,) = read_figures(result)
    value, exact = abs(stated.value), abs(computed.value * computed.factor)
    if stated.figure.unit not in (None, computed.unit) or (computed.unit == "%") != (
        stated.figure.unit == "%"
    ):
        return False
    if stated.figure.bound in ("more_than", "at_least"):
        return exact < value * (1 - _LEEWAY)
    if stated.figure.bound in ("less_than", "at_most"):
        return exact > value * (1 + _LEEWAY)
    return abs(value - exact) > max(exact * _LEEWAY, Decimal("0.5"))


def _check(operation: Operation, operands: Sequence[Operand]) -> None:
    count = 4 if operation == "yearly_rise" else 2
    most = _MOST_TERMS if operation in ("sum", "mean") else count
    if not count <= len(operands) <= most:
        raise Refused(f"the operation {operation} cannot take {len(operands)} figures")
    amounts = operands[:2] if operation == "yearly_rise" else operands
    if len({one.figure.unit for one in amounts}) > 1:
        raise Refused(f"{' and '.join(one.words for one in amounts)} are not in the same unit")
    if any(one.figure.form in ("magnitude", "ordinal") for one in amounts):
        raise Refused("a calculation needs exact amounts")
    a, b = operands[0].value, operands[1].value
    if operation in ("ratio", "share") and b <= 0:
        raise Refused(f"nothing can be measured against {operands[1].words}")
    if operation in ("rise", "fall", "yearly_rise"):
        if a <= 0 or b < 0:
            raise Refused("a change in per cent needs positive amounts")
        if (b < a) != (operation == "fall"):
            way = "fall" if b < a else "rise"
            raise Refused(f"from {operands[0].words} to {operands[1].words} is a {way}")
    if operation == "yearly_rise":
        since, until = (int(one.value) for one in operands[2:])
        if not (since in _YEARS and until in _YEARS and since < until):
            raise Refused("a yearly rise needs the earlier year and then the later one")


def _rounded(value: Decimal, places: int = 1) -> str:
    """Write a number with so many decimals, or with more if two digits would not show."""
    places = max(places, 1 - value.adjusted()) if value else 0
    text = f"{value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP):,f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def _amount(value: Decimal, operands: Sequence[Operand], *, points: bool = False) -> str:
    """Write an amount in the unit and scale of the operand that is written in the smallest."""
    unit = operands[0].figure.unit
    if unit == "%" and points:
        return f"{_rounded(value, 2)} percentage points"
    for model in sorted(operands, key=lambda one: abs(one.value)):
        template = re.sub("[()]", "", model.words.lstrip("-−"))
        scale = read_figures(_DIGITS.sub("1", template, count=1))
        if (
            _DIGITS.search(template)
            and len(scale) == 1
            and scale[0].value
            and scale[0].unit == unit
        ):
            number = _rounded(abs(value) / (scale[0].value * scale[0].factor), 2)
            return "-" * (value < 0) + _DIGITS.sub(number, template, count=1)
    return " ".join(filter(None, (_rounded(value, 2), unit)))
