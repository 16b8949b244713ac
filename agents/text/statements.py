"""Reading a sentence as a statement: its parts, its speaker and the names in it."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import takewhile

from ...ontology.structure import Structure
from ...ontology.text import one_line
from ...ontology.values import PartialDate
from ..documents.page import Page
from .asking import read_question
from .candidates import read_answers
from .cues import cue
from .dates import read_dates
from .names import find_names, full_name, is_demonym
from .negation import clauses, is_negated
from .predication import read_predication
from .quantities import Mention, read_values
from .references import resolve
from .speakers import read_speaker
from .tagging import NOMINAL, is_common, tag

_MOST_ENTITIES = 8
_NEGATED = 7
_LIMIT_BEFORE = 60
_LIMIT_AFTER = 30
_NAME_FIT = 0.45


@dataclass(frozen=True)
class Reading:
    """What a sentence says, who says it, and whom or what it names."""

    structure: Structure
    speaker: str | None
    entities: tuple[str, ...]


def read_statement(page: Page, start: int, end: int, question: str) -> Reading:
    """Read a span of a page. Of several values, the one that answers the question is taken."""
    text = page.text[start:end]
    mention = _value(text, question)
    speaker, standing = read_speaker(page.text, start, end, mention and start + mention.end)
    speaker = speaker and full_name(speaker, page.title or "")
    subject, attribute = read_predication(text, mention)
    if subject and subject.lower() in ("he", "she"):
        subject = resolve(subject, page.text, start + _place(subject, text))
    elif subject and subject.lower() in ("i", "we", "it", "they", "this", "there", "you"):
        subject = speaker if subject == "I" else None
    elif subject:
        subject = full_name(subject, page.text) if subject.istitle() else subject
    structure = replace(
        mention.value if mention else Structure(),
        subject=subject and one_line(subject),
        attribute=attribute,
        scope=read_scope(text, mention) if mention else None,
        time=read_time(text, mention, page.published),
        standing=standing,
        negated=denies_value(text, mention) if mention else is_negated(text),
    )
    return Reading(structure, speaker, _entities(text, page.text, speaker, subject))


def _place(word: str, text: str) -> int:
    return next((each.start for each in tag(text) if each.text == word), 0)


def lead_in(text: str, mention: Mention) -> str:
    """Return the words of a value's clause that come before it."""
    last = clauses(text[: mention.start] + "…")[-1:]
    return last[0].text if last else ""


def denies_value(text: str, mention: Mention) -> bool:
    """Whether a "not" stands shortly before the value."""
    return bool(cue("negators").search(" ".join(lead_in(text, mention).split()[-_NEGATED:])))


def _value(text: str, question: str) -> Mention | None:
    answers = [
        answer
        for asked in read_question(question)
        for answer in read_answers(text, asked)[:1]
        if asked.kind in ("date", "money", "number") or answer.fit >= _NAME_FIT
    ]
    if answers:
        return max(answers, key=lambda answer: answer.fit).mention
    values = read_values(text)
    telling = [m for m in values if m.value.unit or _is_day(m.value.value)]
    return next(iter(telling), None)


def _is_day(value: object) -> bool:
    return isinstance(value, PartialDate) and value.count("-") == 2


def read_time(
    text: str, mention: Mention | None, published: PartialDate | None
) -> PartialDate | None:
    """Return the time that a sentence is about: the date nearest to its value."""
    position = mention.start if mention else 0
    for date in sorted(read_dates(text), key=lambda date: abs(date.start - position)):
        if date.iso:
            return date.iso
    relative = re.search(r"\b(last|this|next) year\b", text, re.IGNORECASE)
    if relative and published:
        shift = ("last", "this", "next").index(relative[1].lower()) - 1
        return PartialDate.parse(f"{int(published[:4]) + shift:04}")
    return None


def read_scope(text: str, mention: Mention) -> str | None:
    """Return the words that limit an amount to a measure or a place."""
    if not isinstance(mention.value.value, Decimal):
        return None
    near = max(0, mention.start - _LIMIT_BEFORE), mention.end + _LIMIT_AFTER
    limits = [m for m in cue("limiting").finditer(text) if near[0] <= m.start() <= near[1]]
    if limit := min(limits, key=lambda m: abs(m.start() - mention.end), default=None):
        rest = [word for word in tag(text) if word.start >= limit.end()]
        phrase = list(takewhile(lambda word: word.part in NOMINAL, rest))
        return one_line(text[limit.start() : phrase[-1].end if phrase else limit.end()])
    places = [n for n in find_names(text) if re.search(r"\b[Ii]n (?:the )?\Z", text[: n.start])]
    places = [name for name in places if not name.text.isupper() or len(name.text) == 2]
    return min(places, key=lambda name: abs(name.start - mention.end)).text if places else None


def _entities(text: str, page: str, speaker: str | None, subject: str | None) -> tuple[str, ...]:
    names = [full_name(one_line(name.text), page) for name in find_names(text)]
    names += [
        n for n in (speaker, subject) if n and " " in n and n in (m.text for m in find_names(n))
    ]
    return tuple(name for name in dict.fromkeys(names) if _is_entity(name, page))[:_MOST_ENTITIES]


def _is_entity(name: str, page: str) -> bool:
    """A common word is a name only if the page keeps capitalising it inside sentences."""
    if name.isupper():
        return len(name) > 2 or name in ("US", "UK", "EU", "UN")
    if tag(name.lower())[0].part == "adjective" and " " not in name:
        return False
    if not all(map(is_common, name.split())):
        return not is_demonym(name)
    inside = len(re.findall(rf"[a-z,] {re.escape(name)}\b", page))
    return inside > (0 if " " in name else 1) and inside > page.count(f" {name.lower()} ")
