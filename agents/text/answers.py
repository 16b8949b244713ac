"""A quick test of whether a sentence offers the kind of answer that a question asks for."""

import re

from .asking import read_question
from .wordlists import word_patterns

VALUES = ("money", "number", "date")

_LONGEST_SIMPLE_QUESTION = 25
_WHY = re.compile(
    r"^(?:why|warum|wieso|weshalb|pourquoi|what (?:caused|led to)|what\b.*\b(?:reasons?|causes?))\b"
    r"|\bpor qué\b|为什么|為什麼|为何|なぜ|どうして",
    re.I,
)


def asked_for(question: str) -> str | None:
    """Return `money`, `number`, `date`, `cause` or `name`, if a short question asks for one."""
    if len(question.split()) > _LONGEST_SIMPLE_QUESTION:
        return None
    if _WHY.search(question):
        return "cause"
    kind = next((asked.kind for asked in read_question(question)), None)
    return kind if kind in VALUES else "name" if kind in ("person", "place") else None


def offers(kind: str, sentence: str) -> bool:
    """Say whether the sentence holds something of that kind."""
    return bool(word_patterns("offers")[kind].search(sentence))
