"""The report with its title, references and citation labels, for the app and every format."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from ...ontology.errors import GraphResearcherError
from ...ontology.terms import short_id
from ...ontology.text import one_line
from ..manager import GraphManager
from ..views.records import Quote
from ..views.report import Citation, Report, SectionView, report_view
from .excerpts import Excerpt, excerpts_of, speakers_of
from .links import passage_link
from .references import Entry, read_entries
from .tidying import tidied
from .wording import SIGNS, Wording, marks


@dataclass(frozen=True, kw_only=True)
class Handout:
    """A report with its fixed words, its references and the labels of its citations.

    `question` is set if the title is not the question. `excerpts` and `speakers` are by quote id.
    """

    title: str
    question: str | None
    language: str
    wording: Wording
    dateline: str
    sections: tuple[SectionView, ...]
    legend: tuple[str, ...]
    entries: tuple[Entry, ...]
    excerpts: Mapping[str, Excerpt]
    speakers: Mapping[str, str]

    @property
    def language_code(self) -> str:
        """The language without its region, or `en` if it is no ISO code."""
        code = re.match("[a-z]{2,3}(?![a-z])", self.language.lower())
        return code[0] if code else "en"

    def anchor(self, section: SectionView) -> str:
        """Return the name by which links lead to a section."""
        return f"section-{[one.id for one in self.sections].index(section.id) + 1}"

    def entry_of(self, quote: Quote) -> Entry:
        """Return the reference of a cited quote."""
        return next(one for one in self.entries if one.source == quote.source)

    def link_to(self, quote: Quote) -> str | None:
        """Return the link to a cited quote on the web, if its source is there."""
        return passage_link(replace(quote, url=self.entry_of(quote).link or ""))

    def labelled(self, citations: Iterable[Citation]) -> dict[str, list[Citation]]:
        """Return the labels to print, such as `2` or `3b`, each with its citations."""
        found: dict[str, list[Citation]] = {}
        for one in sorted(citations, key=lambda citation: citation.number):
            excerpt = self.excerpts.get(one.quote.id)
            found.setdefault(excerpt.label if excerpt else str(one.number), []).append(one)
        return found


def read_handout(graph: GraphManager, *, numbered: bool = True) -> Handout:
    """Read the report, or say that there is none yet.

    Unless it is `numbered`, no text refers to a source by its number.
    """
    report = tidied(report_view(graph))
    if not report.sections:
        raise GraphResearcherError(
            f"Research {short_id(graph.id)} has no report yet. If it is not running, "
            f"finish it with `graphresearcher resume --id {short_id(graph.id)}`."
        )
    wording, speakers = Wording(report.language), speakers_of(report)
    excerpts = excerpts_of(report, speakers, wording, numbered=numbered)
    used = marks(one for section in report.sections for one in section.sentences)
    title, is_check = (
        one_line(report.title or report.question),
        any(one.draft for one in graph.requests()[:1]),
    )
    return Handout(
        title=wording("fact_check", text=title) if is_check else title,
        question=wording("question", text=one_line(report.question)) if report.title else None,
        language=one_line(report.language),
        wording=wording,
        dateline=_dateline(graph, report, wording),
        sections=report.sections,
        legend=tuple(f"{SIGNS[mark]} {wording(mark)}" for mark in used),
        entries=read_entries(graph, report, excerpts, wording, numbered=numbered),
        excerpts=excerpts,
        speakers=speakers,
    )


def _dateline(graph: GraphManager, report: Report, wording: Wording) -> str:
    times = [time for run in graph.runs() for time in (run.started, run.ended) if time]
    sources = len(report.references)
    cited = wording({0: "no_sources", 1: "one_source"}.get(sources, "sources"), count=sources)
    if not times:  # The prototype kept no times, and the day of its import would mislead.
        return cited
    return f"{wording('researched', date=max(times).date().isoformat())} · {cited}"
