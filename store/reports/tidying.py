"""What a report changes in the stored sentences before it is shown."""

from dataclasses import replace

from ..views.report import Report, SectionView, SentenceView
from .file_names import without_paths
from .wording import Wording


def tidied(report: Report) -> Report:
    """Return the report without paths, and with each cell of a source's table cited once."""
    sections = tuple(map(_section, _with_edits_disclosed(report)))
    sentences = (one for section in sections for one in section.sentences)
    cited = {citation.quote.id for one in sentences for citation in one.citations}
    references = tuple(
        replace(one, quotes=tuple(q for q in one.quotes if q.id in cited) or one.quotes)
        for one in report.references
    )
    return replace(report, sections=sections, references=references)


def _with_edits_disclosed(report: Report) -> tuple[SectionView, ...]:
    """Stop saying that a report is made of quotes once a person or a model has written in it."""
    sentences = (one for section in report.sections for one in section.sentences)
    if not any(one.author == "person" or one.checked_by == "model" for one in sentences):
        return report.sections
    say = Wording(report.language)
    opening = say("extractive").partition(":")[0]  # Format 1 has other words after the colon.

    def disclosed(one: SentenceView) -> SentenceView:
        is_claim = one.author == "agent" and not one.citations and one.text.startswith(opening)
        return replace(one, text=say("edited")) if is_claim else one

    return tuple(replace(s, sentences=tuple(map(disclosed, s.sentences))) for s in report.sections)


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
