"""Figures with their units and bounds."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache, lru_cache

from ...ontology.values import Bound
from .numerals import Form, Numeral, any_of, read_numerals, spellings

_IN_YEAR = re.compile(r"\b(?:in|fiscal) (?:19|20)\d\d\Z", re.IGNORECASE)
_RANGE = re.compile(r"\s?(?:[-–—~]|to|and|or|bis|und|至|到)\s?", re.IGNORECASE)
# Accounts write a negative amount as $(12.7) billion, or (3)%.
_BRACKETED = re.compile(r"[$€£¥]\(\d[\d,.]*\)|(?<!\w)\(\d[\d,.]*\)(?=%)")
_THIRD_PARTY = re.compile(r"third[ -]part(?:y|ies)\b", re.IGNORECASE)
# Chinese has no article with which to say "the two sources".
_BOTH = re.compile("[两兩].(?:来源|來源|数字|数据|说法|金额|日期|报道|研究)")


@dataclass(frozen=True, kw_only=True)
class Figure:
    """A number with its unit and bound. Its span includes the unit, but not the bound.

    Attributes:
        unit: An ISO currency code or a base unit, of which the written unit is `factor`.
        others: Other values that it may mean.
        lead: Where its bound begins, or else its start.
        opens_range: It is the first of "5 to 10".
    """

    start: int
    end: int
    lead: int
    value: Decimal
    form: Form
    unit: str | None = None
    factor: Decimal = Decimal(1)
    bound: Bound | None = None
    others: tuple[Decimal, ...] = ()
    opens_range: bool = False

    @property
    def is_money(self) -> bool:
        """Whether its unit is a currency."""
        return self.unit in spellings("currencies").values()


@cache
def _affix_patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    money, units = spellings("currencies"), spellings("units")
    signs = any_of(word for word in money if len(word) <= 3 and word not in "yen元円美元欧元ドル")
    before = (
        rf"(?:(?P<bound>{any_of(spellings('bounds_before'))})\s?)?"
        rf"(?P<sign>(?<![^\s(])[-−])?(?:(?P<money>{signs})\s?|(?P<share>百分之))?\Z"
    )
    after = (
        rf"(?P<letter>{any_of(spellings('letters'))})?"
        rf"(?:[\s-]?(?P<unit>{any_of([*money, *units])}))?"
        rf"(?:\s?(?P<bound>{any_of(spellings('bounds_after'))}))?"
    )
    return re.compile(before, re.IGNORECASE), re.compile(after, re.IGNORECASE)


def _with_affixes(text: str, numeral: Numeral, floor: int) -> Figure:
    """Read the sign, unit and bound around a number."""
    leading, trailing = _affix_patterns()
    before = leading.search(text, max(floor, numeral.start - 24), numeral.start)
    after = trailing.match(text, numeral.end)
    assert before and after  # Every part of both patterns is optional.
    money = spellings("currencies")
    letter, word = (after["letter"] or "").lower(), (after["unit"] or "").lower()
    currency = money.get((before["money"] or "").lower()) or money.get(word)
    end, scale = after.end("unit" if word else "letter"), 1
    if letter and (currency or letter == "k" or after["letter"] == "M"):
        scale = spellings("letters").get(letter, 1)
    elif letter:
        word, end = letter, after.end("letter")
    unit, factor = spellings("units").get(word, (None, "1"))
    if currency:
        if word and word not in money:
            end = after.end("letter")
        unit, factor = currency, "1"
    elif before["share"] or numeral.form == "fraction":
        unit = "%"
    elif numeral.form == "ordinal" or (unit is None and scale == 1):
        unit, factor, end = None, "1", numeral.end
    starts = [before.start(part) for part in ("sign", "money", "share") if before[part]]
    return Figure(
        start=min(starts, default=numeral.start),
        end=max(end, numeral.end),
        lead=before.start(),
        value=numeral.value * scale * (-1 if before["sign"] else 1),
        form=numeral.form,
        unit=unit,
        factor=Decimal(factor),
        bound=spellings("bounds_before").get((before["bound"] or "").lower())
        or spellings("bounds_after").get((after["bound"] or "").lower()),
        others=() if numeral.other is None else (numeral.other * scale,),
    )


@lru_cache(maxsize=4096)
def read_figures(text: str) -> tuple[Figure, ...]:
    """Return the figures of a text, in order."""
    if bracketed := {found.start() for found in _BRACKETED.finditer(text)}:
        signed = _BRACKETED.sub(lambda found: f" -{re.sub('[()]', '', found[0])}", text)
        return tuple(
            replace(one, start=one.start - 1, lead=min(one.lead, one.start - 1))
            if one.start - 1 in bracketed
            else one
            for one in read_figures(signed)
        )
    figures: list[Figure] = []
    for numeral in read_numerals(text):
        last = figures[-1] if figures else None
        if last and numeral.start < last.end:
            continue
        figure = _with_affixes(text, numeral, last.end if last else 0)
        # "From £4m in 2023 to £9m" is no range that begins at 2023.
        is_year = last and _IN_YEAR.search(text, max(0, last.start - 8), last.end)
        if last and not is_year and _RANGE.fullmatch(text, last.end, figure.start):
            # In "$5-10 million", both ends share the currency and the scale.
            if last.is_money and figure.unit is None:
                figure = replace(figure, unit=last.unit)
            shared = last.value * numeral.scale
            if last.unit in (None, figure.unit) and last.value < figure.value:
                value = shared if shared <= figure.value else last.value
                figures[-1] = replace(
                    last,
                    value=value,
                    others=(*last.others, last.value),
                    unit=figure.unit,
                    factor=last.factor if last.unit else figure.factor,
                    opens_range=True,
                )
        figures.append(figure)
    return tuple(figures)


def is_manner_of_speech(text: str, figure: Figure) -> bool:
    """Whether a number word is an idiom, as in "one of them", "at first" and "the two"."""
    if figure.form == "ordinal":
        is_idiom = figure.value <= 2 or bool(_THIRD_PARTY.match(text, figure.start))
        return is_idiom and not text[figure.start].isdigit()
    if figure.form != "words":
        return False
    if figure.value == 1:
        return figure.unit is None or not text[figure.start : figure.end].lower().startswith("one")
    definite = text[: figure.start].lower().endswith(("the ", "these ", "die ", "这", "這"))
    return figure.value == 2 and (definite or bool(_BOTH.match(text, figure.start)))
