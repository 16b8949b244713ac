"""The report's references."""

from collections.abc import Mapping
from dataclasses import dataclass

from ...ontology.records import Document, Source
from ...ontology.text import one_line
from ...ontology.values import PartialDate
from ..manager import GraphManager
from ..views.report import Reference, Report
from ..views.statements import source_of
from .bibliography.works import Work
from .excerpts import Excerpt
from .file_names import source_file_names
from .links import address, source_link
from .wording import Wording


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A reference.

    Attributes:
        source: The source's id.
        details: Its authors, publisher, date and cautions, as one line.
        address: Its URL, or its file's name.
    """

    number: int
    source: str
    title: str
    details: str
    address: str
    link: str | None
    retracted: bool
    work: Work
    excerpts: tuple[Excerpt, ...]


def read_entries(
    graph: GraphManager,
    report: Report,
    excerpts: Mapping[str, Excerpt],
    say: Wording,
    *,
    numbered: bool,
) -> tuple[Entry, ...]:
    """Return an entry for each cited source. If `numbered`, a copy names its original's number."""
    names = source_file_names(graph)
    numbers = {one.quotes[0].source: one.number for one in report.references if numbered}

    def entry(reference: Reference) -> Entry:
        quote = reference.quotes[0]
        work = _work(graph, reference, names.get(quote.source), say)
        original = numbers.get(quote.origin) if quote.copied else None
        return Entry(
            number=work.number,
            source=quote.source,
            title=work.title,
            details=say.listed(
                say.authors(work.authors),
                work.venue,
                work.publisher,
                work.published or say("undated"),
                work.doi and f"doi:{work.doi}",
                *work.notes,
                say("copy_of", number=original) if original else None,
            ),
            address=work.file_name
            or address(graph.require(quote.source, Source).public_url or quote.url),
            link=work.url,
            retracted=graph.require(quote.source, Source).retracted,
            work=work,
            excerpts=tuple(excerpts[one.id] for one in reference.quotes if one.id in excerpts),
        )

    return tuple(map(entry, report.references))


def _work(graph: GraphManager, reference: Reference, file_name: str | None, say: Wording) -> Work:
    quote = reference.quotes[0]
    _, assessment = source_of(graph, quote.document)
    source = graph.require(quote.source, Source)
    retrieved = assessment and assessment.retrieved
    url = source_link(source.public_url or source.url)
    cautions = {
        "retracted": source.retracted,
        "preprint": source.preprint,
        "abstract_only": graph.require(quote.document, Document).abstract_only,
        "snippet": any(one.snippet for one in reference.quotes),
    }
    return Work(
        number=reference.number,
        title=one_line(quote.title or "") or say("untitled"),
        authors=tuple(map(one_line, quote.authors)),
        publisher=one_line(quote.publisher or "") or None,
        venue=one_line(source.venue or "") or None,
        published=quote.published,
        accessed=PartialDate(retrieved.date().isoformat()) if url and retrieved else None,
        url=url,
        file_name=None if url else file_name,
        doi=one_line(quote.doi or "") or None,
        notes=tuple(say(name) for name, applies in cautions.items() if applies),
    )
