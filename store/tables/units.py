"""Amounts as tables write them, and the units that tables give once for many cells."""

import re
from decimal import Decimal
from functools import cache, lru_cache
from typing import NamedTuple

from ..figures.numerals import any_of, spellings

_SCALES = {10**3: "thousand", 10**6: "million", 10**9: "billion", 10**12: "trillion"}
_PLURALS = {f"{word}s": value for value, word in _SCALES.items()}
_SIGNS = {"dollars": "$", "euros": "€", "euro": "€"}
_NUMBER = r"\d{1,3}(?: \d{3})+(?:[.,]\d+)?|\d(?:[\d,.'’]*\d)?|\.\d+"
_NOTE_MARK = r"[*†‡⁰¹²³⁴⁵⁶⁷⁸⁹]*"
_YEAR = re.compile(r"(?:1[89]|20)\d\d")
_EXPONENT = re.compile(r"-?\d(?:\.\d+)?[eE][-+]\d\d?")
_HALF_WIDTH = str.maketrans("０１２３４５６７８９．，％＋－（）［］", "0123456789.,%+-()[]")
_DATE = re.compile(r"\d\d?\.\d\d?\.\d{2}(?:\d\d)?")


class Unit(NamedTuple):
    """A unit as it is written, and where in its text. `measure` is one such as "%" or "km"."""

    start: int
    end: int
    currency: str = ""
    scale: str = ""
    measure: str = ""


class Amount(NamedTuple):
    """A cell that holds one number, in its parts."""

    digits: str
    negative: bool = False
    currency: str = ""
    suffix: str = ""

    def worded(self, currency: str = "", scale: str = "", measure: str = "") -> str:
        """Return it as a sentence would have it, with the unit that it lacks."""
        currency = self.currency or _SIGNS.get(currency.lower(), currency)
        suffix = self.suffix or "".join(
            word if word == "%" else f" {word}" for word in (scale, measure) if word
        )
        sign = "-" if self.negative else ""
        if currency.replace(".", "").replace(" ", "").isalpha():
            return f"{sign}{self.digits}{suffix} {currency}"
        return f"{sign}{currency}{self.digits}{suffix}"


@cache
def _scale_values() -> dict[str, int]:
    words = {word: value for word, value in spellings("scales").items() if value >= 1000}
    return words | _PLURALS


@cache
def _amount_pattern() -> re.Pattern[str]:
    money = rf"[A-Z]{{0,3}}\$|{any_of(spellings('currencies'))}"
    scale = any_of([*_scale_values(), *spellings("letters")])
    return re.compile(
        rf"(?P<lead>[-−–+(]?) ?(?P<money>{money})? ?(?P<inner>[-−–(]?) ?(?P<digits>{_NUMBER})"
        rf"(?P<early> ?\))?(?P<suffix> ?(?:%|{scale}))?(?: ?(?P<after>{money}))?"
        rf"(?P<late> ?\))?{_NOTE_MARK}",
        re.IGNORECASE,
    )


def read_amount(cell: str) -> Amount | None:
    """Return the amount that is all of a cell. One in brackets is negative."""
    cell = cell if cell.isascii() else cell.translate(_HALF_WIDTH)
    if cell.isdecimal():
        return Amount(cell)
    if _EXPONENT.fullmatch(cell):
        cell = f"{Decimal(cell):f}"
    elif cell.endswith("-") and cell[0].isdigit() and not cell.endswith((",-", ".-")):
        cell = f"-{cell[:-1]}" if not _YEAR.fullmatch(cell[:-1]) else cell
    found = _amount_pattern().fullmatch(cell) if len(cell) < 40 else None
    if not found or _DATE.fullmatch(cell):
        return None
    marks = found["lead"] + found["inner"]
    if ("(" in marks) != bool(found["early"] or found["late"]):
        return None
    return Amount(
        re.sub(r"^\.", "0.", found["digits"].replace(" ", "")),
        negative=bool(marks.strip("+")),
        currency=found["money"] or found["after"] or "",
        suffix=(found["suffix"] or "").replace(" %", "%"),
    )


def is_figure(cell: str) -> bool:
    """Say whether a cell is an amount, and so no header: a year or "£000" is none."""
    amount = read_amount(cell)
    if amount is None or amount.digits == "000":
        return False
    return bool(amount.currency or amount.suffix) or not _YEAR.fullmatch(amount.digits)


@cache
def _unit_patterns() -> tuple[re.Pattern[str], ...]:
    money = rf"(?P<money>(?-i:[A-Z]{{1,3}})\$|{any_of(spellings('currencies'))})"
    measure = rf"(?P<measure>{any_of(spellings('units'))})"
    scale = rf"(?:{any_of(_scale_values())}|(?<![\d,.])000s?(?![\d,.]\d))"
    letter = any_of(spellings("letters"))
    # Not "resulted in millions of deaths": a unit ends its phrase.
    ends = r"(?=\s*(?:$|[),;:.\]]|except|unless))"
    forms = (
        rf"(?<!\d)(?<!\d ){money},?(?: amounts)?(?: in)? ?['’‘]?(?P<scale>{scale}|{letter}(?!\w))",
        rf"(?:\bin |(?<=[(\[：])|^)['’‘]?(?P<scale>{scale})\.?"
        rf"(?:(?: of)? ?(?:(?-i:[A-Z][\w.]*) )?(?:{money}|{measure})|{ends})",
        rf"(?:(?<=[(\[])(?:in )?|^(?:in )?|(?<=, )(?=[%$€£])|\bin (?=[%$€£]))"
        rf"(?:{money}|{measure})(?=[)\]]|$)",
    )
    return tuple(re.compile(form, re.IGNORECASE) for form in forms)


@lru_cache(maxsize=4096)
def read_unit(text: str) -> Unit | None:
    """Return the unit that a header or caption states: "£000", "in millions of euros", "(%)"."""
    for pattern in _unit_patterns():
        if found := pattern.search(text.translate(_HALF_WIDTH)):
            parts = {name: part or "" for name, part in found.groupdict().items()}
            written = parts.get("scale", "").lower()
            if found[0] == text and parts.get("measure", "").isalpha():
                return None  # A column named "Year" or "Days" is no unit.
            value = 1000 if written.startswith("000") else _scale_values().get(written)
            scale = _SCALES.get(value or spellings("letters").get(written, 0), written)
            return Unit(*found.span(), parts["money"], scale, parts.get("measure", ""))
    return None


@lru_cache(maxsize=4096)
def without_unit(label: str) -> str:
    """Return a header without the unit that it gives, which is worded with the value."""
    unit = read_unit(label)
    if unit is None:
        return label
    before, after = label[: unit.start], label[unit.end :]
    opening = re.search(r"[(\[][^()\[\]]*$", before.translate(_HALF_WIDTH))
    closing = re.match(r"[^()\[\]]*[)\]]", after.translate(_HALF_WIDTH))
    if opening and closing:
        before, after = before[: opening.start()], after[closing.end() :]
    return " ".join((*re.sub(r"\bin $", "", before).split(), *after.split())).strip(" ,")
