"""How well a sentence that matches a query's words serves as its answer."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ...search.base import Passage
from ...text.answers import VALUES, asked_for, offers
from ...text.asking import read_answers, read_question
from ...text.clauses import is_plain_question
from ...text.concepts import names_in
from ...text.context import narration
from ...text.outlets import outlet_in
from ...text.terms import terms
from ...text.wordlists import word_patterns
from ..base import Brief

# What is left of a score when the sentence ...
_FROM_ANOTHER_OUTLET = 0.8
_OUT_OF_TIME = 0.7
_CARRIES_ON = 0.82
_DECIDES_NOTHING = 0.88
_NAMES_NONE = 0.6
_GAINSAYS = 0.75
_CHATS = 0.85
_SUPPOSES = 0.85
_ADDS_NOTHING = 0.75
_HAS_NO_FACT = 0.88
_IS_NOT_ECHOED = 0.85
_HAS_A_STRAY_VALUE = 0.7

_NAME = re.compile(r"(?<=\s)[A-Z]\S*")
_DENIED = re.compile(r"(?:\bnot|n['’]t|\bnever|\bno) (?:be |been |\w+ to )?([a-z]+)")
_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d\b")


def aptness(brief: Brief, query: str, passages: Sequence[Passage]) -> list[float]:
    """Return each passage's score, lowered for what makes it a poor answer."""
    cited = [bool(outlet_in(brief.question, passage.page.publisher)) for passage in passages]
    asked = set(terms(query))
    is_plain = is_plain_question(query)
    names = [re.compile(re.escape(name.split()[-1].rstrip("s")), re.I) for name in names_in(query)]
    scores: list[float] = []
    for passage, is_cited, echo in zip(passages, cited, _echoes(asked, passages), strict=True):
        score = passage.score
        if any(cited) and not is_cited:
            score *= _FROM_ANOTHER_OUTLET
        if names and not any(
            name.search(f"{passage.page.title} {passage.page.publisher} {passage.page.text}")
            for name in names
        ):
            score *= _NAMES_NONE
        if _is_outside(brief.time_window, passage):
            score *= _OUT_OF_TIME
        if is_plain:
            score *= _between(_IS_NOT_ECHOED, echo) * _manner(query, passage.text)
            score *= _directness(query, asked, passage.text)
        scores.append(score)
    return scores


def _between(least: float, share: float) -> float:
    return least + (1 - least) * min(1.0, share)


def _manner(query: str, sentence: str) -> float:
    manner = word_patterns("manner")
    worth = _CHATS if manner["chatty"].search(narration(sentence)) else 1.0
    if manner["supposing"].search(sentence) and not manner["supposing"].search(query):
        worth *= _SUPPOSES
    if manner["continuing"].search(sentence):
        worth *= _CARRIES_ON
    if asked_for(query) == "outcome" and not manner["deciding"].search(sentence):
        worth *= _DECIDES_NOTHING
    if asked_for(query) not in VALUES and not (
        manner["finding"].search(sentence) or offers("number", sentence)
    ):
        worth *= _HAS_NO_FACT
    return worth


def _directness(query: str, asked: set[str], sentence: str) -> float:
    """Prefer a value that stands among the query's words, and more than the query over again."""
    question = next(iter(read_question(query)), None)
    if question and asked_for(query) in VALUES:
        fit = max((answer.fit for answer in read_answers(sentence, question)), default=0.0)
        return _between(_HAS_A_STRAY_VALUE, fit / 0.6)
    if question and question.kind == "polar":
        return 1.0
    # "Why did it close?" takes for granted that it did.
    if not _DENIED.search(query) and asked.intersection(terms(" ".join(_DENIED.findall(sentence)))):
        return _GAINSAYS
    return 1.0 if set(terms(sentence)) - asked else _ADDS_NOTHING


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


def _is_outside(window: str | None, passage: Passage) -> bool:
    """Say whether the years that a sentence names, or else its source's date, rule it out."""
    bounds = [int(year) for year in _YEAR.findall(window or "")]
    if not window or not bounds:
        return False
    first = 0 if window.startswith(("before", "until")) else min(bounds)
    last = 9999 if window.startswith(("since", "after")) else max(bounds)
    if years := _YEAR.findall(passage.text):
        return not any(first <= int(year) <= last for year in years)
    return int((passage.page.published or "9999")[:4]) < first
