"""Checking a claim against quotes without a model, by its words, values, names and negation."""

from collections.abc import Sequence

from ....store.views.records import StatementView
from ...checks.attribution import quoted_text
from ...text.negation import opposed
from ...text.terms import terms
from ..base import Checked, Claim


def _deciding(wanted: set[str], statements: Sequence[StatementView]) -> list[StatementView]:
    return sorted(statements, key=lambda s: -len(wanted & set(terms(quoted_text(s)))))[:4]


def check(claim: Claim) -> Checked:
    """Say whether the statements' quotes bear a claim out."""
    wanted = set(terms(claim.text))
    best = _deciding(wanted, claim.statements)
    share = len(wanted & {t for s in best for t in terms(quoted_text(s))}) / max(len(wanted), 1)
    if share < 0.4:
        return Checked("unsupported", note="No quote speaks of this.")
    if opposed(claim.text, quoted_text(best[0])):
        return Checked("contradicted", contradicting=(best[0].id,), note="A quote says otherwise.")
    return Checked("supported" if share >= 0.7 else "partly", tuple(s.id for s in best))
