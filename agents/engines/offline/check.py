"""Checking a claim against quotes without a model: by its words, values, names and negation."""

from collections.abc import Sequence
from dataclasses import replace

from ....ontology.text import one_line
from ....store.views.records import StatementView
from ...guards.attribution import lost_speaker
from ...text.contradiction import other_name, other_value, reversal
from ...text.cues import cue
from ...text.language import detect_language
from ...text.names import find_names
from ...text.namesakes import namesake, subject_names
from ...text.quantities import read_values
from ...text.tagging import tag
from ...text.terms import terms
from ..base import Checked, Claim
from .backing import ENOUGH, converted_terms, gaps, held_terms, lacking_particulars, pieced_together
from .offers import LEANS, sentences_of

_DECIDING = 4
_PARTLY = 0.33
_SAME_MATTER = 0.6
_BUT_A_VALUE = 2
_NOTED = 4


def check(claim: Claim) -> Checked:
    """Say whether the quotes bear a claim out, which of them decide that, and what they lack."""
    subject = next((name.text for name in subject_names(one_line(claim.text))), "")
    others = {s.id: other for s in claim.statements if (other := namesake(subject, s.quoted))}
    if others and lacking_particulars(subject, claim.statements):
        note = f"The closest quotes speak of “{next(iter(others.values()))}” instead."
        return Checked("unsupported", note=note)
    # A sentence that compares two namesakes rests on quotes about both.
    apart = {each for each, other in others.items() if other not in claim.text}
    own = tuple(statement for statement in claim.statements if statement.id not in apart)
    return _verdict(replace(claim, statements=own))


def _verdict(claim: Claim) -> Checked:
    text = one_line(claim.text)
    language = detect_language(text)
    wanted = set(terms(text, language))
    held = {
        s.id: held_terms(wanted, s.quoted, language) | converted_terms(text, s.quoted)
        for s in claim.statements
    }
    objections = {s.id: words for s in claim.statements if (words := _objection(text, s))}
    agreeing = [s for s in claim.statements if s.id not in objections]
    deciding = _covering(agreeing, held)
    covered = {term for statement in deciding for term in held[statement.id]}
    share = len(covered) / max(len(wanted), 1)
    lacking = lacking_particulars(text, agreeing)
    absent = gaps(text, {term for statement in agreeing for term in held[statement.id]})
    borne_out = share >= ENOUGH and not lacking and not absent
    mixed = borne_out and not claim.inference and pieced_together(text, agreeing)
    borne_out = borne_out and not mixed
    supporting = tuple(statement.id for statement in deciding)
    against: list[str] = []
    if objections:
        once = {s.twin or s.id: s.id for s in reversed(claim.statements) if s.id in objections}
        against = sorted(once.values(), key=lambda each: -len(held[each]))[:_DECIDING]
        note = f"A quote says otherwise: “{one_line(objections[against[0]])}”."
        rivalled = borne_out and len(held[supporting[0]]) >= len(held[against[0]])
        if not rivalled or _admits_instead(text, objections[against[0]], deciding):
            return Checked("contradicted", contradicting=tuple(against), note=note)
        documents = {s.id: s.quotes[0].document for s in claim.statements if s.quotes}
        as_close = len(held[against[0]]) >= len(held[supporting[0]]) - _BUT_A_VALUE
        if as_close and documents[against[0]] != documents[supporting[0]]:
            return Checked("partly", supporting, tuple(against), f"The sources disagree. {note}")
    contested = [s for s in deciding[:1] if s.structure.standing in ("alleged", "testified")]
    if borne_out and (hedge := lost_speaker(text, contested, inference=claim.inference)):
        denials = tuple(each for each in against if cue("denied").search(objections[each]))
        return Checked("partly", supporting, denials, f"The words match, but {hedge}.")
    if mixed:
        note = f"Its words occur in the quotes, but no one source says “{mixed}”."
        return Checked("partly", supporting, note=note)
    if borne_out:
        return Checked("supported", supporting + _vouching(text, deciding, agreeing))
    return _in_part(text, agreeing, held, lacking)


def _admits_instead(text: str, objection: str, deciding: Sequence[StatementView]) -> bool:
    """Whether a claim makes an admission of a denial. That others affirm it is no admission."""
    admitted = any(cue("admitting").search(statement.quoted) for statement in deciding)
    return bool(cue("admitting").search(text) and cue("denied").search(objection)) and not admitted


def _in_part(
    text: str,
    statements: Sequence[StatementView],
    held: dict[str, set[str]],
    lacking: Sequence[str],
) -> Checked:
    """Judge a claim that is not borne out. A single word in common is no support."""
    closest = _covering(statements, held, least=2)
    covered = {term for statement in closest for term in held[statement.id]}
    if len(covered) < _PARTLY * len(set(terms(text))) or not closest:
        return Checked("unsupported", note="No quote speaks of this.")
    stray = [word.text for word in tag(text) if set(word.terms) - covered]
    absent = [*gaps(text, covered), *lacking] or stray
    distinct = [a for a in dict.fromkeys(absent) if not any(a in b and a != b for b in absent)]
    listed = ", ".join(f"“{words}”" for words in distinct[:_NOTED])
    note = f"The closest quotes do not mention {listed}." if listed else ""
    return Checked("partly", tuple(statement.id for statement in closest), note=note)


def _covering(
    statements: Sequence[StatementView], held: dict[str, set[str]], least: int = 1
) -> list[StatementView]:
    """Return the few statements that together hold most of the claim's terms."""
    chosen: list[StatementView] = []
    covered: set[str] = set()
    while statements and len(chosen) < _DECIDING:
        best = max(statements, key=lambda statement: len(held[statement.id] - covered))
        if len(held[best.id] - covered) < least:
            break
        chosen.append(best)
        covered |= held[best.id]
    return chosen


def _vouching(
    text: str, deciding: Sequence[StatementView], statements: Sequence[StatementView]
) -> tuple[str, ...]:
    """Return the ids of further statements that give a particular which the deciding ones lack."""
    chosen = list(deciding)
    lacking = len(lacking_particulars(text, chosen))
    for statement in statements:
        if lacking and (left := len(lacking_particulars(text, [*chosen, statement]))) < lacking:
            chosen.append(statement)
            lacking = left
    return tuple(statement.id for statement in chosen[len(deciding) :])


def _all_but_a_name(text: str, lacking: set[str]) -> bool:
    return any(lacking <= set(terms(name.text)) < set(terms(text)) for name in find_names(text))


def _objection(text: str, statement: StatementView) -> str | None:
    """Return the words in which a statement on the same matter says otherwise."""
    language = detect_language(text)
    valued = {term for m in read_values(text) for term in terms(text[m.start : m.end], language)}
    wanted = set(terms(text, language)) - valued
    named = held_terms(wanted, f"{statement.quoted} {statement.speaker or ''}", language)
    for sentence in sentences_of(statement):
        own = held_terms(wanted, sentence, language)
        share = (len(own) + len(named)) / max(2 * len(wanted), 1)
        words = share >= _SAME_MATTER and (reversal(text, sentence) or other_value(text, sentence))
        lacking = wanted - own
        if LEANS.match(sentence):
            # "Its engineer" stands for a subject that the quote has spoken of.
            subjects = [set(terms(name.text, language)) for name in subject_names(text)]
            lacking -= {term for subject in subjects if subject & named for term in subject}
        if words := words or (_all_but_a_name(text, lacking) and other_name(text, sentence)):
            return words
    return None
