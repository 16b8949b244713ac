"""Words a table's amounts with the unit that holds for each."""

import re
from collections.abc import Iterable, Sequence

from ...ontology.layout import Span
from .headers import Entry
from .signs import Sign
from .units import Amount, Unit, is_figure, read_amount, read_unit, without_unit

# Accounts leave these out of "in millions", by convention or with "except per share data".
_UNSCALED = re.compile(
    r"\bper (?:\w+ ){0,2}(?:share|unit)\b|\bEPS\b|\bratio\b|%|\bpercent|^notes?$|\bheadcount\b"
    r"|^(?:average |total )?(?:number of (?!.*shares)|employees$)",
    re.IGNORECASE,
)
_DECIMAL_POINT = re.compile(r"\.\d\d?$|,\d{3},")
_DECIMAL_COMMA = re.compile(r"(?:\d+|\d{1,3}(?:\.\d{3})+),(?:\d\d?|\d{4,})|\d{1,3}(?:\.\d{3}){2,}")
_NO_MONEY = re.compile(r"\bshares\b|\bnumber\b", re.IGNORECASE)


class Amounts:
    """What a table's first rows show about its amounts. `shared` may give a unit for them all."""

    def __init__(self, rows: Sequence[Sequence[Entry]], shared: Sequence[Entry]) -> None:
        self._shared = shared
        self._is_scaled = any((unit := read_unit(one.text)) and unit.scale for one in shared)
        columns: dict[int, list[tuple[Entry, Amount]]] = {}
        for row in rows:
            for column, entry in enumerate(row):
                if amount := read_amount(entry.text):
                    columns.setdefault(column, []).append((entry, amount))
        # Accounts print the currency at a column's first amount, for the whole column.
        self._signs = {column: own[0] for column, own in columns.items()}
        self._years = {
            column
            for column, own in columns.items()
            if len(own) > 1 and not any(is_figure(entry.text) for entry, _ in own)
        }
        self._apart = _apart_from_money(
            {column: [amount for _, amount in own] for column, own in columns.items()}
        )
        marks = {column: _decimal_marks(one for _, one in own) for column, own in columns.items()}
        everywhere = set[str]().union(*marks.values())
        # A column that does not show its decimal mark has that of the table.
        self._decimal_commas = {at for at, own in marks.items() if (own or everywhere) == {","}}

    def worded(
        self, amount: Amount, column: int, left: list[Entry], above: list[Entry], sign: Sign | None
    ) -> tuple[str, list[Span]]:
        """Word an amount in the nearest unit, and return the spans that this took."""
        if re.fullmatch(r"\d{1,3}[.,]\d{3}", amount.digits) and column in self._decimal_commas:
            # A fourth decimal leaves only one reading.
            digits = amount.digits.replace(".", "").replace(",", ".")
            amount = amount._replace(digits=digits + "0" * ("." in digits))
        if amount.suffix or column in self._years:
            return amount.worded(), []
        if sign and sign.mark.text == "%":
            if not (left and _names_another_unit(left[-1].text)):
                return amount.worded(measure="%"), [(sign.mark.start, sign.mark.end)]
            sign = None
        unit, used = Unit(0, 0), list[Span]()
        own = (*reversed(left), *reversed(above))
        is_apart = column in self._apart and not any(_NO_MONEY.search(one.text) for one in own)
        for entry in own if is_apart else (*own, *self._shared):
            stated = read_unit(entry.text)
            if stated and not (stated.measure and (amount.currency or unit.currency)):
                currency = unit.currency or stated.currency
                unit = stated._replace(currency=currency)
                used.append((entry.start, entry.end))
            if unit.scale or unit.measure or (entry in own and _UNSCALED.search(entry.text)):
                break
            if unit.currency and entry in own:
                break
        if unit.scale and any(_UNSCALED.search(without_unit(one.text)) for one in above):
            return amount.worded(), []
        currency = unit.currency
        if any(_NO_MONEY.search(one.text) for one in own):
            currency = ""
        elif not (currency or amount.currency or unit.measure):
            first, signed = self._signs.get(column, (None, amount))
            if sign and (unit.scale or sign.is_shared and not self._is_scaled):
                currency = sign.mark.text
                used.append((sign.mark.start, sign.mark.end))
            elif unit.scale and first and (currency := signed.currency):
                at = first.start + first.text.find(currency)
                used.append((at, at + len(currency)))
        return amount.worded(currency, unit.scale, unit.measure), used


def _decimal_marks(amounts: Iterable[Amount]) -> set[str]:
    """Return the decimal marks of those amounts that can be read in only one way."""
    forms = ((".", _DECIMAL_POINT.search), (",", _DECIMAL_COMMA.fullmatch))
    return {mark for one in amounts for mark, fits in forms if fits(one.digits)}


def _apart_from_money(columns: dict[int, list[Amount]]) -> set[int]:
    """Return the unsigned columns of decimals in a table whose money is signed and whole."""

    def has_decimals(amount: Amount) -> bool:
        return bool(re.search(r"[.,]\d\d?$", amount.digits))

    money = [one for own in columns.values() for one in own if one.currency]
    if not money or any(map(has_decimals, money)):
        return set()
    return {column for column, own in columns.items() if all(map(has_decimals, own))}


def _names_another_unit(label: str) -> bool:
    """Say whether a row's label rules out that it holds percentages."""
    if unit := read_unit(label):
        return unit.measure != "%"
    found = _UNSCALED.search(label) or _NO_MONEY.search(label)
    return found is not None and found[0].lower() not in ("%", "percent")
