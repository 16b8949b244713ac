"""A quick test of whether a sentence offers the kind of answer that a question asks for."""

import re
from functools import lru_cache

from .asking import read_question
from .clauses import is_clause
from .wordlists import word_patterns

VALUES = ("money", "number", "date")

_LONGEST_SIMPLE_QUESTION = 25
_WHY = re.compile(
    r"^(?:why|warum|wieso|weshalb|pourquoi|what (?:caused|led to)|what\b.*\b(?:reasons?|causes?))\b"
    r"|\bpor qué\b|为什么|為什麼|为何|なぜ|どうして",
    re.I,
)
_WHAT_HAPPENED = re.compile(
    r"^what(?:.s| has| have| is| was)? (?:happen|c[ao]me (?:out|of)"
    r"|emerg|known|revealed|going on|new\b)"
    r"|^what (?:do|did|have) we (?:know|learn)|^what\b.*\b(?:outcomes?|results?|findings|latest)\b"
    r"|^(?:tell me about|summari[sz]e|give me an overview)",
    re.I,
)
_OPEN = re.compile(
    r"^(?:how|wie|explain|describe|compare|what (?:are|were|went|changed)"
    r"|what\b.*\b(?:say|said|think|testify|tell|claim|argue|reveal|find|announce|propose|require"
    r"|doing|do about|effects?|impacts?|role))\b|如何|怎么|怎样|どのように",
    re.I,
)
_PAST = re.compile(r"^(?:\w+ ){0,4}?(?:did|was|were|won|came|went|had|\w{2,}[^e\W]ed)\b", re.I)
_PRESENT = re.compile(r"(?:\w+ ){0,4}?(?:is|are|do|does)\b", re.I)
_PLANS = re.compile(r"\b(?:plan|expect|predict|forecast|promis|propos|warn|say|said|would)", re.I)
_FACTUAL = re.compile(
    r"^(?:wh\w+|is|are|was|were|d(?:o|oes|id)|ha[sd]|have|can|will)\b|[?？]$", re.I
)


@lru_cache(maxsize=256)
def asked_for(question: str) -> str | None:
    """Return `money`, `number`, `date`, `name`, `cause` or `outcome`, if it is asked for."""
    if len(question.split()) > _LONGEST_SIMPLE_QUESTION or is_clause(question):
        return None
    if _WHY.search(question):
        return "cause"
    if _WHAT_HAPPENED.search(question):
        return "outcome"
    kind = next((asked.kind for asked in read_question(question)), None)
    return kind if kind in VALUES else "name" if kind in ("person", "place") else None


def is_open_ended(question: str) -> bool:
    """Say whether a question calls for an account, and not for one fact or a yes or no."""
    if kind := asked_for(question):
        return kind in ("cause", "outcome")
    return bool(_OPEN.search(question)) or not _FACTUAL.search(question)


def is_about_past(question: str) -> bool:
    """Say whether an English question asks what happened, and not what is or was to be."""
    foresees = word_patterns("manner")["supposing"].search(question)
    return bool(_PAST.match(question)) and not (
        foresees or _PRESENT.match(question) or _PLANS.search(question)
    )


def offers(kind: str, sentence: str) -> bool:
    """Say whether the sentence holds something of that kind."""
    return bool(word_patterns("offers")[kind].search(sentence))
