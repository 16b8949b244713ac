"""Dates that an English text gives relative to the day on which it was published."""

import re
from datetime import date
from functools import partial

from ...ontology.values import PartialDate
from ...store.derivations.phrases import (
    RelativeDate,
    for_any_day,
    is_future,
    resolve_phrases,
    shifted,
)
from .dates import DateMention, read_dates

_SIDE = re.compile(r"\b(last|next) \Z", re.IGNORECASE)


def resolve_dates(text: str, published: str | None) -> list[RelativeDate]:
    """Return what "last month", "on Friday" or "in May" mean in a text published on that date.

    A month is the latest one, or the next if its clause speaks of the future. It is left out if
    the text names a year, to which it may belong.
    """
    found, stated = resolve_phrases(text, published), read_dates(text)
    if (issued := PartialDate.parse(published)) and not any(one.year for one in stated):
        found += [
            RelativeDate(one.start, one.end, text[one.start : one.end], when)
            for one in stated
            if one.month and (when := for_any_day(issued, partial(_in_year, text, one)))
        ]
    return sorted(found, key=lambda one: one.start)


def _in_year(text: str, mention: DateMention, today: date) -> str:
    """Give a month, or a day of a month, its year."""
    side = found[1].lower() if (found := _SIDE.search(text, 0, mention.start)) else ""
    months_ahead = ((mention.month or 1) - today.month) % 12
    if side == "next" or (not side and is_future(text, mention.start)):
        months = months_ahead or (12 if side else 0)
    else:
        months = -(-months_ahead % 12 or (12 if side else 0))
    return str(shifted(today, months))[:7] + (f"-{mention.day:02}" if mention.day else "")
