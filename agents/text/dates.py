"""Dates as texts write them, as exact as they are given."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Self

from ...ontology.values import PartialDate, date_parts
from ...store.figures.figures import read_figures
from ...store.figures.numerals import any_of, spellings

_YEAR = r"(?:1\d|20)\d\d"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_MONTH = r"(?:1[0-2]|0?[1-9])"
_NTH = r"(?:st|nd|rd|th|er)?"
_COUNTED = re.compile(r" (?:people|men|women|[a-z]+(?:ers|ees|ents))\b")
_DATING = re.compile(r"\b(?:in|of|since|by|until|from|the|to|and|its|his|her) \Z", re.IGNORECASE)

_BEFORE_MONTH = (
    "after and before by during each early every from im in last late mid"
    " next of since that to until"
)
# Forms that only a field has: 20240502, PDF's D:20240502, 2024-05, 2024.5.2, 02-May-2024.
_FIELD_FORMS = (
    (re.compile(rf"^(?:D:)?({_YEAR})(\d\d)(\d\d)"), r"\1-\2-\3 "),
    (re.compile(rf"^({_YEAR})\.(\d\d?)\.(\d\d?)"), r"\1-\2-\3"),
    (re.compile(rf"^({_YEAR})[-/](\d\d?)$"), r"\1年\2月"),
    (re.compile(rf"^(\d\d?)-([^\W\d]+)-({_YEAR})"), r"\1 \2 \3"),
)
_TWO_READINGS = re.compile(rf"(0?[1-9]|1[0-2])[-/](0?[1-9]|1[0-2])[-/]({_YEAR})")


@dataclass(frozen=True)
class DateMention:
    """A date in a text. With `until` it is a stretch of years, such as a decade."""

    start: int
    end: int
    year: int | None
    month: int | None = None
    day: int | None = None
    until: int | None = None

    @classmethod
    def of(cls, date: PartialDate) -> Self:
        """Return an ISO date as the mention that is its whole text."""
        year, month, day = (*date_parts(date), None, None)[:3]
        return cls(0, len(date), year, month, day)

    @property
    def iso(self) -> PartialDate | None:
        """The date, if it has a year and is no stretch."""
        if self.year is None or self.until:
            return None
        rest = "".join(f"-{part:02}" for part in (self.month, self.day) if part)
        return PartialDate.parse(f"{self.year:04}{rest}")

    def overlaps(self, other: "DateMention") -> bool:
        """Whether both may name the same time."""
        if self.year is not None and other.year is not None:
            last = min(self.until or self.year, other.until or other.year)
            if max(self.year, other.year) > last:
                return False
        pairs = ((self.month, other.month), (self.day, other.day))
        return all(a is None or b is None or a == b for a, b in pairs)


@cache
def _patterns() -> tuple[re.Pattern[str], ...]:
    name = rf"(?P<name>{any_of(spellings('months'))})"
    year, month, day = f"(?P<year>{_YEAR})", f"(?P<month>{_MONTH})", f"(?P<day>{_DAY})"
    nth = f"(?:twenty-)?{any_of(spellings('ordinals'))}"
    alone = "|".join(rf"(?<=\b{word}[ -])" for word in _BEFORE_MONTH.split())
    forms = (
        rf"{year}[-/]{month}[-/]{day}",
        rf"{year}\s?年(?:\s?{month}\s?月(?:\s?{day}\s?[日号])?)?",
        rf"{month}月(?:{day}[日号])?",
        rf"{day}[-./]{month}[-./]{year}",
        rf"{month}[-/]{day}[-/]{year}",
        rf"{day}{_NTH}\.?\s(?:of\s|de\s)?{name}(?:\.?,?\s(?:de\s)?{year})?",
        rf"{name}\.?\s{day}{_NTH}(?:,?\s{year})?\b",
        rf"{name}\.?,?\s(?:of\s|de\s)?{year}",
        rf"(?P<century>\d\d?(?:st|nd|rd|th|\.)|{nth})[\s-](?:century|jahrhundert)",
        r"(?P<decade>(?:1\d|20)\d0)['’]?(?:s|er)\b",
        rf"{year}(?:[-–/](?P<until>{_YEAR}|\d\d))?(?![a-z])",
        rf"(?={any_of(spellings('months'))})(?:{alone}){name}",
    )
    return tuple(re.compile(rf"(?<!\d)(?<!\d[.,]){form}(?![.,]?\d)", re.I) for form in forms)


def _mention(found: re.Match[str]) -> DateMention:
    groups = {key: part for key, part in found.groupdict().items() if part}
    if "century" in groups:
        last = int(read_figures(groups["century"])[0].value) * 100 - 1
        return DateMention(*found.span(), last - 99, until=last)
    name = groups.pop("name", None)
    parts = {key: int(part) for key, part in groups.items()}
    if decade := parts.get("decade"):
        return DateMention(*found.span(), decade, until=decade + (9 if decade % 100 else 99))
    year, until = parts.get("year"), parts.get("until")
    if year and until:
        until = until if until > 99 else year // 100 * 100 + until
        until = until if until > year else None
    month = spellings("months").get(name.lower()) if name else parts.get("month")
    return DateMention(*found.span(), year, month, parts.get("day"), until)


def _is_something_else(text: str, found: re.Match[str]) -> bool:
    """Tell "$2000", "2000 passengers" and "5 may" from dates."""
    name = found.groupdict().get("name")
    if name:
        if found.group() == name:
            surname = text[found.end() : found.end() + 2].strip().isupper()
            return name.islower() or surname or name.lower() in ("jan", "mars", "mayo", "julio")
        return name in ("may", "march", "mar", "mars") and not found.groupdict().get("year")
    if not found.group().isdigit():
        return False
    if any(f.unit and f.start <= found.start() < f.end for f in read_figures(text)):
        return True
    dated = _DATING.search(text, max(0, found.start() - 7), found.start())
    return bool(_COUNTED.match(text, found.end())) and not dated


@lru_cache(maxsize=4096)
def read_dates(text: str) -> tuple[DateMention, ...]:
    """Return the dates of a text, in order. Relative ones, such as "last week", are not read."""
    dates: list[DateMention] = []
    for pattern in (
        _patterns() if re.search(r"\d|century", text, re.IGNORECASE) else _patterns()[-1:]
    ):
        for found in pattern.finditer(text):
            taken = any(found.start() < date.end and date.start < found.end() for date in dates)
            if not taken and not _is_something_else(text, found):
                dates.append(_mention(found))
    return tuple(sorted(dates, key=lambda date: date.start))


def read_date(field: str | None) -> PartialDate | None:
    """Return the date in a metadata field; of `01/02/2024`, which has two readings, the year."""
    text = (field or "").strip()[:100]
    for pattern, form in _FIELD_FORMS:
        text = pattern.sub(form, text)
    if (doubtful := _TWO_READINGS.match(text)) and int(doubtful[1]) != int(doubtful[2]):
        text = doubtful[3]
    date = next((date for date in read_dates(text) if date.year), None)
    return date.iso if date else None


def only_date(text: str) -> PartialDate | None:
    """Return the date that a text names, if it names just one."""
    dates = {date.iso for date in read_dates(text) if date.iso}
    return dates.pop() if len(dates) == 1 else None


def without_dates(text: str) -> str:
    """Return a text with its dates cut out."""
    for date in reversed(read_dates(text)):
        text = text[: date.start] + text[date.end :]
    return text


def years_in(text: str) -> set[int]:
    """Return the years that a text names."""
    return {date.year for date in read_dates(text) if date.year}
