"""Holds what a model approves against entailment, since the model may be judging its own work."""

from collections.abc import Mapping
from dataclasses import replace

from ....store.views.records import StatementView
from ...meaning.base import Entailment, Meaning
from ...text.language import detect_language
from ...text.wording import is_negated
from ..base import Checked, Claim

_ENTAILED = 0.5
_CONTRADICTED = 0.9


def second_check(meaning: Meaning, verdicts: Mapping[Claim, Checked]) -> dict[Claim, Checked]:
    """Lower to `partly` each supported claim that its quotes do not entail."""
    approved = [claim for claim, checked in verdicts.items() if checked.verdict == "supported"]
    premises = [_premise(claim, verdicts[claim]) for claim in approved]
    judged = meaning.entailment([(p, c.text) for p, c in zip(premises, approved, strict=True)])
    doubts = {
        claim: replace(verdicts[claim], verdict="partly", note=doubt)
        for claim, premise, entailment in zip(approved, premises, judged, strict=True)
        if (doubt := _doubt(meaning, claim, premise, entailment))
    }
    return {**verdicts, **doubts}


def _doubt(meaning: Meaning, claim: Claim, premise: str, entailment: Entailment) -> str | None:
    if entailment.contradicts >= _CONTRADICTED:
        return "Its quotes say otherwise."
    if claim.inference and len({one.twin for one in claim.statements}) > 1:
        return None  # A conclusion from several quotes goes beyond each of them.
    if meaning.understands(premise) and meaning.understands(claim.text):
        return "It says more than its quotes." if entailment.entails < _ENTAILED else None
    is_translated = detect_language(claim.text) != detect_language(premise)
    if is_negated(claim.text) and not is_negated(premise) and not is_translated:
        return "It has a negation that its quotes lack."
    return None


def _premise(claim: Claim, checked: Checked) -> str:
    cited = [one for one in claim.statements if one.id in checked.supporting] or claim.statements
    return " ".join(dict.fromkeys(_with_source(one, claim.text) for one in cited))


def _with_source(statement: StatementView, claim: str) -> str:
    """Return the quotes with their title, and any publisher or speaker that the claim names."""
    first = statement.quotes[0]
    voices = [name for name in (first.publisher, statement.speaker) if name and name in claim]
    told = "".join(f"{name} said: " for name in voices if name not in statement.quoted)
    when = f"Reported on {first.published}. " if (first.published or "?")[:4] in claim else ""
    return f"{first.title + '. ' if first.title else ''}{when}{told}{statement.quoted}"
