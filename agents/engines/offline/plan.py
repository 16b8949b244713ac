"""Reads a request, and plans a query for each of its parts."""

import re

from ...text.language import detect_language
from ...text.questions import parts_of
from ..records import Brief, NewQuery, Plan

_EXCLUSION = re.compile(
    r"(?:[,;(]\s*|(?<=[?.])\s+)(?:please )?(?:excluding|exclude|ignoring|ignore"
    r"|leaving out|leave out|not counting|apart from|other than"
    r"|(?:do not|don.t) (?:include|cover|use)) ([^,;?.()]+)[).]?",
    re.IGNORECASE,
)
_MOST_PARTS = 12


def plan(question: str) -> Plan:
    """Return the brief and the queries. What is to be left out is not searched for."""
    parts = parts_of(_EXCLUSION.sub("", question).strip() or question)[:_MOST_PARTS]
    brief = Brief(
        question=question,
        language=detect_language(question),
        exclusions=tuple(found.strip() for found in _EXCLUSION.findall(question)),
        criteria=tuple(f"A quote answers: {part}" for part in parts),
    )
    queries = (NewQuery(part, "It is a part of the question.", 0.9) for part in parts)
    return Plan(brief, tuple(query for query in queries if query.text != question))
