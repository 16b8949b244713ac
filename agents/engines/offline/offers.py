"""What each statement offers as its answer to a question."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from ....ontology.structure import Structure
from ....store.views.records import Quote, StatementView
from ...text.asking import Asked
from ...text.candidates import read_answers
from ...text.cues import cue
from ...text.names import find_names
from ...text.namesakes import is_about_namesake
from ...text.predication import read_predication
from ...text.quantities import Mention
from ...text.sentences import split_sentences
from ...text.statements import denies_value, lead_in, read_scope, read_time
from ...text.tagging import tag
from ...text.terms import terms

_BY_CONTEXT = 0.5
_PLANNED = 0.4
_NEAR = 50
_DIFFERENCE = re.compile(r" (?:more|less|fewer|off|extra|cheaper|higher|lower|above|below)\b")
LEANS = re.compile(r"\W*(?:it|its|he|she|they|we|i)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Offer:
    """One answer in one sentence of a statement's quotes.

    Attributes:
        label: The answer in the sentence's own words.
        cover: How much of the question the sentence speaks of, from 0 to 1.
        score: How sure it is that this is the sentence's answer, from 0 to 1.
    """

    statement: StatementView
    sentence: str
    label: str
    value: Structure
    cover: float
    score: float

    @property
    def quote(self) -> Quote:
        """The first quote, which tells the source."""
        return self.statement.quotes[0]


def sentences_of(statement: StatementView) -> list[str]:
    """Return the sentences of a statement's quotes, but for questions."""
    found = [q.text[a:b] for q in statement.quotes for a, b in split_sentences(q.text)]
    return [sentence for sentence in found if not sentence.endswith(("?", "？"))]


def coverage(asked: Asked, sentence: str, statement: StatementView) -> float:
    """Return how much of a question the sentence speaks of; its surroundings count for less."""
    around = {t for q in statement.quotes for t in terms(f"{q.text} {q.title or ''}")}
    credit = dict.fromkeys(asked.terms & around, _BY_CONTEXT) | asked.matches(terms(sentence))
    return sum(credit.values()) / max(len(asked.terms), 1)


def directness(asked: Asked, sentence: str) -> float:
    """Return how much a sentence has of what a question asks, if it names what that is about."""
    met = asked.matches(terms(sentence)).keys()
    if asked.named and not asked.named & met and not LEANS.match(sentence):
        return 0.0
    told = asked.terms - asked.named
    return max(
        len(part & met) / len(part) if part else 1.0 for part in (told, told - asked.focus or told)
    )


def make_offer(
    statement: StatementView, sentence: str, mention: Mention, cover: float, score: float
) -> Offer:
    """Return a value of a sentence as an offer, with its scope and time."""
    value = replace(
        mention.value,
        scope=read_scope(sentence, mention),
        time=read_time(sentence, mention, statement.quotes[0].published),
    )
    return Offer(statement, sentence, sentence[mention.start : mention.end], value, cover, score)


def is_intended(sentence: str, mention: Mention) -> bool:
    """Whether a value is only planned, supposed or allowed."""
    before = lead_in(sentence, mention)
    near = sentence[max(0, mention.start - _NEAR) : mention.end + _NEAR // 2]
    capped = mention.value.unit and cue("ceiling").search(near)
    return bool(cue("planned").search(before) or capped)


def _has_other_subject(asked: Asked, sentence: str, mention: Mention) -> bool:
    """Whether a value is told of a name that the question lacks, and of none that it has."""
    subject, _ = read_predication(sentence, mention)
    if not asked.named or asked.named.intersection(terms(sentence)):
        return False
    return any(name.text in (subject or "") for name in find_names(sentence))


def _holds_other_office(asked: Asked, sentence: str, mention: Mention) -> bool:
    """Whether a name has the title asked for, but elsewhere, as in "Orlen CEO Mara Quell"."""
    body, title = [None, None, *(w for w in tag(sentence) if w.end <= mention.start)][-2:]
    if not (body and title and asked.named and asked.matches(title.terms).keys() - asked.named):
        return False
    return body.part == "name" and not asked.matches(body.terms)


def _is_succeeded(asked: Asked, sentence: str, mention: Mention) -> bool:
    """Whether a name is the former holder's, as in "replacing Mara Quell", and not asked for."""
    ends = [found.end() + 1 for found in cue("succession").finditer(sentence)]
    return mention.start in ends and not cue("succession").search(asked.text)


def read_offers(asked: Asked, statements: Sequence[StatementView]) -> Iterator[Offer]:
    """Yield every value of the kind asked for in the statements' quotes."""
    asks_plan = bool(cue("planned", "ceiling").search(asked.text))
    # An answer need not repeat the question, as long as its source speaks of the matter.
    apt = {s.quotes[0].document for s in statements if coverage(asked, s.quoted, s)}
    for statement in (s for s in statements if s.quotes[0].document in apt):
        for sentence in sentences_of(statement):
            if is_about_namesake(asked.text, sentence):
                continue
            cover = coverage(asked, sentence, statement)
            for answer in read_answers(sentence, asked):
                mention, score = answer.mention, answer.fit * (1 + cover) / 2
                is_amount = isinstance(mention.value.value, Decimal)
                if not asks_plan and is_intended(sentence, mention):
                    score *= 0 if is_amount else _PLANNED
                foreign = (
                    _DIFFERENCE.match(sentence, mention.end)
                    or _has_other_subject(asked, sentence, mention)
                    if is_amount
                    else asked.kind == "person"
                    and any(
                        test(asked, sentence, mention)
                        for test in (_holds_other_office, _is_succeeded)
                    )
                )
                if score and not foreign and not denies_value(sentence, mention):
                    yield make_offer(statement, sentence, mention, cover, score)
