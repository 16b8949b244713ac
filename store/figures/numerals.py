"""Numbers as texts write them: in digits or words, with scales, in German or CJK forms."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any, Literal

Form = Literal["digits", "words", "ordinal", "fraction", "magnitude"]

LETTER = "A-Za-zÀ-ÖØ-öø-ɏ"
EDGE = f"(?<![{LETTER}](?=[{LETTER}]))"  # Anywhere but between two letters.
_CJK = dict(zip("〇零一二两兩三四五六七八九", (0, 0, 1, 2, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
# Outside these, a lone numeral is mostly part of a word, as in 統一 or 四川.
_COUNTERS = "人名个個件次回年月日天项項倍票台家条條元円米岁歳"
_DIGITS = (
    r"\d{1,3}(?:[ \u00a0\u202f\u2009'’]000|[\u00a0\u202f\u2009'’]\d{3})+(?!\d)"
    r"|\d{1,3}(?:,\d\d)*(?:,\d{3})+(?:\.\d+)?(?!\d)|\d{1,3}(?:\.\d{3})+,\d+"
    r"|\d{1,3}(?:\.\d{3}){2,}(?!\d)|\d+(?:[.,]\d{1,3}(?![\d]|[.,]\d)|\.\d{4,}(?<!\.(?:19|20)\d\d))?"
)


@dataclass(frozen=True)
class Numeral:
    """A number in a text.

    Attributes:
        scale: The factor of its scale word, which `value` includes.
        other: Another value that it may mean, as "1.200" may.
    """

    start: int
    end: int
    value: Decimal
    form: Form = "digits"
    scale: int = 1
    other: Decimal | None = None


@cache
def tables() -> dict[str, dict[str, Any]]:
    """Return the tables of figures.toml as they are written."""
    return tomllib.loads(Path(__file__).with_name("figures.toml").read_text(encoding="utf-8"))


@cache
def spellings(table: str) -> dict[str, Any]:
    """Return what each spelling in a table means."""
    pairs = tables()[table].items()
    oriented = [(right, left) if isinstance(right, str) else (left, right) for left, right in pairs]
    return {word: meaning for words, meaning in oriented for word in words.split("|")}


def any_of(words: Iterable[str]) -> str:
    """Return a pattern for the longest of the words that is not part of another word."""
    return f"{EDGE}{_choice(words)}{EDGE}"


def _choice(words: Iterable[str]) -> str:
    """Group the words by their first letter, since `re` tries each alternative in turn."""
    rests: dict[str, list[str]] = {}
    for word in sorted(words, key=len, reverse=True):
        rests.setdefault(re.escape(word[0]), []).append(re.escape(word[1:]))
    groups = (f"{first}(?:{'|'.join(rest)})" for first, rest in rests.items())
    return f"(?=[{''.join(rests)}])(?:{'|'.join(groups)})"


@cache
def _pattern() -> re.Pattern[str]:
    numbers, scales = spellings("numbers"), spellings("scales")
    small = any_of(numbers)
    scale = any_of(scales)
    big = any_of(word for word in scales if word.isascii())
    parts = _choice((*numbers, "hundert", "tausend"))
    tens = any_of(word for word, value in numbers.items() if value >= 20)
    group = rf"(?:{tens}[- ]{small}|{small})"
    part = any_of(spellings("denominators"))
    words = (*numbers, *spellings("magnitudes"), *spellings("ordinals"), "a ", "a-")
    opening = _choice((*words, "half", "hälfte", "several", "hundert", "tausend"))
    return re.compile(
        rf"(?=[\d{''.join(_CJK)}十]|(?<![{LETTER}]){opening})"  # Most places fail here, at once.
        rf"(?:(?P<cjk>(?:\d[\d,.]*[十百千万萬亿億兆]+){{2,}}\d*|\d+[万萬]\d+"
        rf"|(?<![数數几幾])[{''.join(_CJK)}十][{''.join(_CJK)}十百千万萬亿億兆]*)"
        rf"|(?P<digits>{_DIGITS})(?:(?P<nth>st|nd|rd|th)\b|[ \n\u00a0-]?(?P<scale>{scale}))?"
        rf"|(?<![{LETTER}])(?=[{LETTER}])(?:"
        rf"(?P<magnitude>{any_of(spellings('magnitudes'))})"
        rf"|(?P<fraction>(?:{small}|a)[- ]{part}(?= of| der| des|[.,;])"
        rf"|(?<!first )(?<!second )(?:half(?= of| the)|hälfte))"
        rf"|(?P<ordinal>(?:{tens}-)?{any_of(spellings('ordinals'))})"
        rf"|(?P<words>(?:(?:{group}|half a|several|a)(?: {big})+(?: and(?= {small}))? ?)+"
        rf"{group}?|{group}"
        rf"|{parts}(?:(?:und)?{parts}){{1,6}}\b)))",
        re.IGNORECASE,
    )


def read_numerals(text: str) -> Iterator[Numeral]:
    """Yield the numbers of a text, in order."""
    for found in _pattern().finditer(text):
        written = found.group().lower().rstrip()
        start, end = found.start(), found.start() + len(found.group().rstrip())
        if found["digits"]:
            scale = spellings("scales").get((found["scale"] or "").lower(), 1)
            value, *other = (reading * scale for reading in _readings(found["digits"], text))
            yield Numeral(start, end, value, "ordinal" if found["nth"] else "digits", scale, *other)
        elif found["cjk"]:
            counted = text[end : end + 1] in tuple(_COUNTERS) or text.endswith("分之", 0, start)
            if len(written) > 1 or counted:
                yield Numeral(start, end, _cjk_value(written), "words")
        elif found["magnitude"]:
            yield Numeral(start, end, _add_up([written], "magnitudes"), "magnitude")
        elif found["fraction"]:
            *count, part = re.split("[- ]", written)
            share = 100 * (_add_up(count) or Decimal(1)) / (_add_up([part], "denominators") or 1)
            yield Numeral(start, end, round(share, 1), "fraction")
        elif found["ordinal"]:
            words = written.split("-")
            yield Numeral(start, end, _add_up(words) + _add_up(words, "ordinals"), "ordinal")
        else:
            form = "magnitude" if written.startswith("several") else "words"
            yield Numeral(start, end, _word_value(written), form)


def _readings(digits: str, text: str) -> list[Decimal]:
    """Return what the digits may mean, the likelier first."""
    whole = Decimal(re.sub(r"\D", "", digits))
    marks = re.findall("[.,]", digits)
    if not marks or (len(marks) > 1 and len(set(marks)) == 1):
        return [whole]
    head, _, tail = digits.rpartition(marks[-1])
    fractional = whole.scaleb(-len(tail))
    if len(marks) > 1 or len(tail) != 3 or len(head) > 3 or head == "0":
        return [fractional]
    usage = [spellings("decimal_mark").get(word) for word in re.findall(r"\w+", text[:999].lower())]
    lead = usage.count("point") - usage.count("comma")
    readings = [fractional, whole] if (marks[0] == ".") == (lead >= 0) else [whole, fractional]
    return readings[:1] if lead else readings


def _add_up(words: Iterable[str], table: str = "numbers") -> Decimal:
    return Decimal(sum(spellings(table).get(word, 0) for word in words))


def _word_value(written: str) -> Decimal:
    numbers, scales = spellings("numbers"), spellings("scales")
    known = "|".join(sorted((*numbers, *scales), key=len, reverse=True))
    total = group = 0
    for word in re.findall(known, written.removeprefix("half")):
        if word in numbers:
            group += numbers[word]
        elif scales[word] < 1000:
            group = (group or 1) * scales[word]
        else:
            total, group = total + (group or 1) * scales[word], 0
    return Decimal(total + group) / (2 if written.startswith("half") else 1)


def _cjk_value(written: str) -> Decimal:
    scales = spellings("scales") | {"十": 10}
    total = group = digit = Decimal(0)
    for token in re.findall(r"\d+(?:\.\d+)?|[^\d.]", written.replace(",", "")):
        if token in _CJK:
            digit = digit * 10 + _CJK[token]
        elif token not in scales:
            digit = Decimal(token)
        elif scales[token] < 10_000:
            group, digit = group + (digit or 1) * scales[token], Decimal(0)
        else:
            total = (
                total + (group + digit) * scales[token] if group + digit else total * scales[token]
            )
            group = digit = Decimal(0)
    return total + group + digit
