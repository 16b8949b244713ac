"""Whether a question points to a source by its publisher or its date."""

import re
from functools import lru_cache

_SOURCE_TALK = re.compile(
    r"\b(?:according to|as per|articles?|report\w*|cover(?:age|ed)|publish\w+|reviews?"
    r"|stor(?:y|ies)|sources?|says?|said|writes?|wrote|describe\w*|suggest\w*|laut)\b| …",
    re.I,
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})(?:r?uary|ch|il|[ey]|ust|t|t?ember|ober)?\b\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?:,? (?P<year>\d{4}))?\b"
_DATES = [re.compile(rf"\b{a} {b}{_YEAR}", re.I) for a, b in ((_MONTH, _DAY), (_DAY, _MONTH))]
_ISO_DATE = re.compile(r"\b(\d{4}-\d\d-\d\d)(?:T[\d:.+Z-]+)?")

_OUTLET = r"(?P<name>[A-Z][\w.&]*(?: (?:of )?[A-Z][\w.&]*)*)"
_PIECE = r"(?:articles?|pieces?|stor(?:y|ies)|reviews?|coverage)"
_CITATIONS = [
    re.compile(rf"(?<=[ '‘\"“]){_OUTLET}['’\"”]?s? {_PIECE}\b"),
    re.compile(rf"\b(?:{_PIECE}|another|reported) (?:by|from|in) ['‘\"“]?{_OUTLET}"),
]


def cited_outlets(question: str) -> list[str]:
    """Return the names of the publishers whose articles a question asks about."""
    found = (each["name"] for pattern in _CITATIONS for each in pattern.finditer(question))
    return list(dict.fromkeys(name.removeprefix("The ").rstrip(".") for name in found))


def cites_sources(question: str) -> bool:
    """Say whether a question speaks of what some source says."""
    return bool(_SOURCE_TALK.search(question))


def outlet_in(question: str, publisher: str | None) -> str | None:
    """Return the words by which a question cites this publisher, if it does."""
    if not publisher or not cites_sources(question):
        return None
    found = _outlet_pattern(publisher).search(question)
    return found[0] if found and not found[0].islower() else None


@lru_cache(maxsize=1024)
def _outlet_pattern(publisher: str) -> re.Pattern[str]:
    """Match the whole name, or the name without its section or slogan."""
    short = re.split(r" [|–—-] |: ", publisher)[0]
    names = "|".join(re.escape(name) for name in (publisher, short) if name)
    return re.compile(rf"(?<!\w)(?:{names})(?!\w)", re.I)


def days_in(question: str) -> tuple[str, ...]:
    """Return the days that a question names, as `2020-03-14` or, without a year, `-03-14`."""
    days = (found for pattern in _DATES for found in pattern.finditer(question))
    return tuple(
        f"{day['year'] or ''}-{_MONTHS.index(day['month'].casefold()) + 1:02}-{int(day['day']):02}"
        for day in days
    ) + tuple(_ISO_DATE.findall(question))


def without_days(question: str) -> str:
    """Return a question without the days that it names."""
    for pattern in (*_DATES, _ISO_DATE):
        question = pattern.sub("", question)
    return question
