"""A publication date as people and programs write it, never more exact than it is certain."""

import re

from ...ontology.values import PartialDate

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"\b(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_DAY = r"\b(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_YEAR = r"(?P<year>[12]\d{3})"
_FORMS = [
    re.compile(form, re.IGNORECASE | re.ASCII)
    for form in (
        rf"^{_YEAR}[-/.年](?P<month>\d\d?)(?:[-/.月](?P<day>\d\d?))?(?!\d)",
        rf"^{_YEAR}(?P<month>\d\d)(?P<day>\d\d)",
        rf"^(?P<day>\d\d?)\.(?P<month>\d\d?)\.{_YEAR}",
        rf"{_DAY}[ -](?:of )?{_MONTH},?[ -]{_YEAR}",
        rf"{_MONTH} (?:{_DAY},? )?{_YEAR}",
        rf"^(?P<one>\d\d?)[-/](?P<other>\d\d?)[-/]{_YEAR}",
        rf"\b{_YEAR}\b",
    )
]
_DATE_LINE = re.compile(
    r"(?:(?:date|dated|issued|published)(?: on)?:? (?:\| )?)?(?:[a-z]+day,? )?"
    r"(\d{4}-\d\d-\d\d|(?:\d\d?(?:st|nd|rd|th)? [a-z]+|[a-z]+ \d\d?,?) \d{4})",
    re.IGNORECASE,
)
_OPENING_LINES = 8


def date_line(text: str) -> PartialDate | None:
    """Return the date that stands on a line of its own at the top of a text, if only one does."""
    lines = [line for line in text[:1_000].split("\n") if line][:_OPENING_LINES]
    dates = {read_date(found[1]) for found in map(_DATE_LINE.fullmatch, lines) if found}
    return dates.pop() if len(dates) == 1 else None


def read_date(text: str | None) -> PartialDate | None:
    """Return the date in a metadata field; of `01/02/2024`, which has two readings, the year."""
    if not text:
        return None
    found = next(filter(None, (form.search(text.strip()) for form in _FORMS)), None)
    if not found:
        return None
    parts = found.groupdict()
    month, day = parts.get("month"), parts.get("day")
    if "one" in parts:
        low, high = sorted((parts["one"], parts["other"]), key=int)
        if int(high) > 12 or int(low) == int(high):
            month, day = low, high
    if month and month.isalpha():
        month = str(_MONTHS.index(month.lower()) + 1)
    return PartialDate.parse("-".join(p.zfill(2) for p in (parts["year"], month, day) if p))
