"""The fixed words around a report's sentences, in its language."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from ..phrases import Phrasebook
from ..views.records import Quote
from ..views.report import SentenceView
from .file_names import file_names
from .layout import Quotation
from .links import address

Mark = Literal["single_source", "contested", "inference", "own", "flagged"]
SIGNS: dict[Mark, str] = {
    "single_source": "†",
    "contested": "‡",
    "inference": "◊",
    "own": "§",
    "flagged": "!",
}


def marks(sentences: Iterable[SentenceView]) -> tuple[Mark, ...]:
    """Return the marks that apply to any of the sentences."""
    sentences = list(sentences)
    return tuple(mark for mark in SIGNS if any(_applies(mark, one) for one in sentences))


def _applies(mark: Mark, sentence: SentenceView) -> bool:
    return sentence.kind == "inference" if mark == "inference" else getattr(sentence, mark)


class Wording(Phrasebook):
    """A report's phrases. `wording("space")` is what stands between two sentences."""

    def __init__(self, language: str | None) -> None:
        super().__init__(Path(__file__).with_name("phrases.toml"), language)

    def listed(self, *parts: str | None) -> str:
        """Join the parts that are known, each once."""
        return self("comma").join(dict.fromkeys(filter(None, parts)))

    def page(self, quote: Quote) -> str | None:
        """Return a quote's page, if its document has pages."""
        return self("page", page=quote.page) if quote.page else None

    def locator(self, quote: Quote) -> str:
        """Return where a quote is in its source, and whether it was read from a scan or a table."""
        table = self("from_table") if quote.cell and not quote.place else None
        return self.listed(self.page(quote), quote.place, table, "OCR" if quote.ocr else None)

    def quotation(self, text: str, quote: Quote | None) -> str:
        """Put a quote's words in quotation marks. A cell is worded by code, so it gets none."""
        return text if quote and quote.cell else self("quoted", text=text)

    def authors(self, names: Sequence[str]) -> str:
        """Return up to three authors, or the first of more."""
        return self("and_others", name=names[0]) if len(names) > 3 else self.listed(*names)

    def citing(self, quote: Quote, speaker: str | None) -> str | None:
        """Return "citing" and the speaker, unless the speaker is the source's own publisher.

        The quote is never credited to the speaker: the source may paraphrase or misquote them.
        """
        own = speaker is None or speaker.casefold() == (quote.publisher or "").casefold()
        return None if own else self("citing", speaker=speaker)

    def credit(self, quote: Quote, speaker: str | None = None) -> str:
        """Return the publisher or else the title, the date, the page and who is cited."""
        return self.listed(
            quote.publisher
            or quote.title
            or file_names([quote.url]).get(quote.url, address(quote.url)),
            quote.published,
            self.locator(quote),
            self.citing(quote, speaker),
            self("snippet") if quote.snippet else None,
        )

    def attribution(self, quotation: Quotation) -> str:
        """Return the line under a quotation."""
        cited = quotation.citations
        return self.credit(cited[0].quote, quotation.speaker) if cited else self("unverified")
