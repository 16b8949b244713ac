"""The section that gives each claim of a draft its verdict and its quotes."""

from collections import Counter
from collections.abc import Iterable

from ...ontology.records import DraftClaim, Edit, UserRequest
from ...ontology.text import one_line
from ...store import GraphManager, Line
from ...store.views.claims import draft_claims, overrides
from ...store.views.records import StatementView
from ...store.views.report import is_stale
from ...store.views.statements import ranked, unusable
from ..inquiry import read_inquiry, statements_in
from .wording import wording


def verdict_lines(
    graph: GraphManager, request: UserRequest, statements: Iterable[StatementView]
) -> list[Line]:
    """Return the tally, then each claim in the draft's order."""
    say = wording(request)
    claims = [one for one in draft_claims(graph) if one.request == request.id]
    overridden = overrides(graph)
    quotes = {q.id: (q, one.id) for one in reversed(ranked(statements)) for q in one.said}
    tally = Counter(claim.verdict or "unchecked" for claim in claims)
    order = ("contradicted", "unsupported", "partly", "supported", "unchecked")
    counts = (say("tally", verdict=say(one), count=tally[one]) for one in order if tally[one])
    lines = [Line(text, kind="process") for text in counts]
    for number, claim in enumerate(claims, 1):
        block = lines[-1].block + 1
        heading = f"{number}. {say(claim.verdict or 'unchecked')}"
        lines.append(Line(heading, kind="process", style="heading", block=block))
        notes = [claim.note]
        if claim.id in overridden:
            found = say(graph.require(claim.id, DraftClaim).verdict or "unchecked")
            notes = [say("overridden", verdict=found), claim.note and say("note", note=claim.note)]
        for text in filter(None, (say("draft_says", claim=claim.text), *notes)):
            lines.append(Line(text, kind="process", block=block + 1))
        for evidence in (claim.contradicted_by, claim.supported_by):
            for quote, statement in (quotes[one] for one in reversed(quotes) if one in evidence):
                lines.append(
                    Line(quote.text, (statement,), style=quote.style, block=lines[-1].block + 1)
                )
    return lines


def renew_verdicts(graph: GraphManager) -> None:
    """Rewrite the section if a person's verdict, or the undo of one, has changed it."""
    section = next((one for one in graph.sections() if one.role == "claims"), None)
    if not (section and section.request and graph.search_nodes(Edit, kind="verdict")):
        return
    if is_stale(section, unusable(graph)):  # The claims have to be checked again first.
        return
    request = graph.require(section.request, UserRequest)
    lines = verdict_lines(graph, request, statements_in(read_inquiry(graph, request.id)).values())
    if [one_line(line.text) for line in lines] != [one.text for one in graph.sentences(section)]:
        graph.create_report_section(
            section.title,
            section.position,
            lines,
            role="claims",
            request=request.id,
            omits=section.omits,
            written_under=section.written_under,
        )
