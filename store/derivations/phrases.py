"""Phrases such as "last month" in an English text, resolved against its date of publication."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial

from ...ontology.values import PartialDate, first_and_last_day
from ..figures.figures import read_figures

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_STEPS = {"last": -1, "this": 0, "next": 1}
_DAYS = {
    "day before yesterday": -2,
    "yesterday": -1,
    "last night": -1,
    "today": 0,
    "tonight": 0,
    "tomorrow": 1,
    "day after tomorrow": 2,
}
_TENS = "(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
_PHRASE = re.compile(
    rf"\b(?:(?P<day>{'|'.join(_DAYS)})(?!['’]s)"
    r"|(?<!the )(?<!its )(?<!his )(?<!her )(?<!their )(?P<step>last|this|next)"
    r" (?P<period>week|month|year)(?! of\b)"
    rf"|(?P<count>\d\d?|(?:{_TENS}[- ])?[a-z]+) (?P<unit>day|week|month|year)s? ago"
    rf"|(?:(?P<side>last|next) )?(?<!Black )(?<!Cyber )(?<!Good )(?<!every )(?<!each )"
    rf"(?P<weekday>{'|'.join(_WEEKDAYS)}))\b",
    re.IGNORECASE,
)
_FUTURE = re.compile(
    r"\b(?:will|shall|(?:is|are) (?:\w+ )?(?:due|set|expected|scheduled|slated|going)|plans? to)\b"
    r"|['’]ll\b",
    re.IGNORECASE,
)
_VAGUE = re.compile(r"\b(?:than|over|about|nearly|almost|around|some|few|half|of) \Z", re.I)
# In "Friday, 17 November" the weekday adds nothing.
_DATE_FOLLOWS = re.compile(r",? (?:\d\d?(?:st|nd|rd|th)? [A-Z]|[A-Z][a-z]+\.? \d)")
_RANGE = re.compile(r"\s?(?:[-–—]|to|or|and)\s?", re.IGNORECASE)
_LONGEST_NUMBER = 60  # Characters.
# As in "USA Today" and "the Sunday Times".
_NAME = re.compile(r"\b[A-Z]\w* (?:Today|Tonight)\b|\b[Tt]he [A-Z][a-z]+day(?= [A-Z][a-z])")
_CLAUSE = re.compile(r"[.;!?]\s|\bthat\b")


@dataclass(frozen=True)
class RelativeDate:
    """Words of a text, and the date that they mean. It is only as exact as the words are."""

    start: int
    end: int
    phrase: str
    date: PartialDate


def resolve_phrases(text: str, published: str | None) -> list[RelativeDate]:
    """Return what "last month" or "on Friday" mean in a text that was published on that date.

    A weekday is the latest one, or the next if its clause speaks of the future. A week gives the
    month or the year that holds all of it. A phrase that needs a more exact date of publication
    than the one given is left out.
    """
    issued = PartialDate.parse(published)
    name_ends = {name.end() for name in _NAME.finditer(text)}
    return [
        RelativeDate(*match.span(), match[0], when)
        for match in _PHRASE.finditer(text)
        if issued and match.end() not in name_ends
        if not (match["weekday"] and _DATE_FOLLOWS.match(text, match.end()))
        if (when := for_any_day(issued, partial(_phrase, match)))
    ]


def for_any_day(issued: PartialDate, resolve: Callable[[date], str | None]) -> PartialDate | None:
    """Return the result if it is the same for the first and the last day that `issued` may mean."""
    try:
        early, late = map(resolve, first_and_last_day(issued))
    except (ValueError, OverflowError):  # Beyond the calendar's ends.
        return None
    return PartialDate.parse(early) if early == late else None


def _phrase(match: re.Match[str], today: date) -> str | None:
    if match["day"]:
        return str(today + timedelta(days=_DAYS[match["day"].lower()]))
    if match["period"]:
        return _period(today, match["period"].lower(), _STEPS[match["step"].lower()])
    if match["unit"]:
        count = _count(match)
        return None if count is None else _period(today, match["unit"].lower(), -count)
    side = (match["side"] or "").lower()
    ahead = (_WEEKDAYS.index(match["weekday"].lower()) - today.weekday()) % 7
    if side == "next" or (not side and is_future(match.string, match.start())):
        return str(today + timedelta(days=ahead or (7 if side else 0)))
    return str(today - timedelta(days=-ahead % 7 or (7 if side else 0)))


def _count(match: re.Match[str]) -> int | None:
    """Return the number before "years ago", unless it is vague or ends a range or longer number."""
    if _VAGUE.search(match.string, 0, match.start()):
        return None
    if match["count"].lower() in ("a", "an"):
        return 1
    text = match.string[: match.end("count")][-_LONGEST_NUMBER:]
    figures = read_figures(text)
    if not figures or figures[-1].start != len(text) - len(match["count"]):
        return None
    *earlier, last = figures
    ends_range = any(
        one.value < last.value and _RANGE.fullmatch(text, one.end, last.start) for one in earlier
    )
    return None if ends_range else int(last.value)


def _period(today: date, unit: str, steps: int) -> str | None:
    if unit == "day":
        return str(today + timedelta(days=steps))
    if unit == "year":
        return f"{today.year + steps:04}"
    if unit == "month":
        return str(shifted(today, steps))[:7]
    monday = today + timedelta(days=7 * steps - today.weekday())
    first, last = str(monday), str(monday + timedelta(days=6))
    return next((first[:size] for size in (7, 4) if first[:size] == last[:size]), None)


def is_future(text: str, position: int) -> bool:
    """Say whether the clause that leads up to a position speaks of the future."""
    return bool(_FUTURE.search(_CLAUSE.split(text[:position])[-1]))


def shifted(day: date, months: int) -> date:
    """Return the first day of the month that is so many months away."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, 1)
