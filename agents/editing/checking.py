"""Checks a person's sentences against what they cite. The result is a flag, never a change."""

from ...ontology.plurals import counted
from ...ontology.records import Check, Evidence, Sentence, Statement
from ...store import GraphManager
from ...store.views.checks import check_id
from ...store.views.records import StatementView
from ...store.views.statements import quote, statement_views
from ..context import Context
from ..engines.records import Claim
from ..guards.faults import fault
from ..verifier.claims import check_claims
from ..verifier.methods import check_method


async def check_edits(context: Context) -> None:
    """Check each of the person's sentences that waits for it."""
    graph = context.graph
    sentences = [
        graph.require(r["sentence"], Sentence) for r in graph.select("unchecked-sentences")
    ]
    if not sentences:
        return
    context.say("Verifier", f"Checking {counted(len(sentences), 'sentence')} of yours")
    checks: list[Check] = []
    claims: dict[str, Claim] = {}
    for one in sentences:
        cited, inference = _cited(graph, one), one.kind == "inference"
        node = check_id(graph, one.id)
        if check_method(context, one.text, cited) == "verbatim":
            checks.append(Check(id=node, about=one.id, checked_by="verbatim"))
        elif why := fault(one.text, cited, inference=inference):
            checks.append(
                Check(id=node, about=one.id, checked_by="exact", fault="mismatch", note=why)
            )
        else:
            claims[one.id] = Claim(one.text, cited, inference=inference)
    verdicts = await check_claims(context.engine, list(claims.values()))
    for (sentence, claim), checked in zip(claims.items(), verdicts, strict=True):
        passed = checked.verdict == "supported"
        checks.append(
            Check(
                id=check_id(graph, sentence),
                about=sentence,
                checked_by=check_method(
                    context, claim.text, claim.statements, offline=checked.offline
                )
                or "exact",
                fault=None if passed else "unconfirmed",
                note=None if passed else checked.note or "its quotes were not found to support it",
            )
        )
    with graph.transaction():
        for check in checks:
            graph.upsert_node(check)


def _cited(graph: GraphManager, sentence: Sentence) -> tuple[StatementView, ...]:
    """Return the statements that a sentence cites. A quote without one stands as its own."""
    views = statement_views(graph, (one for one in sentence.uses if graph.get_node(one, Statement)))
    implied = {found.id for view in views for found in view.quotes}
    bare = [
        quote(graph, u) for u in sentence.uses if u not in implied and graph.get_node(u, Evidence)
    ]
    return (*views, *(StatementView(id=one.id, text=one.text, quotes=(one,)) for one in bare))
