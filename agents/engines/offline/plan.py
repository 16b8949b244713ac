"""Reading a request, and planning a query for each of its parts."""

import re

from ...text.answers import asked_for
from ...text.clauses import clauses_of
from ...text.language import detect_language
from ...text.questions import parts_of
from ..base import Brief, NewQuery, Plan

_EXCLUSION = re.compile(
    r"(?:[,;(]\s*|(?<=[?.])\s+)(?:please )?(?:excluding|exclude|ignoring|ignore"
    r"|leaving out|leave out|not counting|apart from|other than"
    r"|(?:do not|don.t) (?:include|cover|use)) ([^,;?.()]+)[).]?",
    re.I,
)
_WHEN = r"(?:[A-Z][a-z]+ )?(?:1[5-9]|20)\d\d"
_TIME_WINDOW = re.compile(
    rf"\b(?:(?:between|from) {_WHEN} (?:and|to|until) {_WHEN}"
    rf"|(?:in|since|before|after|until|during) {_WHEN}"
    r"|(?:in|over|during) the (?:last|past) (?:\w+ )?(?:day|week|month|year|decade)s?)\b"
)
_AUDIENCE = re.compile(
    r"\b(?:write|explain|summari[sz]e)(?: it| this)? (?:for|to) ([^,;?.]+)", re.I
)
_WANTED = {
    "money": "an amount",
    "number": "a figure",
    "date": "a date",
    "cause": "a reason",
    "name": "a name",
}


def plan(question: str, breadth: int) -> Plan:
    """Return the brief and up to `breadth` queries; further parts wait for the next round."""
    asked = without_exclusions(question)
    window, audience = _TIME_WINDOW.search(question), _AUDIENCE.search(question)
    brief = Brief(
        question=question,
        language=detect_language(question),
        goal=f"Find what the sources say, in their own words, on: {asked}",
        audience=audience[1] if audience else None,
        time_window=window[0] if window else None,
        exclusions=tuple(found.strip() for found in _EXCLUSION.findall(question)),
        criteria=tuple(
            f"A quote gives {_WANTED.get(asked_for(part) or '', 'an answer')} for: {part}"
            for part in parts_of(asked)
        ),
    )
    return Plan(brief, tuple(queries_for(question)[:breadth]))


def queries_for(question: str) -> list[NewQuery]:
    """Return a query for each part of a question, or for each clause of a long one."""
    asked = without_exclusions(question)
    texts = [text for part in parts_of(asked) for text in clauses_of(part) or [part]]
    return [
        NewQuery(text, "It is a part of the question.", max(0.5, round(0.9 - 0.05 * place, 2)))
        for place, text in enumerate(text for text in texts if text != question)
    ]


def without_exclusions(question: str) -> str:
    """Return a question without what it asks to leave out, which must not be searched for."""
    return _EXCLUSION.sub("", question).strip() or question
