"""Whether the current report says no more than its quotes, and hides no disagreement."""

from collections.abc import Iterator

from ...ontology.records import DraftClaim
from ...ontology.text import one_line
from ..manager import GraphManager
from ..views.checks import unquoted_figures
from ..views.conflicts import conflict_views
from ..views.report import Report, SentenceView, report_view
from .derivations import derivation_failures
from .failure import Failure, excerpt


def report_failures(graph: GraphManager) -> Iterator[Failure]:
    """Check citations, figures, quotations, references and the disclosure of conflicts."""
    report = report_view(graph)
    for section in report.sections:
        # A flagged sentence tells its reader that it may not follow from its quotes.
        for sentence in (one for one in section.sentences if not one.flagged):
            yield from _sentence_failures(sentence)
    for claim in graph.search_nodes(DraftClaim):
        needed = claim.contradicted_by if claim.verdict == "contradicted" else claim.supported_by
        if claim.verdict in ("supported", "contradicted") and not needed:
            message = f"The claim {excerpt(claim.text)} is {claim.verdict}, but by no quote."
            yield Failure("citation", claim.id, message)
    for reference in report.references:
        for found in reference.quotes:
            if not found.url:
                message = f"The cited quote {excerpt(found.text)} has no source with an address."
                yield Failure("reference", found.id, message)
    yield from _undisclosed(graph, report)


def _sentence_failures(sentence: SentenceView) -> Iterator[Failure]:
    quotes = [citation.quote for citation in sentence.citations]
    shown = excerpt(sentence.text)
    if sentence.style == "quote":
        passages = [[found] for found in quotes] + [one.quotes for one in sentence.statements]
        texts = (one_line(" ".join(found.text for found in passage)) for passage in passages)
        if not any(one_line(sentence.text) in text for text in texts):
            yield Failure("quote", sentence.id, f"The report quotes {shown}, which no quote says.")
    if sentence.kind == "process":
        return
    if not quotes:
        yield Failure("citation", sentence.id, f"The {sentence.kind} {shown} cites no quote.")
        return
    yield from derivation_failures(sentence)
    if missing := unquoted_figures(sentence.text, quotes, sentence.workings):
        yield Failure("figure", sentence.id, f"No cited quote has {', '.join(missing)}: {shown}")


def _undisclosed(graph: GraphManager, report: Report) -> Iterator[Failure]:
    """Find the conflicts in which the report takes a side without saying so."""
    asserted = {
        statement.twin
        for section in report.sections
        for sentence in section.sentences
        for statement in sentence.statements
        if sentence.kind != "process"
    }
    disclosed = {c for section in graph.sections() for c in section.discloses}
    cited = {s.id for one in report.sections for line in one.sentences for s in line.statements}
    # A person can edit the disclosure, but the report must still cite each side that it cited.
    edited_out = {u for one in graph.sections() if one.discloses for u in one.uses} - cited
    for conflict in conflict_views(graph):
        affects_report = any(
            one.twin in asserted for side in conflict.sides for one in side.statements
        )
        hidden = conflict.id not in disclosed or any(
            any(one.usable and one.id in edited_out for one in side.statements)
            and cited.isdisjoint(one.id for one in side.statements)
            for side in conflict.sides
        )
        if affects_report and hidden and (conflict.open or conflict.decided):
            message = f"The report does not disclose the conflict {excerpt(conflict.point)}."
            yield Failure("conflict", conflict.id, message)
