"""How sources are drawn: in the list, in detail, and by what depends on them."""

from collections.abc import Iterator

from textual.content import Content

from ...ontology.plurals import counted
from ...ontology.records import Source
from ...store.reports.links import address
from ...store.views.sources import Dependent, SourceView
from .badges import Badge
from .card import GAP, Entry, paragraph, table
from .rows import Rows
from .text import (
    ACCENT,
    BAD,
    BLANK,
    MUTED,
    PRIMARY,
    WARN,
    clip,
    hint,
    join,
    left_right,
    meter,
    site,
    text,
)

DISTRUSTED = Badge("✗", "distrusted", BAD)


def _name(source: Source) -> str:
    return join(source.publisher or site(source.url), source.title).plain


class SourceRows(Rows[SourceView]):
    """The sources, the cited ones first."""

    def key_of(self, item: SourceView) -> str:
        """Return the source's id."""
        return item.source.id

    def text_of(self, item: SourceView) -> str:
        """Return the title, the publisher, the date and the address."""
        source = item.source
        return join(source.title, source.publisher, source.published, source.url, by=", ").plain

    def address(self) -> str | None:
        """Return the source's URL."""
        return self.current and self.current.source.url

    def draw(self, item: SourceView, width: int) -> list[Content]:
        """Draw the title and the quality above the rest."""
        source = item.source
        number = text(f"[{item.number}]" if item.number else "", ACCENT)
        lead = (DISTRUSTED.glyph if item.distrust else number).truncate(5, pad=True)
        title = text(source.title or address(source.url), f"strike {MUTED}" * bool(item.distrust))
        details = join(
            DISTRUSTED.word if item.distrust else None,
            text("retracted", BAD) if source.retracted else None,
            text("cited, not seen", WARN) if item.citing and not item.document else None,
            counted(len(item.dependents), "sentence") if item.dependents else None,
            text("a copy", WARN) if item.original else None,
            counted(len(item.copies), "copy", "copies") if item.copies else None,
            source.published or text("undated", WARN),
            source.publisher or site(source.url),
            style=MUTED,
        )
        quality = meter(item.assessment.quality) if item.assessment else BLANK
        return [left_right(lead + title, quality, width), clip("     " + details, width), BLANK]


def details(view: SourceView) -> Iterator[Entry]:
    """Yield all that is known of a source."""
    source, assessment, distrust = view.source, view.assessment, view.distrust
    alone = sum(one.alone for one in view.dependents)
    others = f"{alone} with no other support" if alone else "with other support too"
    cited = f"{counted(len(view.dependents), 'sentence')}, {others}."
    document = view.document
    stored = counted(len(document.text), "character") if document else "no text"
    snippet = text("only a search snippet", WARN) if document and document.snippet else None
    proposal = None if distrust else view.proposal
    retrieved = assessment and assessment.retrieved
    yield paragraph(text(source.title or "Untitled", "bold"))
    yield paragraph(text(address(source.url), MUTED))
    yield GAP
    yield table(
        ("Your ruling", distrust and join(DISTRUSTED.both, distrust.note)),
        ("Proposal", proposal and join(hint("Distrust it with `d`."), proposal.note, by=" ")),
        ("Authors", source.authors),
        ("Paper", join(*_paper(view), by=", ").plain or None),
        ("Publisher", source.publisher),
        ("Published", source.published or text("undated", WARN)),
        ("DOI", source.doi),
        ("Cited as", source.public_url),
        ("Corrected", "by you" if source.corrected else None),
        ("Quality", assessment and join(meter(assessment.quality), *assessment.reasons, by="\n")),
        ("Copy of", view.original and _name(view.original)),
        ("Copied by", "\n".join(map(_name, view.copies))),
        ("Linked from", "\n".join(map(_name, view.citing))),
        ("Stored", join(stored, snippet, retrieved and f"retrieved {retrieved:%Y-%m-%d}", by=", ")),
        ("Statements", f"{view.statements:,}"),
        ("Cited by", hint(f"{cited} `i` shows them.") if view.dependents else "no sentence"),
    )


def _paper(view: SourceView) -> list[str | None]:
    source, document = view.source, view.document
    return [
        "RETRACTED" if source.retracted else None,
        source.venue,
        "a preprint" if source.preprint else None,
        "only the abstract was read" if document and document.abstract_only else None,
    ]


def impact(view: SourceView) -> Iterator[Entry]:
    """Yield the sentences that cite a source: first those that nothing else supports."""
    if not view.dependents:
        yield paragraph("No sentence of the report cites this source, so none would lose support.")
    for alone, title, badge in (
        (True, "Would lose their support", text("✗ ", BAD)),
        (False, "Another source says the same", text("• ", MUTED)),
    ):
        group: list[Dependent] = [one for one in view.dependents if one.alone == alone]
        if group:
            yield from (paragraph(text(f"{title} ({len(group)})", f"bold {PRIMARY}")), GAP)
        for one in group:
            words = text(one.sentence.text) + text(f"\nin “{one.section}”", MUTED)
            yield from (paragraph(words, badge), GAP)
