"""The one check of a claim against its quotes, for users' drafts and for our own reports."""

from collections.abc import Sequence
from dataclasses import replace

from ...ontology.plurals import counted
from ...ontology.records import DraftClaim, Query
from ...ontology.vouching import missing_figures
from ...store.views.statements import statements_of
from ..checks.guards import label_fault
from ..context import Context
from ..engines.base import Appraisal, Checked, Claim, Engine
from ..inquiry import vouchers
from ..orchestrator.sufficiency import score

_COVERAGE = {"supported": 1.0, "contradicted": 1.0, "partly": 0.5, "unsupported": 0.0}


async def check_claims(engine: Engine, claims: Sequence[Claim]) -> list[Checked]:
    """Have the engine check the meaning. No claim is supported whose figures its quotes lack."""
    verdicts = await engine.check(claims) if claims else []
    return [_held(claim, checked) for claim, checked in zip(claims, verdicts, strict=True)]


async def check_draft(context: Context, request: str) -> None:
    """Give each claim of a draft its verdict, from the statements that stand now."""
    graph = context.graph
    drafted = sorted(graph.linking(DraftClaim, "request", request), key=lambda one: one.start)
    queries = [graph.linking(Query, "aims_at", claim.id)[0] for claim in drafted]
    claims = [
        Claim(
            claim.text,
            tuple(
                s for q in (query.id, *query.parent_of) for s in statements_of(graph, q) if s.usable
            ),
        )
        for claim, query in zip(drafted, queries, strict=True)
    ]
    context.say("Verifier", f"Checking {counted(len(claims), 'claim')}")
    verdicts = await check_claims(context.engine, claims)
    with graph.transaction():
        for stored, query, claim, checked in zip(drafted, queries, claims, verdicts, strict=True):
            quotes = {one.id: [quote.id for quote in one.quotes] for one in claim.statements}
            graph.update_node(stored.id, verdict=checked.verdict, note=checked.note or None)
            graph.replace_edges(
                stored.id, "supported_by", [q for s in checked.supporting for q in quotes[s]]
            )
            graph.replace_edges(
                stored.id, "contradicted_by", [q for s in checked.contradicting for q in quotes[s]]
            )
            if query.status != "skipped":
                covered = score(
                    graph, query.id, Appraisal(query=query.id, coverage=_COVERAGE[checked.verdict])
                )
                graph.mark_query_status(query.id, "sufficient" if covered else "blocked")


def _held(claim: Claim, checked: Checked) -> Checked:
    vouching = vouchers(claim.statements)
    if label_fault(checked.note, [claim.text, *vouching]):
        checked = replace(checked, note="")
    if checked.verdict == "supported" and (missing := missing_figures(claim.text, vouching)):
        return replace(checked, verdict="partly", note=f"The quotes lack “{missing[0]}”.")
    return checked
