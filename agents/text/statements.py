"""Reading a sentence as a statement: its parts, its speaker and the names in it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import dropwhile, takewhile

from ...ontology.structure import Structure
from ...ontology.text import one_line
from ...ontology.values import PartialDate
from ..search.base import Page
from .asking import read_answers, read_question
from .cues import cue
from .dates import read_dates
from .names import find_names, full_name
from .negation import clauses, is_negated
from .quantities import Mention, date_value, read_quantities
from .speakers import STANDINGS, read_speaker, resolve
from .tagging import Word, is_common, tag

_NOMINAL = ("name", "noun", "adjective", "determiner", "possessive")
_MOST_ENTITIES = 8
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
    speaker, standing = read_speaker(page.text, start, end)
    mention = _value(text, question)
    subject, attribute = _predication(text, mention)
    if subject and subject.lower() in ("he", "she"):
        subject = resolve(subject, page.text, start + text.find(subject))
    elif subject and subject.lower() in ("i", "we", "it", "they", "this", "that", "there"):
        subject = speaker if subject == "I" else None
    elif subject:
        subject = full_name(subject, page.text) if subject.istitle() else subject
    written = (mention.value.value_text or "") if mention else ""
    holding = [clause for clause in clauses(text) if written and written in clause.text]
    structure = replace(
        mention.value if mention else Structure(),
        subject=subject and one_line(subject),
        attribute=attribute,
        scope=read_scope(text, mention) if mention else None,
        time=read_time(text, mention, page.published),
        standing=standing,
        negated=holding[0].negator is not None if holding else is_negated(text),
    )
    return Reading(structure, speaker, _entities(text, page.text, speaker, subject))


def _value(text: str, question: str) -> Mention | None:
    answers = [
        answer
        for asked in read_question(question)
        for answer in read_answers(text, asked)[:1]
        if asked.kind in ("date", "money", "number") or answer.fit >= _NAME_FIT
    ]
    if answers:
        return max(answers, key=lambda answer: answer.fit).mention
    amounts = [mention for mention in read_quantities(text) if mention.value.unit]
    dates = [date_value(text, date) for date in read_dates(text) if date.day and date.year]
    return next(iter(amounts + dates), None)


def _predication(text: str, mention: Mention | None) -> tuple[str | None, str | None]:
    """Return the subject and the verb phrase of the clause that holds the value."""
    words = tag(text)
    found: list[tuple[int, str, str]] = []
    for index, word in enumerate(words):
        before = list(dropwhile(lambda w: w.part == "adverb", reversed(words[:index])))
        if not before or not _is_verb(words, index) or cue(*STANDINGS).fullmatch(word.text):
            continue
        phrase = list(takewhile(lambda w: w.part in _NOMINAL or w.text == "of", before))[::-1]
        if before[0].part == "pronoun" and before[0].text not in ("who", "which"):
            phrase = before[:1]
        phrase = list(dropwhile(lambda w: w.part not in (*_NOMINAL, "pronoun"), phrase))
        if phrase and phrase[-1].part in ("name", "noun", "pronoun"):
            subject = text[phrase[0].start : phrase[-1].end]
            found.append((word.start, subject, _verb_phrase(words[index:], phrase, mention)))
    earlier = [each for each in found if mention and each[0] < mention.start]
    _, subject, attribute = (earlier[-1:] or found or [(0, None, None)])[0]
    return subject, attribute or None


def _is_verb(words: Sequence[Word], index: int) -> bool:
    """A noun of the lexicon is a verb where an amount follows it: "the line cost €4m"."""
    word, rest = words[index], words[index + 1 : index + 3]
    if word.part in ("verb", "auxiliary"):
        return not word.text.endswith("ing")
    return word.part == "noun" and bool(rest) and rest[0].text in ("$", "€", "£", "about")


def _verb_phrase(words: Sequence[Word], subject: Sequence[Word], mention: Mention | None) -> str:
    """Return the verb and its object; after "is", the subject's own nouns say what is told."""
    limit = mention.start if mention and mention.start > words[0].start else words[-1].end
    inner = takewhile(lambda w: w.end <= limit and w.part not in ("mark", "conjunction"), words)
    content = [word.text for word in inner if word.terms and word.part != "number"]
    nouns = [word.text for word in subject if word.part in ("noun", "adjective")]
    return " ".join(content[:4] or nouns)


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
    limits = sorted(cue("limiting").finditer(text), key=lambda m: abs(m.start() - mention.end))
    if limits:
        rest = [word for word in tag(text) if word.start >= limits[0].end()]
        phrase = list(takewhile(lambda word: word.part in _NOMINAL, rest))
        return one_line(text[limits[0].start() : phrase[-1].end if phrase else limits[0].end()])
    places = [n for n in find_names(text) if re.search(r"\b[Ii]n (?:the )?\Z", text[: n.start])]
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
        return not re.fullmatch(r"\w+(?:ian|ican|ese|ish)s?", name)
    inside = len(re.findall(rf"[a-z,] {re.escape(name)}\b", page))
    return inside > (0 if " " in name else 1) and inside > page.count(f" {name.lower()} ")
