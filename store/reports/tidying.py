"""What a report leaves out of the stored sentences before it is shown."""

from dataclasses import replace

from ..views.report import Report, SectionView, SentenceView
from .file_names import without_paths


def tidied(report: Report) -> Report:
    """Return the report without paths, and with each cell of a source's table cited once."""
    sections = tuple(map(_section, report.sections))
    sentences = (one for section in sections for one in section.sentences)
    cited = {citation.quote.id for one in sentences for citation in one.citations}
    references = tuple(
        replace(one, quotes=tuple(q for q in one.quotes if q.id in cited) or one.quotes)
        for one in report.references
    )
    return replace(report, sections=sections, references=references)


def _section(section: SectionView) -> SectionView:
    sentences = map(_without_headers, section.sentences)
    if section.role == "gaps":  # It repeats the errors of a run.
        sentences = (replace(one, text=without_paths(one.text)) for one in sentences)
    return replace(section, sentences=tuple(sentences))


def _without_headers(sentence: SentenceView) -> SentenceView:
    """Drop the quotes of a cell's headers and unit, which `Quote.cell` already words."""
    cells = (one for one in sentence.statements if any(quote.cell for quote in one.quotes))
    headers = {quote.id for one in cells for quote in one.quotes if not quote.cell}
    if not headers:
        return sentence
    citations = tuple(one for one in sentence.citations if one.quote.id not in headers)
    return replace(sentence, citations=citations)
