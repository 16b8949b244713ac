"""Typed values: amounts with what they count, dates, and short answers."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import takewhile

from ...ontology.structure import Structure
from ...ontology.text import one_line
from ...store.figures.figures import Figure, is_manner_of_speech, read_figures
from .dates import DateMention, read_dates
from .tagging import is_plural, tag

# Digits that tell a time of day or belong to an address count nothing.
_LABELS = re.compile(r"\d\d?(?::\d\d)? ?[ap]\.?m\b|\w\.\w+/\S+")


@dataclass(frozen=True)
class Mention:
    """A value at its place in a text."""

    start: int
    end: int
    value: Structure


def _counted(text: str, figure: Figure) -> tuple[str | None, int]:
    """Return the noun that a figure counts, and where it ends."""
    following = [word for word in tag(text) if word.start >= figure.end][:4]
    phrase = takewhile(lambda word: word.part in ("noun", "adjective", "name"), following)
    nouns = [word for word in phrase if word.part != "adjective"]
    noun = next((word for word in nouns if is_plural(word.text)), None)
    if noun is None and following and (is_plural(following[0].text) or nouns[:1] == following[:1]):
        noun = following[0]
    return (noun.text.lower(), noun.end) if noun else (None, figure.end)


def _plain(number: Decimal) -> Decimal:
    return Decimal(format(number.normalize(), "f"))


@lru_cache(maxsize=4096)
def read_quantities(text: str) -> tuple[Mention, ...]:
    """Return the amounts of a text: its figures but for dates, footnotes and parts of names."""
    dates = read_dates(text)
    mentions: list[Mention] = []
    opening: Figure | None = None
    for figure in read_figures(text):
        before, after = text[max(0, figure.start - 2) : figure.start], text[figure.end :][:1]
        attached = before.rstrip("-")[-1:].isalpha() and before.isascii()
        if any(date.start < figure.end and figure.start < date.end for date in dates):
            continue
        if attached or (before[-1:], after) == ("[", "]") or is_manner_of_speech(text, figure):
            continue
        if any(label.start() <= figure.start < label.end() for label in _LABELS.finditer(text)):
            continue
        if figure.opens_range and opening is None:
            opening = figure
            continue
        first, opening = opening or figure, None
        unit, end = (figure.unit, figure.end) if figure.unit else _counted(text, figure)
        value = Structure(
            value=_plain(first.value * first.factor),
            value_text=text[first.lead : end],
            unit=unit,
            bound=first.bound if first is figure else "at_least",
        )
        mentions.append(Mention(first.lead, end, value))
    return tuple(mentions)


def date_value(text: str, date: DateMention) -> Mention:
    """Return a date of the text as a value. One without a year, or a decade, stays words."""
    written = text[date.start : date.end]
    return Mention(date.start, date.end, Structure(value=date.iso or written, value_text=written))


def read_values(text: str) -> list[Mention]:
    """Return the amounts and dates of a text, in order."""
    found = [*read_quantities(text), *(date_value(text, date) for date in read_dates(text))]
    return sorted(found, key=lambda mention: mention.start)


def read_value(text: str) -> Structure:
    """Return the value, unit and bound of a short answer such as "about $1.2bn"."""
    text = one_line(text)
    first = next(iter(read_values(text)), None)
    # "Boeing 747" is a name, whatever digits it holds.
    named = first and not first.value.unit and isinstance(first.value.value, Decimal)
    if first is None or (named and any(w.part == "name" for w in tag(text[: first.start]))):
        return Structure(value=text or None, value_text=text or None)
    value = first.value
    return Structure(value=value.value, value_text=text, unit=value.unit, bound=value.bound)
