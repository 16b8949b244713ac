"""Finds the bare numbers that a "%" or currency sign printed further up their column holds for."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from .headers import Entry
from .units import Amount, read_amount

_PERCENT = re.compile(r"%|\bper ?cent", re.IGNORECASE)
_NIL = re.compile(r"(?P<currency>[$€£¥]?) ?[-–—] ?(?P<suffix>%?)")
_PLAIN = re.compile(r"\d{1,3}(?:[.,]\d\d?)?")


class Sign(NamedTuple):
    """The sign above a bare number. It `is_shared` if the rows show that it is this one's too."""

    mark: Entry
    is_shared: bool


class _Figure(NamedTuple):
    label: str
    entry: Entry
    amount: Amount

    @property
    def sign(self) -> str:
        return "%" if self.amount.suffix == "%" else self.amount.currency

    @property
    def decimals(self) -> int:
        found = re.search(r"[.,](\d\d?)$", self.amount.digits)
        return len(found[1]) if found else 0

    @property
    def value(self) -> float:
        size = float(re.sub(r"\D", "", self.amount.digits)) / 10**self.decimals
        return -size if self.amount.negative else size


def carried_signs(rows: Sequence[Sequence[Entry]], heading: str) -> dict[int, Sign]:
    """Return the signs of a row group's bare numbers, by the offsets of these.

    Accounts print a sign only on a group's first row and on its total.
    """
    columns: dict[int, list[_Figure]] = {}
    for row in rows:
        for column, entry in enumerate(row[1:]):
            amount, nil = read_amount(entry.text), _NIL.fullmatch(entry.text)
            # A dash counts for its sign, or for taking the group's first row.
            if nil and (nil["currency"] or nil["suffix"] or column not in columns):
                amount = Amount("0", False, nil["currency"], nil["suffix"])
            if amount:
                columns.setdefault(column, []).append(_Figure(row[0].text, entry, amount))
    return dict(pair for figures in columns.values() for pair in _down(figures, heading))


def _down(figures: Sequence[_Figure], heading: str) -> Iterator[tuple[int, Sign]]:
    signed = [at for at, one in enumerate(figures) if one.sign]
    money: Sign | None = None
    for at, end in pairwise([*signed, len(figures)]):
        first, bare = figures[at], figures[at + 1 : end]
        last = next((one for one in figures[end : end + 1] if one.sign == first.sign), None)
        start = first.entry.start + first.entry.text.find(first.sign)
        mark = Entry(start, start + len(first.sign), first.sign)
        adds_up = last is not None and _adds_up([first, *bare], last)
        if first.sign != "%":
            money = Sign(mark, False)
            sign = Sign(mark, adds_up and not first.amount.suffix)
        elif (adds_up and _are_alike(first, bare)) or (
            at == 0 and _opens_percentages(first, bare, last, heading)
        ):
            sign = Sign(mark, True)
        else:
            sign = money  # A lone percentage, such as a margin, does not end the rows of money.
        if sign:
            yield from ((one.entry.start, sign) for one in bare)


def _adds_up(parts: Sequence[_Figure], total: _Figure) -> bool:
    """Say whether figures make a total, each being rounded by up to half of its last digit."""
    slack = sum(0.5 / 10**one.decimals for one in parts)
    return abs(sum(one.value for one in parts) - total.value) <= slack


def _are_alike(first: _Figure, bare: Sequence[_Figure]) -> bool:
    """Say whether numbers are printed as a percentage is: no thousands, and as many decimals."""
    return all(_PLAIN.fullmatch(one.amount.digits) for one in bare) and (
        not first.value or any(one.decimals == first.decimals for one in bare)
    )


def _opens_percentages(
    first: _Figure, bare: Sequence[_Figure], last: _Figure | None, heading: str
) -> bool:
    """Tell the first of a group of percentages from a lone one that happens to come first."""
    if _PERCENT.search(heading):
        return True
    if _PERCENT.search(first.label):
        return False  # The label gives the unit to its own row.
    is_plausible = _are_alike(first, bare) and all(abs(one.value) <= 100 for one in bare)
    return is_plausible and bool(heading or last)
