"""Derives a value from quotes. The Reporter and the audit both call this."""

from collections.abc import Iterable, Sequence
from decimal import DecimalException
from typing import Protocol

from ...ontology.values import Operation, PartialDate, date_parts
from ..graph.workings import Working
from .arithmetic import Operand, Refused, calculate, find_operand
from .phrases import resolve_phrases

_MONTHS = "January February March April May June July August September October November December"


class Quote(Protocol):
    """What is needed of a quote. The views, which have the whole record, import this module."""

    @property
    def id(self) -> str:
        """Its id."""
        ...

    @property
    def text(self) -> str:
        """Its words."""
        ...

    @property
    def cell(self) -> str | None:
        """For a table's cell, what it says with its headers and unit."""
        ...

    @property
    def published(self) -> PartialDate | None:
        """Its source's date."""
        ...


def derive(operation: Operation, inputs: Sequence[tuple[Quote, str]]) -> Working:
    """Apply an operation to words of these quotes, or raise Refused."""
    if operation == "date":
        for found in date_workings(quote for quote, _ in inputs[:1]):
            if found.inputs[0][1] == inputs[0][1]:
                return found
        raise Refused("its quote has no such date")
    operands = [operand_in(quote, words) for quote, words in inputs]
    try:
        result, text = calculate(operation, operands)
    except DecimalException:
        raise Refused("its figures are too large") from None
    return Working(operation, tuple((quote.id, words) for quote, words in inputs), result, text)


def operand_in(quote: Quote, words: str) -> Operand:
    """Return the figure of a quote that these words name, or raise Refused."""
    if found := find_operand(words, quote.cell or quote.text):
        return found
    raise Refused(f"the quotes lack the figure “{words}”, or give it only in a range")


def date_workings(quotes: Iterable[Quote]) -> list[Working]:
    """Return the dates that these quotes give relative to their sources' dates."""
    found = (
        Working(
            "date",
            ((quote.id, one.phrase),),
            spelled(one.date),
            f"“{one.phrase}” in a source of {spelled(quote.published)} = {spelled(one.date)}",
        )
        for quote in quotes
        if quote.published
        for one in resolve_phrases(quote.text, quote.published)
    )
    return list(dict.fromkeys(found))


def spelled(date: PartialDate) -> str:
    """Return a date in English words, such as "3 November 2023"."""
    year, month, day = (*date_parts(date), 0, 0)[:3]
    return " ".join(map(str, filter(None, (day, month and _MONTHS.split()[month - 1], year))))
