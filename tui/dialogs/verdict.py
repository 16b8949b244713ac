"""Asks for a person's verdict on a claim of a checked draft."""

from collections.abc import Callable
from typing import get_args

from ...agents.editing.corrections import override_verdict
from ...ontology.records import DraftClaim
from ...ontology.values import ClaimVerdict
from ...store import GraphManager
from ...store.views.claims import overrides
from ..widgets.choice import Choice
from .forms import FormDialog

_VERDICTS: dict[str, ClaimVerdict] = {one: one for one in get_args(ClaimVerdict)}


def verdict_dialog(
    graph: GraphManager, claim: DraftClaim, saved: Callable[[str], object]
) -> FormDialog:
    """Return the dialog. It stores the verdict, and then calls `saved` with a message."""

    def submit(values: list[str]) -> None:
        override_verdict(graph, claim.id, _VERDICTS[values[0]], values[1])
        saved(f"Your verdict is saved: {values[0]}. `z` undoes it.")

    note = claim.note if claim.id in overrides(graph) else None
    fields = {
        "Verdict": Choice(*_VERDICTS, value=claim.verdict or "unsupported"),
        "Note": note or "",
    }
    return FormDialog("Your verdict", fields, submit, about=claim.text[:300])
