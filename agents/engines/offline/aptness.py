"""How well a sentence that matches a query's words serves as its answer."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ...documents.passages import Passage
from ...text.answers import VALUES, asked_for, is_about_past, is_open_ended, offers
from ...text.asking import read_question
from ...text.candidates import read_answers
from ...text.clauses import is_plain_question
from ...text.concepts import asked_measure, read_concepts, without_focus
from ...text.context import narration, stands_alone
from ...text.terms import terms
from ...text.wordlists import word_patterns
from ..base import Brief
from .bearing import bearing, between

# What is left of a score when the sentence ...
_CARRIES_ON = 0.82
_DECIDES_NOTHING = 0.8
_IS_HOLLOW = 0.5
_GAINSAYS = 0.7
_CHATS = 0.85
_SUPPOSES = 0.85
_ADDS_NOTHING = 0.75
_HAS_NO_FACT = 0.88
_IS_NOT_ECHOED = 0.85
_HAS_A_STRAY_VALUE = 0.65
_HAS_A_STRAY_NAME = 0.88
_MEASURES_ANOTHER = 0.7
_IS_ABOUT_ANOTHER = 0.82
_IS_TOO_SHORT = 0.8

_GOOD_FIT = 0.6
_NEW_WORDS = 6
_JUST_BEFORE = 120
_SHORT = 70
_NAME = re.compile(r"(?<=\s)[A-Z]\S*")
_DENIED = re.compile(r"(?:(?:\bnot|n['’]t|\bnever|\bno) (?:be |been )?|\bnon-)((?:\w+ to )?[a-z]+)")


def aptness(brief: Brief, query: str, passages: Sequence[Passage]) -> list[float]:
    """Return each passage's score, lowered for what makes it a poor answer."""
    if is_plain_question(asked := without_focus(query)):
        fits = [
            between(_IS_NOT_ECHOED, echo) * _manner(asked, p.text) * _directness(asked, p)
            for p, echo in zip(passages, _echoes(set(terms(query)), passages), strict=True)
        ]
    else:
        fits = [_IS_TOO_SHORT if len(p.text.encode()) < _SHORT else 1.0 for p in passages]
    bearings = bearing(brief, query, passages)
    return [p.score * fit * bears for p, fit, bears in zip(passages, fits, bearings, strict=True)]


def _manner(query: str, sentence: str) -> float:
    manner, kind = word_patterns("manner"), asked_for(query)
    worth = _CHATS if manner["chatty"].search(narration(sentence)) else 1.0
    wants_fact = is_about_past(query) or kind and not manner["supposing"].search(query)
    if wants_fact and manner["supposing"].search(sentence):
        worth *= _SUPPOSES
    if manner["continuing"].search(sentence):
        worth *= _CARRIES_ON
    if is_open_ended(query) and manner["hollow"].search(sentence):
        worth *= _IS_HOLLOW
    if kind == "outcome" and not manner["deciding"].search(sentence):
        worth *= _DECIDES_NOTHING
    if kind not in (*VALUES, "name") and not (
        manner["finding"].search(sentence) or offers("number", sentence)
    ):
        worth *= _HAS_NO_FACT
    return worth


def _directness(query: str, passage: Passage) -> float:
    """Prefer a value that stands among the query's words, and more than the query over again."""
    sentence = passage.text
    question, kind = next(iter(read_question(query)), None), asked_for(query)
    if question and question.kind == "polar":
        return 1.0
    worth = _GAINSAYS if _gainsays(query, sentence) else 1.0
    if question and kind in (*VALUES, "name"):
        fit = max((answer.fit for answer in read_answers(sentence, question)), default=0.0)
        if kind == "name":
            return worth * between(_HAS_A_STRAY_NAME, fit / _GOOD_FIT)
        worth *= between(_MEASURES_ANOTHER, _subject_nearness(query, passage))
        return worth * between(_HAS_A_STRAY_VALUE, fit / _GOOD_FIT)
    if kind != "outcome":
        worth *= between(_IS_ABOUT_ANOTHER, _subject_nearness(query, passage))
    new = set(terms(_NAME.sub(" ", sentence))) - set(terms(query))
    return worth * between(_ADDS_NOTHING, len(new) / _NEW_WORDS)


def _gainsays(query: str, sentence: str) -> bool:
    """Say whether it denies what a query takes for granted: "Why did it close?" that it did."""
    if _DENIED.search(query) or not (denied := _DENIED.findall(sentence)):
        return False
    words = set(terms(" ".join(denied), "en"))
    return any(words & concept.forms.keys() for concept in read_concepts(query))


def _subject_nearness(query: str, passage: Passage) -> float:
    """Return 1 if a sentence has the thing asked about, less if only the words before it do."""
    measure = terms(asked_measure(query) or "")
    concepts = [c for c in read_concepts(query) if c.term not in measure]
    subject = [c for c in concepts if c.name] or [c for c in concepts if c.emphasis >= 1]
    forms = {form for concept in subject for form in concept.forms}
    if not forms or forms.intersection(terms(passage.text)):
        return 1.0
    before = passage.page.text[max(0, passage.start - _JUST_BEFORE) : passage.start]
    if forms.isdisjoint(terms(before)):
        return 0.0
    return 0.3 if stands_alone(passage.text) else 1.0


def _echoes(asked: set[str], passages: Sequence[Passage]) -> list[float]:
    """Return how far other pages use each passage's own phrases, as they do a real answer's."""
    pairs = [
        {pair for pair in pairwise(terms(_NAME.sub(" ", passage.text))) if not asked & set(pair)}
        for passage in passages
    ]
    users: dict[tuple[str, str], set[str]] = {}
    for passage, own in zip(passages, pairs, strict=True):
        for pair in own:
            users.setdefault(pair, set()).add(passage.page.url)
    others = [sum(len(users[pair]) - 1 for pair in own) for own in pairs]
    most = min(4, max(others, default=0))
    return [count / most if most > 1 else 1.0 for count in others]
