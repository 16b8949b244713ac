"""What a statement says, in parts that can be compared and queried."""

from dataclasses import dataclass
from decimal import Decimal

from .values import Bound, PartialDate, Standing


@dataclass(frozen=True, kw_only=True)
class Structure:
    """The parts of a statement. Each is None where the statement does not give it.

    Attributes:
        subject: What it is about, such as "the new hospital".
        attribute: The property of the subject that it gives, such as "final cost".
        value: A number in `unit`, a date, or else a name or a few words.
        value_text: The value as the quote writes it, such as "€412 million".
        unit: An ISO currency code, a base unit, "%" or the thing counted.
        bound: How the true value relates to `value`, when it is not exact.
        scope: The region, group or measure to which it is limited.
        time: The time it is about, which is not the date of its source.
        standing: How it is asserted: reported, alleged, testified and so on.
        negated: Whether it says that this is not so.
    """

    subject: str | None = None
    attribute: str | None = None
    value: Decimal | PartialDate | str | None = None
    value_text: str | None = None
    unit: str | None = None
    bound: Bound | None = None
    scope: str | None = None
    time: PartialDate | None = None
    standing: Standing | None = None
    negated: bool = False
