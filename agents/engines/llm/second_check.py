"""Holds what a model approves against entailment, since the model may be judging its own work."""

from collections.abc import Mapping
from dataclasses import replace

from ....store.views.records import StatementView
from ...meaning.base import Entailment, Meaning
from ...text.dates import read_dates
from ...text.language import detect_language
from ...text.terms import terms
from ...text.wording import is_negated
from ..base import Checked, Claim

_ENTAILED = 0.5
_CONTRADICTED = 0.9
_ADDED_TERMS = 4  # Terms that its quotes lack, from which a sentence may hold an added clause.


def second_check(meaning: Meaning, verdicts: Mapping[Claim, Checked]) -> dict[Claim, Checked]:
    """Lower to `partly` each supported claim that its quotes do not entail."""
    approved = [
        claim
        for claim, checked in verdicts.items()
        # The NLI model does no arithmetic, and code has done it.
        if checked.verdict == "supported" and all(w.operation == "date" for w in claim.workings)
    ]
    premises = [_premise(claim, verdicts[claim]) for claim in approved]
    pairs = zip(premises, approved, strict=True)
    judged = meaning.entailment([(premise, _hypothesis(claim)) for premise, claim in pairs])
    doubts = {
        claim: replace(verdicts[claim], verdict="partly", note=doubt)
        for claim, premise, entailment in zip(approved, premises, judged, strict=True)
        if (doubt := _doubt(meaning, claim, premise, entailment))
    }
    return {**verdicts, **doubts}


def _doubt(meaning: Meaning, claim: Claim, premise: str, entailment: Entailment) -> str | None:
    if claim.loose and len(claim.statements) > 1:
        return None  # Between figures for several things, the NLI model sees contradictions.
    if entailment.contradicts >= _CONTRADICTED:
        return "Its quotes say otherwise."
    if claim.loose or (claim.inference and len({one.twin for one in claim.statements}) > 1):
        return None  # A conclusion from several quotes goes beyond each of them.
    if meaning.understands(premise) and meaning.understands(claim.text):
        # The NLI model doubts many a true sentence that joins quotes or is dated by its source.
        is_simple = len({one.twin for one in claim.statements}) == 1
        is_simple = is_simple and _hypothesis(claim) == claim.text and not claim.doubt
        adds = len(set(terms(claim.text)) - set(terms(premise))) >= _ADDED_TERMS
        is_doubted = entailment.entails < _ENTAILED and (is_simple or adds)
        return "It says more than its quotes." if is_doubted else None
    is_translated = detect_language(claim.text) != detect_language(premise)
    if is_negated(claim.text) and not is_negated(premise) and not is_translated:
        return "It has a negation that its quotes lack."
    return None


def _hypothesis(claim: Claim) -> str:
    """Return the claim without the dates that its quotes only imply. Code has checked those."""
    text, quoted = claim.text, " ".join(one.quoted for one in claim.statements)
    for date in reversed(read_dates(text)):
        if date.year and str(date.year) not in quoted:
            text = f"{text[: date.start]}that time{text[date.end :]}"
    return text


def _premise(claim: Claim, checked: Checked) -> str:
    cited = [one for one in claim.statements if one.id in checked.supporting] or claim.statements
    return " ".join(dict.fromkeys(_with_source(one, claim.text) for one in cited))


def _with_source(statement: StatementView, claim: str) -> str:
    """Return the quotes with their title, and any publisher or speaker that the claim names."""
    first = statement.quotes[0]
    voices = [name for name in (first.publisher, statement.speaker) if name and name in claim]
    told = "".join(f"{name} said: " for name in voices if name not in statement.quoted)
    when = f"Reported on {first.published}. " if (first.published or "?")[:4] in claim else ""
    named = [name for name in statement.entities if name in claim and name not in statement.quoted]
    when += f"This is about {' and '.join(named)}. " if named else ""
    return f"{first.title + '. ' if first.title else ''}{when}{told}{statement.quoted}"
