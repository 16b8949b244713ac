"""The quotes for the appendix: those that a sentence cites without showing them."""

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
    report: Report, speakers: Mapping[str, str], wording: Wording, *, numbered: bool
) -> dict[str, Excerpt]:
    """Return the excerpts by their quotes' ids. A `numbered` report prints no quote twice.

    A source lists all of its quotes or none, so its labels all have a letter or none has.
    """
    shown, needed = _places(report)
    printed = {
        _words(quote): shown[quote.id]
        for reference in report.references
        for quote in reference.quotes
        if quote.id in shown
    }
    listed: dict[str, str] = {}

    def excerpt(quote: Quote, label: str) -> Excerpt:
        words = _words(quote)
        if section := shown.get(quote.id):
            text = wording("shown_in", section=section.title)
        elif section := printed.get(words):
            text = wording("same_as_above", section=section.title)
        else:
            first = listed.setdefault(words, label)
            fresh = first == label or not numbered
            text = wording.quotation(words, quote) if fresh else wording("same_as", label=first)
            credit = wording.listed(
                wording.citing(quote, speakers.get(quote.id)), wording.locator(quote)
            )
            # A cell's own headers often leave it to the caption what is measured.
            under = (one for one in quote.under if quote.cell and one != quote.title)
            text = " › ".join((*under, text)) if fresh else text
            text += f" — {credit}" if credit else ""
        return Excerpt(label=label, text=text, quote=quote, shown_in=section)

    return {
        quote.id: excerpt(quote, f"{reference.number}{letter if len(reference.quotes) > 1 else ''}")
        for reference in report.references
        if any(quote.id in needed for quote in reference.quotes)
        for quote, letter in zip(reference.quotes, _letters(), strict=False)
    }


def _places(report: Report) -> tuple[dict[str, SectionView], set[str]]:
    """Return where the body shows each quote in full, and the quotes that a reader must look up.

    A reader must look up a quote that the body never shows, or that a finding paraphrases.
    """
    shown: dict[str, SectionView] = {}
    reworded: set[str] = set()
    for section in report.sections:
        for _, group in groupby(section.sentences, lambda one: one.block):
            cited = [(one, citation.quote) for one in group for citation in one.citations]
            beside = {
                quote.id
                for one, quote in cited
                if one.style == "quote" and _words(quote) in one.text
            }
            shown = dict.fromkeys(beside, section) | shown
            reworded |= {quote.id for one, quote in cited if one.kind == "finding"} - beside
    every = {quote.id for reference in report.references for quote in reference.quotes}
    return shown, reworded | every.difference(shown)


def _words(quote: Quote) -> str:
    return one_line(quote.cell or quote.text)


def _letters() -> Iterator[str]:
    return ("".join(one) for size in count(1) for one in product(ascii_lowercase, repeat=size))
