"""A table gives all of a figure's digits, and a sentence rounds them."""

from collections.abc import Iterable
from decimal import Decimal

from ..figures.figures import Figure, read_figures


def rounds(figure: Figure, exact: Figure) -> bool:
    """Say whether a figure is a cell's amount, apart from its sign, to two or more digits."""
    if figure.unit and exact.unit and (figure.unit, figure.factor) != (exact.unit, exact.factor):
        return False
    value, whole = abs(figure.value), abs(exact.value)
    _, digits, exponent = value.normalize().as_tuple()
    is_close = abs(whole - value) <= Decimal(5).scaleb(int(exponent) - 1)
    return value == whole or (value >= 10**6 and len(digits) > 1 and is_close)


def amount_of(cell: str) -> Figure | None:
    """Return the figure that a cell's statement gives as its value."""
    value = cell.rpartition(": ")[2]
    figures = read_figures(value)
    return figures[0] if len(figures) == 1 and figures[0].start == 0 else None


def with_rounded_figures(text: str, cells: Iterable[str | None]) -> list[str]:
    """Return the cells' statements, and the figures of a text that round one of their amounts."""
    said = [cell for cell in cells if cell]
    amounts = [amount for amount in map(amount_of, said) if amount]
    rounded = (
        text[one.start : one.end]
        for one in read_figures(text)
        if any(rounds(one, amount) and one.unit in (None, amount.unit) for amount in amounts)
    )
    return [*said, *rounded]
