"""The quotes that the references list, so that a sentence in other words leads to its own."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count, groupby, product
from string import ascii_lowercase

from ...ontology.text import one_line
from ..views.records import Quote
from ..views.report import Report, SectionView
from .wording import Wording


@dataclass(frozen=True, kw_only=True)
class Excerpt:
    """A quote that a sentence rests on without showing it.

    Attributes:
        label: Its source's number, with a letter if the report cites several quotes from there.
        text: The quote with its speaker and page, or a pointer to the section that shows it.
    """

    label: str
    text: str
    quote: Quote
    shown_in: SectionView | None


def speakers_of(report: Report) -> dict[str, str]:
    """Return the speakers of the cited quotes that have one, by the quotes' ids."""
    sentences = (one for section in report.sections for one in section.sentences)
    statements = (one for sentence in sentences for one in sentence.statements)
    return {quote.id: one.speaker for one in statements if one.speaker for quote in one.quotes}


def excerpts_of(
    report: Report, speakers: Mapping[str, str], wording: Wording
) -> dict[str, Excerpt]:
    """Return the excerpts by their quotes' ids. No quote is printed twice."""
    shown, unseen = _places(report)
    printed: dict[str, str] = {}

    def text(quote: Quote, label: str) -> str:
        if quote.id in shown:
            return wording("shown_in", section=shown[quote.id].title)
        words = one_line(quote.text)
        first = printed.setdefault(words, label)
        body = wording("quoted", text=words) if first == label else wording("same_as", label=first)
        credit = wording.listed(speakers.get(quote.id), wording.page(quote))
        return f"{body} — {credit}" if credit else body

    found: dict[str, Excerpt] = {}
    for reference in report.references:
        listed = (one for one in reference.quotes if one.id in unseen)
        for quote, letter in zip(listed, _letters(), strict=False):
            label = f"{reference.number}{letter if len(reference.quotes) > 1 else ''}"
            found[quote.id] = Excerpt(
                label=label, text=text(quote, label), quote=quote, shown_in=shown.get(quote.id)
            )
    return found


def _places(report: Report) -> tuple[dict[str, SectionView], set[str]]:
    """Return where the body shows each quote in full, and the quotes cited away from there."""
    shown: dict[str, SectionView] = {}
    unseen: set[str] = set()
    reworded = False
    for section in report.sections:
        for _, group in groupby(section.sentences, lambda one: one.block):
            cited = [(one, citation.quote) for one in group for citation in one.citations]
            beside = {
                quote.id
                for one, quote in cited
                if one.style == "quote" and one_line(quote.text) in one.text
            }
            away = [(one, quote) for one, quote in cited if quote.id not in beside]
            shown = dict.fromkeys(beside, section) | shown
            unseen |= {quote.id for _, quote in away}
            reworded |= any(one.kind == "finding" for one, _ in away)
    # A report that is made of its quotes would list nothing but pointers to itself.
    return shown, unseen if reworded or not unseen.issubset(shown) else set()


def _letters() -> Iterator[str]:
    return ("".join(one) for size in count(1) for one in product(ascii_lowercase, repeat=size))
