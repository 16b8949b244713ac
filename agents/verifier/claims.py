"""The one check of a claim against its quotes, for users' drafts and for our own reports."""

from collections.abc import Sequence
from dataclasses import replace

from ...ontology.plurals import counted
from ...ontology.records import DraftClaim, Query
from ...store.derivations.workings import date_workings
from ...store.figures.figure_check import missing_figures
from ...store.figures.figures import read_figures
from ...store.tables.rounding import with_rounded_figures
from ...store.views.statements import statements_of
from ..context import Context
from ..engines.protocols import Engine
from ..engines.records import Checked, Claim
from ..guards.attribution import lost_speaker
from ..guards.cells import cell_of, compare_with_cells, misread_cell
from ..guards.faults import label_fault
from ..inquiry import known_texts
from ..text.agreement import agree
from ..text.cues import cue
from ..text.quantities import read_value


async def check_claims(
    engine: Engine, claims: Sequence[Claim], *, for_writer: bool = False
) -> list[Checked]:
    """Have the engine check the meaning. Code then checks figures, and reads cells itself.

    A note that goes beyond the quotes is dropped, unless it is only `for_writer` to read.
    """
    verdicts = await engine.check(claims) if claims else []
    return [
        _with_exact_checks(claim, checked, for_writer)
        for claim, checked in zip(claims, verdicts, strict=True)
    ]


async def check_draft(context: Context, request: str) -> None:
    """Give each claim of a draft its verdict, from the statements that stand now."""
    graph = context.graph
    rows = graph.select("claims-to-check", request=[request])
    drafted = [graph.require(row["claim"], DraftClaim) for row in rows]
    queries = [graph.require(row["query"], Query) for row in rows]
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
    verdicts = [_with_speaker_check(*pair) for pair in zip(claims, verdicts, strict=True)]
    with graph.transaction():
        for stored, claim, checked in zip(drafted, claims, verdicts, strict=True):
            quotes = {one.id: [quote.id for quote in one.quotes] for one in claim.statements}
            graph.update_node(stored.id, verdict=checked.verdict, note=checked.note or None)
            graph.replace_edges(
                stored.id, "supported_by", [q for s in checked.supporting for q in quotes[s]]
            )
            graph.replace_edges(
                stored.id, "contradicted_by", [q for s in checked.contradicting for q in quotes[s]]
            )


def _with_speaker_check(claim: Claim, checked: Checked) -> Checked:
    """Whatever the engine says, testimony or an allegation alone supports no plain fact."""
    cited = [s for s in claim.statements if s.id in checked.supporting] or claim.statements
    contested = all(cue("testified", "alleged").search(statement.quoted) for statement in cited)
    why = contested and lost_speaker(claim.text, cited)
    if checked.verdict == "supported" and why:
        return replace(checked, verdict="partly", note=f"The words match, but {why}.")
    return checked


def _converts(written: str, quotes: Sequence[str]) -> bool:
    """Whether a quote gives a measure in another unit, as "5 km" gives "5,000 metres"."""
    quoted = [(f, quote[f.lead : f.end]) for quote in quotes for f in read_figures(quote)]
    return any(
        other.factor != own.factor
        and not other.bound
        and agree(read_value(written), read_value(words))
        for own in read_figures(written)
        for other, words in quoted
    )


def _with_exact_checks(claim: Claim, checked: Checked, keep_note: bool) -> Checked:
    known = [*known_texts(claim.statements), *(one.result for one in claim.workings)]
    known += [one.result for s in claim.statements for one in date_workings(s.quotes)]
    if not keep_note and label_fault(checked.note, [claim.text, *known]):
        checked = replace(checked, note="")
    same, different = (
        ([], []) if claim.workings else compare_with_cells(claim.text, claim.statements)
    )
    if same and checked.verdict != "supported":
        return Checked("supported", tuple(same))
    prose = [one.quoted for one in claim.statements if not cell_of(one)]
    if different and not same and missing_figures(claim.text, prose):
        return Checked("contradicted", contradicting=tuple(different[:1]))
    cited = [one for one in claim.statements if one.id in checked.supporting] or claim.statements
    misread = misread_cell(claim.text, cited) or misread_cell(claim.text, claim.statements)
    if misread and checked.verdict in ("supported", "partly"):
        return replace(checked, verdict="partly", note=f"No cell says this: {misread}.")
    known += with_rounded_figures(claim.text, map(cell_of, claim.statements))
    missing = [f for f in missing_figures(claim.text, known) if not _converts(f, known)]
    if checked.verdict == "supported" and missing:
        return replace(checked, verdict="partly", note=f"The quotes lack “{missing[0]}”.")
    return checked
