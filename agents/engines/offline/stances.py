"""Who says yes to a question, and who says no."""

import re
from collections.abc import Iterator, Sequence

from ....ontology.structure import Structure
from ....store.views.records import StatementView
from ...text.asking import Asked
from ...text.contradiction import opposite_clause, other_name, other_value
from ...text.cues import cue
from ...text.namesakes import is_about_namesake
from ...text.negation import Clause, clauses, without_preamble
from .offers import Offer, coverage, sentences_of
from .rivals import Side, sources

# How much of the question a sentence must speak of: among two sources, and among many.
_JOINS = (0.3, 0.5)
_LEADS = (0.3, 0.65)
_HEARD = 0.2
_VERDICT = re.compile(r"\W*(?:(yes)|no)[,.!:]", re.IGNORECASE)
_PAST = re.compile(r"(?:did|was|were)\b", re.IGNORECASE)


def _share(asked: Asked, clause: Clause) -> float:
    return sum(asked.matches(clause.terms).values()) / max(len(asked.terms), 1)


def _deciding(asked: Asked, clause: Clause) -> Clause:
    """Return the part that answers: "she warned them that it would not hold" is a yes."""
    main = clauses(clause.text.partition(" that ")[0])
    return main[0] if main and 2 * _share(asked, main[0]) > _share(asked, clause) else clause


def _says_yes(asked: Asked, sentence: str, clause: Clause) -> bool | None:
    """Return whether a sentence's clause on the matter says yes, or None if it says neither."""
    claim = asked.text.rstrip("?？")
    if verdict := _VERDICT.match(sentence):
        return bool(verdict[1])
    supposed = _PAST.match(claim) and cue("modal").search(clause.text)
    if supposed or cue("undecided").search(sentence) or is_about_namesake(claim, sentence):
        return None
    told = asked.terms - asked.named
    bears = not told or bool(told & asked.matches(clause.terms).keys())
    if clause.negator or cue("doubt", "denied").search(clause.text):
        return False if bears else None
    if any(differs(claim, sentence) for differs in (opposite_clause, other_value, other_name)):
        return False
    return True if bears and not clause.negative else None


def _stances(asked: Asked, statement: StatementView) -> Iterator[tuple[bool, Offer]]:
    """Yield the yes or no of each sentence. One that has it all in one clause is the clearer."""
    for sentence in sentences_of(statement):
        clause = max(clauses(sentence), key=lambda c: (_share(asked, c), c.negative), default=None)
        deciding = clause and _deciding(asked, clause)
        if clause and deciding and (yes := _says_yes(asked, sentence, deciding)) is not None:
            cover = coverage(asked, sentence, statement)
            # An outright answer or denial need not repeat the question.
            outright = _VERDICT.match(sentence) or cue("denied").search(clause.text)
            score = (cover + (1 if outright else _share(asked, clause))) / 2
            label = without_preamble(deciding.text)
            yield yes, Offer(statement, sentence, label, Structure(), cover, score)


def _is_answered(charge: Offer, no: Sequence[Offer]) -> bool:
    """Whether it is testimony or an accusation, which someone denies in another sentence."""
    denials = [o for o in no if o.sentence != charge.sentence and cue("denied").search(o.sentence)]
    return bool(denials and cue("testified", "alleged").search(charge.sentence))


def yes_and_no(asked: Asked, statements: Sequence[StatementView], crowd: float) -> list[Side]:
    """Return the sources' answers to a question of yes or no, the larger side first."""
    joins, leads = (few + crowd * (many - few) for few, many in (_JOINS, _LEADS))
    stances = [stance for statement in statements for stance in _stances(asked, statement)]
    stances.sort(key=lambda stance: -stance[1].score)
    yes, no = ([o for said, o in stances if said is s and o.score >= joins] for s in (True, False))
    # A source that says no often begins by restating what it goes on to deny.
    if len({statement.quotes[0].document for statement in statements}) > 1:
        yes = [o for o in yes if o.quote.document not in sources(no) or _is_answered(o, no)]
    sides = [side for side in (yes, no) if side and side[0].score >= leads]
    sides.sort(key=lambda side: -len(sources(side)))
    # Among many voices, a stray "not" is likelier than a dissenter.
    return [side for side in sides if len(sources(side)) >= _HEARD * len(sources(sides[0]))]
