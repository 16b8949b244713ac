"""Computes what a sentence asks to have calculated, and finds the derived values that it gives."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ...store.derivations.arithmetic import Refused, find_operand, is_off
from ...store.derivations.workings import date_workings, derive, operand_in
from ...store.figures.figure_check import missing_figures
from ...store.graph.workings import Working
from ...store.views.records import Quote, StatementView
from ..engines.records import DraftSentence
from ..text.dates import read_dates

_PLACE = re.compile(r"(?P<hedge>\b(?:about|around|roughly) )?\{(?P<number>\d{1,2})\}(?P<sign> ?%)?")
# Where words give a result's sign, a minus would reverse it.
_NEGATIVE = "loss(?:es)?|deficit|outflow|shortfall|decline|decrease|drop|fall"
_SIGN_BEFORE = re.compile(
    rf"\b(?:(?:{_NEGATIVE})(?: margin)?(?: of| was| equal to|:)?|(?:fell|declined|dropped)(?: by)?"
    r"|lost|down|minus|negative) \Z",
    re.IGNORECASE,
)
_SIGN_AFTER = re.compile(rf" (?:net |operating )?(?:{_NEGATIVE}|lower|less)\b")
_DECIMAL_COMMA = ("de", "es", "fr", "it", "nl", "pt")
_SWAPPED = str.maketrans(",.", ".,")


def worked_out(
    draft: DraftSentence,
    statements: Sequence[StatementView],
    earlier: Sequence[Working],
    language: str,
) -> DraftSentence:
    """Return the sentence with its results in place and its workings, or raise Refused.

    It may repeat the result of an `earlier` calculation if it cites that one's quotes.
    """
    quotes = [quote for one in statements for quote in one.said]
    used: list[Working] = []
    misstated: list[tuple[str, str]] = []

    def fill(place: re.Match[str]) -> str:
        number = int(place["number"])
        if not 0 < number <= len(draft.calculations):
            raise Refused(f"it gives no calculation for {{{number}}}")
        wanted = draft.calculations[number - 1]
        working = derive(wanted.operation, [(_quote_with(f, quotes), f) for f in wanted.figures])
        used.append(working)
        written = working.result
        written = written.translate(_SWAPPED) if language in _DECIMAL_COMMA else written
        written = written.removeprefix("about ") if place["hedge"] or language != "en" else written
        before, after = draft.text[: place.start()], draft.text[place.end() :]
        if _SIGN_BEFORE.search(before) or _SIGN_AFTER.match(after):
            written = re.sub(r"^(about )?-", r"\1", written)
        if wanted.stated and _is_misstated(wanted.stated, working, quotes):
            misstated.append((wanted.stated, written))
        sign = "" if working.result.endswith("%") else place["sign"]
        return f"{place['hedge'] or ''}{written}{sign or ''}"

    text = _PLACE.sub(fill, draft.text)
    ids, texts = {quote.id for quote in quotes}, [quote.text for quote in quotes]
    for working in earlier:
        known = [*texts, *(one.result for one in used)]
        is_cited = working.operation != "date" and all(q in ids for q, _ in working.inputs)
        missing = missing_figures(text, known) if is_cited else []
        if missing and missing_figures(text, [*known, working.result]) != missing:
            used.append(working)
    dates = {one.result: one for one in date_workings(quotes) if _gives_date(text, one, texts)}
    used += dates.values()
    workings = tuple(dict.fromkeys(used))
    return replace(draft, text=text, workings=workings, misstated=tuple(misstated))


def _quote_with(figure: str, quotes: Sequence[Quote]) -> Quote:
    """Return the first quote that has a figure, or raise Refused."""
    if found := next((one for one in quotes if find_operand(figure, one.text)), None):
        return found
    raise Refused(f"the quotes lack the figure “{figure}”, or give it only in a range")


def _is_misstated(stated: str, working: Working, quotes: Sequence[Quote]) -> bool:
    holders = (one for one in quotes if stated in one.text and find_operand(stated, one.text))
    return any(is_off(operand_in(one, stated), working.result) for one in holders)


def _gives_date(text: str, working: Working, quotes: Sequence[str]) -> bool:
    """Say whether a text has a relative date's value, or its month, and no quote has that."""
    quoted = {date.iso for quote in quotes for date in read_dates(quote)}
    meant = read_dates(working.result)[0].iso or ""
    return any(
        date.iso in (meant, meant[:7]) and date.iso not in quoted for date in read_dates(text)
    )
