"""Who says yes to a question, and who says no."""

import re
from collections.abc import Iterator, Sequence

from ....ontology.structure import Structure
from ....store.views.records import StatementView
from ...text.asking import Asked
from ...text.contradiction import opposite_clause, other_name, other_value
from ...text.cues import cue
from ...text.negation import Clause, clauses, without_preamble
from .offers import Offer, coverage, sentences_of
from .rivals import Side, sources

# How much of the question a sentence must speak of: among two sources, and among many.
_JOINS = (0.3, 0.5)
_LEADS = (0.3, 0.65)
_HEARD = 0.2
_VERDICT = re.compile(r"\W*(?:(yes)|no)[,.!:]", re.IGNORECASE)
_PAST = re.compile(r"(?:did|was|were)\b", re.IGNORECASE)


def _says_yes(asked: Asked, sentence: str, clause: Clause) -> bool | None:
    """Return whether a sentence's clause on the matter says yes, or None if it says neither."""
    claim = asked.text.rstrip("?？")
    if verdict := _VERDICT.match(sentence):
        return bool(verdict[1])
    supposed = _PAST.match(claim) and cue("modal").search(clause.text)
    if supposed or cue("undecided").search(sentence):
        return None
    if clause.negator or cue("doubt", "denied").search(clause.text):
        return False if asked.matches(clause.terms).keys() - asked.named else None
    if (
        opposite_clause(claim, sentence)
        or other_value(claim, sentence)
        or other_name(claim, sentence)
    ):
        return False
    return None if clause.negative else True


def _stances(asked: Asked, statement: StatementView) -> Iterator[tuple[bool, Offer]]:
    """Yield the yes or no of each sentence. One that has it all in one clause is the clearer."""

    def share(clause: Clause) -> float:
        return sum(asked.matches(clause.terms).values()) / max(len(asked.terms), 1)

    for sentence in sentences_of(statement):
        clause = max(clauses(sentence), key=lambda c: (share(c), c.negative), default=None)
        if clause and (yes := _says_yes(asked, sentence, clause)) is not None:
            cover = coverage(asked, sentence, statement)
            score = (cover + (1 if _VERDICT.match(sentence) else share(clause))) / 2
            label = without_preamble(clause.text)
            yield yes, Offer(statement, sentence, label, Structure(), cover, score)


def yes_and_no(asked: Asked, statements: Sequence[StatementView], crowd: float) -> list[Side]:
    """Return the sources' answers to a question of yes or no, the larger side first."""
    joins, leads = (few + crowd * (many - few) for few, many in (_JOINS, _LEADS))
    stances = [stance for statement in statements for stance in _stances(asked, statement)]
    stances.sort(key=lambda stance: -stance[1].score)
    yes, no = ([o for said, o in stances if said is s and o.score >= joins] for s in (True, False))
    # A source that says no often begins by restating what it goes on to deny.
    if len({statement.quotes[0].document for statement in statements}) > 1:
        yes = [offer for offer in yes if offer.quote.document not in sources(no)]
    sides = [side for side in (yes, no) if side and side[0].score >= leads]
    sides.sort(key=lambda side: -len(sources(side)))
    # Among many voices, a stray "not" is likelier than a dissenter.
    return [side for side in sides if len(sources(side)) >= _HEARD * len(sources(sides[0]))]
