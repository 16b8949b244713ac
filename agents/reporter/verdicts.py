"""The section that gives each claim of a draft its verdict and its quotes."""

from collections import Counter
from collections.abc import Iterable

from ...ontology.records import DraftClaim, UserRequest
from ...store import GraphManager, Line
from ...store.views.records import StatementView
from ...store.views.statements import ranked
from .wording import wording


def verdict_lines(
    graph: GraphManager, request: UserRequest, statements: Iterable[StatementView]
) -> list[Line]:
    """Return the tally, then each claim in the draft's order."""
    say = wording(request)
    claims = sorted(graph.linking(DraftClaim, "request", request.id), key=lambda one: one.start)
    quotes = {q.id: (q.text, one.id) for one in reversed(ranked(statements)) for q in one.quotes}
    tally = Counter(claim.verdict or "unchecked" for claim in claims)
    order = ("contradicted", "unsupported", "partly", "supported", "unchecked")
    counts = (say("tally", verdict=say(one), count=tally[one]) for one in order if tally[one])
    lines = [Line(text, kind="process") for text in counts]
    for number, claim in enumerate(claims, 1):
        block = lines[-1].block + 1
        heading = f"{number}. {say(claim.verdict or 'unchecked')}"
        lines.append(Line(heading, kind="process", style="heading", block=block))
        for text in filter(None, (say("draft_says", claim=claim.text), claim.note)):
            lines.append(Line(text, kind="process", block=block + 1))
        for evidence in (claim.contradicted_by, claim.supported_by):
            for text, statement in (quotes[one] for one in reversed(quotes) if one in evidence):
                lines.append(Line(text, (statement,), style="quote", block=lines[-1].block + 1))
    return lines
