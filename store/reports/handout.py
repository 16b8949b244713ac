"""All that a report to hand over says, settled once for every format."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ...ontology.errors import GraphResearcherError
from ...ontology.terms import short_id
from ...ontology.text import one_line
from ..manager import GraphManager
from ..views.report import Citation, Reference, Report, SectionView, report_view
from .excerpts import Excerpt, excerpts_of, speakers_of
from .links import address, source_link
from .wording import SIGNS, Wording, marks

_LONG_TITLE = 160


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A reference. `details` names its publisher, its date and what it is a copy of."""

    number: int
    title: str
    details: str
    address: str
    link: str | None
    excerpts: tuple[Excerpt, ...]


@dataclass(frozen=True, kw_only=True)
class Handout:
    """A report with its fixed words, its references and the labels of its citations.

    `excerpts` and `speakers` go by a quote's id.
    """

    title: str
    language: str
    wording: Wording
    dateline: str
    sections: tuple[SectionView, ...]
    legend: tuple[str, ...]
    entries: tuple[Entry, ...]
    excerpts: Mapping[str, Excerpt]
    speakers: Mapping[str, str]

    @property
    def long_title(self) -> bool:
        """Whether the question is a whole brief, which a title's type would spread over a page."""
        return len(self.title) > _LONG_TITLE

    def labelled(self, citations: Iterable[Citation]) -> dict[str, list[Citation]]:
        """Return the labels to print, such as `2` or `3b`, each with its citations."""
        found: dict[str, list[Citation]] = {}
        for one in sorted(citations, key=lambda citation: citation.number):
            excerpt = self.excerpts.get(one.quote.id)
            found.setdefault(excerpt.label if excerpt else str(one.number), []).append(one)
        return found


def read_handout(graph: GraphManager) -> Handout:
    """Read the report, or say that there is none yet."""
    report = report_view(graph)
    if not report.sections:
        raise GraphResearcherError(
            f"Research {short_id(graph.id)} has no report yet. If it is not running, "
            f"finish it with `graphresearcher resume --id {short_id(graph.id)}`."
        )
    wording, speakers = Wording(report.language), speakers_of(report)
    excerpts = excerpts_of(report, speakers, wording)
    used = marks(one for section in report.sections for one in section.sentences)
    title, is_check = one_line(report.question), any(one.draft for one in graph.requests()[:1])
    return Handout(
        title=wording("fact_check", text=title) if is_check else title,
        language=one_line(report.language),
        wording=wording,
        dateline=_dateline(graph, report, wording),
        sections=report.sections,
        legend=tuple(f"{SIGNS[mark]} {wording(mark)}" for mark in used),
        entries=tuple(_entry(one, report, excerpts, wording) for one in report.references),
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


def _entry(
    reference: Reference, report: Report, excerpts: Mapping[str, Excerpt], wording: Wording
) -> Entry:
    source = reference.quotes[0]
    snippet = any(one.snippet for one in reference.quotes)
    others = (one for one in report.references if one is not reference)
    original = next((one for one in others if one.quotes[0].source == source.origin), None)
    return Entry(
        number=reference.number,
        title=one_line(source.title or "") or wording("untitled"),
        details=wording.listed(
            source.publisher,
            source.published or wording("undated"),
            wording("snippet") if snippet else None,
            wording("copy_of", number=original.number) if original else None,
        ),
        address=address(source.url),
        link=source_link(source.url),
        excerpts=tuple(excerpts[one.id] for one in reference.quotes if one.id in excerpts),
    )
