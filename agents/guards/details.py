"""The dates and figures of a text that other texts do not support."""

import re
from collections.abc import Sequence
from decimal import Decimal

from ...ontology.values import PartialDate
from ...store.figures.figure_check import missing_figures
from ...store.figures.figures import is_manner_of_speech, read_figures
from ..text.agreement import is_currency
from ..text.cues import cue
from ..text.dates import DateMention, read_dates
from ..text.language import detect_language
from ..text.quantities import read_quantities
from ..text.speakers import STANDINGS
from ..text.tagging import has_verb, is_plural
from ..text.terms import terms

_CELL = 6
_WEEKDAY = re.compile(r"\b(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day")


def _covers(known: DateMention, date: DateMention) -> bool:
    """Whether a known date is this one, and at least as exact."""
    if date.until:
        return known.year is not None and known.overlaps(date)
    years = (known.year, known.until) if date.year else (None,)
    return (
        date.year in years and date.month in (None, known.month) and date.day in (None, known.day)
    )


def missing_dates(text: str, known: Sequence[str], published: Sequence[PartialDate]) -> list[str]:
    """Return the dates that the known texts lack.

    A source's own date may date an attribution, or give its year to a quoted day or month.
    """
    if not read_dates(text) and not _WEEKDAY.search(text):
        return []
    quoted = [date for source in known for date in read_dates(source)]
    issued = [DateMention.of(date) for date in published]
    years = {date.year for date in quoted + issued}
    quoted += [
        DateMention(0, 0, year, date.month, date.day)
        for date in quoted
        for year in years
        if date.year is None
    ]
    numbers = {f.value for source in known for f in read_figures(source) if not f.unit}
    missing = [
        text[date.start : date.end]
        for date in read_dates(text)
        if not any(_covers(other, date) for other in quoted)
        and not (_dates_a_source(text, date) and any(_covers(other, date) for other in issued))
        and not (date.iso and not date.month and date.year in numbers)
        and not any(text[date.start : date.end] in source for source in known)
    ]
    same_language = [source for source in known if detect_language(source) == "en"]
    days = [day for day in _WEEKDAY.findall(text) if same_language]
    return missing + [day for day in days if not any(day in source for source in known)]


def _dates_a_source(text: str, date: DateMention) -> bool:
    """Whether a date belongs to an attribution, or stands alone as in a table's cell."""
    citing = cue(*STANDINGS, "attributing", "dating")
    before = re.split(r"\bthat\b|\bdass\b|[,;:]", text[: date.start])[-1]
    cited = list(citing.finditer(before))
    if cited and not has_verb(before[cited[-1].end() :]):
        return True
    if has_verb(before) or not (after := citing.search(text, date.end)):
        return not has_verb(text) and len(terms(text)) <= _CELL
    return not has_verb(text[date.end : after.start()])


def _without_dates(text: str) -> str:
    """Blank out days and months, so that "May 11" does not support "11 people"."""
    for date in reversed(read_dates(text)):
        year = f"({date.year})" if date.iso else "()"
        text = text[: date.start] + year + text[date.end :]
    return text


def unsupported_figures(text: str, known: Sequence[str]) -> list[str]:
    """Return the figures outside dates that the known texts lack, or give for another thing."""
    plain = re.sub(r"\(\d{4}\)", "()", _without_dates(text))
    if not read_figures(text) and not cue("multiplying").search(text):
        return []
    missing = missing_figures(plain, [_without_dates(source) for source in known])
    quoted = [mention.value for source in known for mention in read_quantities(source)]
    for figure in read_figures(text):
        noun = text[figure.end :].split()[:1]
        if is_manner_of_speech(text, figure) and figure.form == "words" and noun:
            if noun[0].endswith(("'s", "’s")):  # "One seller's account" counts no sellers.
                continue
            counted = set(terms(noun[0].replace("person", "people")))
            counts = [q.value for q in quoted if q.unit and counted & set(terms(q.unit))]
            phrase = f"{text[figure.start : figure.end]} {noun[0]}"
            said = any(f.value == figure.value for source in known for f in read_figures(source))
            if counts and not said:
                missing.append(phrase)
    for mention in read_quantities(text):
        value = mention.value
        alike = [other for other in quoted if other.value == value.value]
        counts_things = isinstance(value.value, Decimal) and is_plural(value.unit or "")
        if counts_things and alike and all(is_currency(q.unit) or q.unit == "%" for q in alike):
            missing.append(value.value_text or "")
    if all(detect_language(source) == "en" for source in known):
        stems = set(terms(" ".join(known)))
        multiples = [found[0] for found in cue("multiplying").finditer(text)]
        missing += [word for word in multiples if not stems.issuperset(terms(word))]
    return missing
