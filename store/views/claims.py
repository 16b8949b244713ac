"""The claims of a checked draft, with the verdicts that a person has overridden."""

from dataclasses import replace

from ...ontology.records import DraftClaim, Edit
from ..graph import Graph


def overrides(graph: Graph) -> dict[str, Edit]:
    """Return a person's verdicts in force, by the id of their claim."""
    latest = {edit.about or "": edit for edit in graph.edits() if edit.kind == "verdict"}
    return {claim: edit for claim, edit in latest.items() if edit.verdict}


def draft_claims(graph: Graph) -> list[DraftClaim]:
    """Return the claims in the draft's order. A person's verdict and note replace the agent's."""
    own = overrides(graph)
    return [
        replace(claim, verdict=edit.verdict, note=edit.note)
        if (edit := own.get(claim.id))
        else claim
        for claim in sorted(graph.search_nodes(DraftClaim), key=lambda one: one.start)
    ]
