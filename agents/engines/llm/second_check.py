"""Holds what a model approves against entailment, since the model may be judging its own work."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ....store.figures.figure_check import missing_figures
from ....store.views.records import StatementView
from ...meaning.base import Entailment, Meaning
from ...text.clauses import split_clauses
from ...text.dates import read_dates
from ...text.language import detect_language
from ...text.sentences import sentences_of
from ...text.tagging import has_verb, tag
from ...text.terms import terms
from ...text.wording import is_negated
from ..records import Checked, Claim

_ENTAILED = 0.5
_CONTRADICTED = 0.9
_ADDED_TERMS = 4  # Terms that its quotes lack, from which a sentence may hold an added clause.
_RESTATED, _RESTATED_TERMS = (
    0.7,
    3,
)  # The share and number of a clause's terms that are one quote's.
_FEW = 2  # Of more statements, a model often finds only some supporting.
_MOST_WORDS_NAMED = 8
_THAT_TIME = "that time"
_KEEP_CLOSE = "Keep to their wording of who does what."
_HYPOTHETICAL = re.compile(r"\b(?:if|unless|would|could|might)\b", re.IGNORECASE)


def prepare(meaning: Meaning, claims: Sequence[Claim]) -> None:
    """Judge claims while a model does. The local model remembers its pairs for `second_check`."""
    few = (claim for claim in claims if 0 < len(claim.statements) <= _FEW)
    second_check(meaning, dict.fromkeys(few, Checked("supported")))


def second_check(meaning: Meaning, verdicts: Mapping[Claim, Checked]) -> dict[Claim, Checked]:
    """Lower to `partly` each supported claim that its quotes do not entail."""
    approved = [claim for claim, checked in verdicts.items() if checked.verdict == "supported"]
    # The NLI model does no arithmetic, reads no table and follows no argument.
    whole = {
        claim: (_premise(claim, verdicts[claim]), _hypothesis(claim.text, claim))
        for claim in approved
        if not claim.loose and all(one.operation == "date" for one in claim.workings)
    }
    parts = [(c, clause, one) for c in approved if c not in whole for clause, one in _restated(c)]
    pairs = [(_with_source(one, clause), _hypothesis(clause, c)) for c, clause, one in parts]
    judged = meaning.entailment([*whole.values(), *pairs])
    notes = {
        claim: _doubt(meaning, claim, premise, entailment)
        for (claim, (premise, _)), entailment in zip(whole.items(), judged, strict=False)
    }
    for (claim, clause, _), entailment in zip(parts, judged[len(whole) :], strict=True):
        if entailment.contradicts >= _CONTRADICTED:
            notes[claim] = f"Its quotes seem to say otherwise than “{clause}”. {_KEEP_CLOSE}"
    doubted = {c: replace(verdicts[c], verdict="partly", note=n) for c, n in notes.items() if n}
    return {**verdicts, **doubted}


def _restated(claim: Claim) -> Iterator[tuple[str, StatementView]]:
    """Yield the clauses of a cell or an argument that restate one quote, each with that quote."""
    prose = [one for one in claim.statements if not any(quote.cell for quote in one.quotes)]
    if not prose or _HYPOTHETICAL.search(claim.text):
        return
    for clause in split_clauses(claim.text):
        own = set(terms(clause))
        shared, closest = max(
            ((len(own.intersection(terms(one.quoted))), one) for one in prose), key=lambda p: p[0]
        )
        is_restated = shared >= max(_RESTATED_TERMS, _RESTATED * len(own))
        if is_restated and has_verb(clause) and not missing_figures(clause, [closest.quoted]):
            yield clause, closest


def _doubt(meaning: Meaning, claim: Claim, premise: str, entailment: Entailment) -> str | None:
    if entailment.contradicts >= _CONTRADICTED:
        return f"Its quotes seem to say otherwise. {_KEEP_CLOSE}"
    if claim.inference and len({one.twin for one in claim.statements}) > 1:
        return None  # A conclusion from several quotes goes beyond each of them.
    if meaning.understands(premise) and meaning.understands(claim.text):
        # The NLI model doubts many a true sentence that joins quotes or is dated by its source.
        hypothesis = _hypothesis(claim.text, claim)
        is_simple = _has_one_source(claim) and hypothesis == claim.text and not claim.doubt
        known = set(terms(premise))
        adds = len(set(terms(claim.text)) - known) >= _ADDED_TERMS
        is_doubted = entailment.entails < _ENTAILED and (is_simple or adds)
        return _what_is_added(hypothesis, known) if is_doubted else None
    is_translated = detect_language(claim.text) != detect_language(premise)
    if is_negated(claim.text) and not is_negated(premise) and not is_translated:
        return "It has a negation that its quotes lack."
    return None


def _has_one_source(claim: Claim) -> bool:
    """Say whether a single sentence has nearly all that a claim takes from its quotes."""
    if len({one.twin for one in claim.statements}) > 1:
        return False
    quoted = claim.statements[0].quoted
    taken = set(terms(claim.text)).intersection(terms(quoted))
    return any(len(taken.difference(terms(one))) <= 1 for one in sentences_of(quoted))


def _what_is_added(text: str, known: set[str]) -> str:
    """Name the words that a writer has to take out, or to back with another quote."""
    words = (word.text for word in tag(text.replace(_THAT_TIME, "")) if {*word.terms} - known)
    if added := list(dict.fromkeys(words))[:_MOST_WORDS_NAMED]:
        return f"It says more than its quotes, which lack these words: {', '.join(added)}."
    return f"Its quotes have its words, but seem to relate them otherwise. {_KEEP_CLOSE}"


def _hypothesis(text: str, claim: Claim) -> str:
    """Return a text without the dates that a claim's quotes only imply. Code has checked those."""
    quoted = " ".join(one.quoted for one in claim.statements)
    resolved = (one for one in claim.workings if one.operation == "date")
    phrases = {read_dates(one.result)[0].iso: one.inputs[0][1] for one in resolved}
    for date in reversed(read_dates(text)):
        if date.year and str(date.year) not in quoted:
            text = f"{text[: date.start]}{phrases.get(date.iso, _THAT_TIME)}{text[date.end :]}"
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
    labels = dict.fromkeys(filter(None, (first.title, *first.under)))
    return f"{''.join(f'{one}. ' for one in labels)}{when}{told}{statement.quoted}"
