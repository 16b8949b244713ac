"""Who says yes to a question, and who says no."""

import re
from collections.abc import Sequence

from ....ontology.structure import Structure
from ....store.views.records import StatementView
from ...text.asking import Asked
from ...text.contradiction import contradiction
from ...text.cues import cue
from ...text.negation import clauses, without_preamble
from .offers import Offer, coverage, directness, sentences_of
from .rivals import Side, sources

_BAR_FOR_TWO = 0.4
_BAR_FOR_MANY = 0.6
_HEARD = 0.3
_DIRECT = 0.5
_DENIED_SHARE = 0.5
_VERDICT = re.compile(r"\W*(?:(yes)|no)[,.!:]", re.IGNORECASE)


def _offer(statement: StatementView, sentence: str, words: str, cover: float) -> Offer:
    return Offer(statement, sentence, without_preamble(words), Structure(), cover, cover)


def _stance(asked: Asked, sentence: str) -> tuple[bool, str] | None:
    """Return whether the sentence says yes, and its words for that."""
    parts = clauses(sentence)
    if not parts:
        return None
    nearest = max(parts, key=lambda clause: len(clause.terms & asked.terms))
    if verdict := _VERDICT.match(sentence):
        return bool(verdict[1]), nearest.text
    if words := contradiction(asked.text.rstrip("?？"), sentence):
        return False, words
    for clause in parts:
        doubts = clause.negator or cue("doubt", "denied").search(clause.text)
        met = asked.matches(clause.terms).keys()
        if doubts and met - asked.named and len(met) >= _DENIED_SHARE * len(asked.terms):
            return False, clause.text
    undecided = cue("undecided").search(sentence) or nearest.negative
    return None if undecided else (True, nearest.text)


def yes_and_no(asked: Asked, statements: Sequence[StatementView], crowd: float) -> list[Side]:
    """Return the sources' answers to a question of yes or no, the larger side first."""
    bar = _BAR_FOR_TWO + crowd * (_BAR_FOR_MANY - _BAR_FOR_TWO)
    sides: dict[bool, Side] = {True: [], False: []}
    for statement in statements:
        covers = [(coverage(asked, s, statement), s) for s in sentences_of(statement)]
        for cover, sentence in sorted(covers, reverse=True):
            direct = directness(asked, sentence) >= crowd * _DIRECT
            if direct and cover >= bar and (stance := _stance(asked, sentence)):
                sides[stance[0]].append(_offer(statement, sentence, stance[1], cover))
                break
    # A source that says no often begins by restating what it goes on to deny.
    deniers = {offer.quote.document for offer in sides[False]}
    if len({statement.quotes[0].document for statement in statements}) > 1:
        sides[True] = [offer for offer in sides[True] if offer.quote.document not in deniers]
    ranked = [sorted(side, key=lambda offer: -offer.score) for side in sides.values() if side]
    ranked.sort(key=lambda side: -len(sources(side)))
    # Among many voices, a stray "not" is likelier than a dissenter.
    return [side for side in ranked if len(sources(side)) >= _HEARD * len(sources(ranked[0]))]
