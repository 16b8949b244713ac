"""A spreadsheet's value as its cell shows it, for 0.125 and 12.5% are not the same statement."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import NamedTuple

from ..typography import tidy

_LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].')
_DIGITS = re.compile(r"[#?0][#?0,]*(?:\.([#?0]*))?,*")
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


class _Format(NamedTuple):
    before: str = ""
    after: str = ""
    decimals: int | None = None
    grouped: bool = False
    percent: bool = False
    width: int = 0


def shown(value: object, code: str | None) -> str:
    """Return a cell's value as text, given its number format. Dates are written in ISO form."""
    if value is None or isinstance(value, str):
        return tidy(value or "")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime):
        has_day = "d" in (code or "d").lower()
        written = value.isoformat(" ", "seconds").removesuffix(":00").removesuffix(" 00:00")
        return written if has_day else f"{value:%B %Y}"
    if isinstance(value, date | time | timedelta):
        return str(value)
    form = _format(code or "")
    number = Decimal(f"{value:.15g}").scaleb(2 * form.percent)
    if not number.is_finite():
        return ""
    if form.decimals is not None:
        rounded = _ROUNDING.quantize(number, Decimal(1).scaleb(-form.decimals))
        number = rounded if rounded or not number else number
    digits = format(abs(number), ",f" if form.grouped else "f").zfill(form.width)
    return f"{'-' * (number < 0)}{form.before}{digits}{form.after}"


@lru_cache(maxsize=256)
def _format(code: str) -> _Format:
    literals: list[str] = []

    def hide(found: re.Match[str]) -> str:
        literals.append(found[1] or found[2] or found[3] or "")
        return chr(0xE000 + len(literals) - 1)

    def words(part: str) -> str:
        return part.translate({0xE000 + at: text for at, text in enumerate(literals)})

    positive = _LITERAL.sub(hide, code[:1000]).partition(";")[0]
    digits = _DIGITS.search(positive)
    if not digits or re.search(r"[#?0/]|E[+-]", positive[digits.end() :]):
        return _Format()
    before, after = words(positive[: digits.start()]).strip(), words(positive[digits.end() :])
    if digits[0].endswith(","):  # It shows thousands or millions, and the whole number is safer.
        return _Format(before, grouped=True)
    return _Format(
        before + " " * before.isalpha(),
        after.rstrip(),
        decimals=len(digits[1] or ""),
        grouped="," in digits[0],
        percent="%" in positive,
        width=len(digits[0]) if set(digits[0]) == {"0"} else 0,
    )
