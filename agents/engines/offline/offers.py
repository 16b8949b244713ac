"""What each statement offers as its answer to a question."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ....ontology.structure import Structure
from ....store.views.records import Quote, StatementView
from ...text.asking import Asked, read_answers
from ...text.cues import cue
from ...text.names import find_names
from ...text.negation import clauses
from ...text.sentences import split_sentences
from ...text.statements import read_scope, read_time
from ...text.synonyms import synonyms
from ...text.terms import terms

_BY_SYNONYM = 0.8
_BY_CONTEXT = 0.5
_PLANNED = 0.4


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
    own = set(terms(sentence))
    around = {t for q in statement.quotes for t in terms(f"{q.text} {q.title or ''}")}
    named = {term for name in find_names(asked.text) for term in terms(name.text)}

    def credit(term: str) -> float:
        if term in own:
            return 1.0
        if term not in named and synonyms(term) & own:
            return _BY_SYNONYM
        return _BY_CONTEXT if term in around else 0.0

    return sum(map(credit, asked.terms)) / max(len(asked.terms), 1)


def read_offers(asked: Asked, statements: Sequence[StatementView]) -> Iterator[Offer]:
    """Yield every value of the kind asked for in the statements' quotes."""
    asks_plan = bool(cue("planned").search(asked.text))
    for statement in statements:
        for sentence in sentences_of(statement):
            cover = coverage(asked, sentence, statement)
            for answer in read_answers(sentence, asked) if cover else ():
                mention, score = answer.mention, answer.fit
                label = sentence[mention.start : mention.end]
                clause = next((c for c in clauses(sentence) if label in c.text), None)
                lead_in = clause.text.partition(label)[0] if clause else ""
                if cue("negators").search(lead_in):
                    continue
                if not asks_plan and cue("planned").search(lead_in):
                    score *= _PLANNED
                value = replace(
                    mention.value,
                    scope=read_scope(sentence, mention),
                    time=read_time(sentence, mention, statement.quotes[0].published),
                )
                yield Offer(statement, sentence, label, value, cover, score)
