"""Checks a claim against its quotes by entailment."""

from collections.abc import Sequence

from ....ontology.text import one_line
from ....store.views.records import StatementView
from ...meaning.base import Entailment, Meaning
from ...text.clauses import split_clauses
from ...text.terms import coverage, terms
from ...text.wording import repeats
from ..records import Checked, Claim
from .stance import ON_TOPIC

_ENTAILED = 0.9  # High, since to approve a false claim is the worst error.
_CONTRADICTED = 0.9
_CLOSEST = 3


def check(meaning: Meaning, claim: Claim) -> Checked:
    """Say whether the quotes bear a claim out, and which of them decide that."""
    text, statements = one_line(claim.text), claim.statements
    if not statements:
        return Checked("unsupported")
    if copied := [one.id for one in statements if repeats(one.text, text)]:
        return Checked("supported", tuple(copied))
    closest = statements[:_CLOSEST]
    verdict = _judge(meaning, closest, text)
    if verdict.entails >= _ENTAILED:
        return Checked("supported", _needed(closest, text))
    if verdict.contradicts >= _CONTRADICTED:
        topical = [one for one in closest if coverage(one.text, text) >= ON_TOPIC]
        scores = {one.id: _judge(meaning, [one], text).contradicts for one in topical}
        if against := [one for one in scores if scores[one] >= _CONTRADICTED]:
            return Checked("contradicted", contradicting=tuple(against))
    elif len(statements) > _CLOSEST and _judge(meaning, statements, text).entails >= _ENTAILED:
        return Checked("supported", _needed(statements, text))
    return _by_clause(meaning, statements, text)


def _by_clause(meaning: Meaning, statements: Sequence[StatementView], text: str) -> Checked:
    """Judge a claim that is not entailed as a whole. That alone is no proof of a fault."""
    clauses = split_clauses(text)
    supporting: list[str] = []
    lacking: list[str] = []
    for clause in clauses if len(clauses) > 1 else ():
        closest = sorted(statements, key=lambda one: -coverage(one.text, clause))[:2]
        if _judge(meaning, closest, clause).entails >= _ENTAILED:
            supporting += _needed(closest, clause)
        else:
            lacking.append(clause)
    if supporting:
        note = (
            f"No quote bears out “{lacking[0]}”."
            if lacking
            else "Only its clauses are found, each by itself."
        )
        return Checked("partly", tuple(dict.fromkeys(supporting)), note=note)
    if related := [one for one in statements[:_CLOSEST] if coverage(one.text, text) > 0.5]:
        note = "The closest quotes are on its subject, but do not bear all of it out."
        return Checked("partly", _needed(related, text), note=note)
    return Checked("unsupported", note="No quote bears it out.")


def _judge(meaning: Meaning, statements: Sequence[StatementView], text: str) -> Entailment:
    """Judge a claim by some statements, each source's in its own order after its title."""
    sources: dict[str, list[StatementView]] = {}
    for statement in statements:
        sources.setdefault(statement.quotes[0].document, []).append(statement)
    premise: list[str] = []
    for own in sources.values():
        title = own[0].quotes[0].title
        premise += [f"{title}:"] if title and meaning.understands(text) else []
        premise += [one.text for one in sorted(own, key=lambda one: one.quotes[0].start)]
    return meaning.entailment([(" ".join(premise), text)])[0]


def _needed(statements: Sequence[StatementView], claim: str) -> tuple[str, ...]:
    """Return the ids of the first statement, and of those that add a term of the claim to it."""
    left = set(terms(claim))
    needed: list[str] = []
    for statement in statements:
        if not needed or left.intersection(terms(statement.text)):
            needed.append(statement.id)
            left.difference_update(terms(statement.text))
    return tuple(needed)
