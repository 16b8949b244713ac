"""Conflicts that no query asked about: nearly the same words, with another value or a "not"."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from ....ontology.structure import Structure
from ....store.views.records import StatementView
from ...text.agreement import comparable
from ...text.asking import Asked
from ...text.contradiction import reversal
from ...text.cues import cue
from ...text.language import detect_language
from ...text.names import find_names
from ...text.namesakes import is_about_namesake
from ...text.negation import clauses, without_preamble
from ...text.quantities import read_quantities, read_values
from ...text.tagging import tag
from ...text.terms import terms
from .offers import Offer, is_intended, make_offer, sentences_of
from .rivals import Side, cluster, elsewhere

_ALIKE = 0.7
_LEAST_TERMS = 3
_KEYS = 2
_BUCKET = 12
_ON_THE_MATTER = 0.5


@dataclass(frozen=True)
class _Saying:
    """A clause, with its terms but for those of its value."""

    offer: Offer
    text: str
    terms: frozenset[str]


def _sayings(statement: StatementView) -> Iterator[_Saying]:
    for sentence in sentences_of(statement):
        values = read_values(sentence)
        for clause in clauses(sentence):
            if cue("undecided").search(clause.text):
                continue
            text = without_preamble(clause.text)
            start = sentence.find(text)
            own = frozenset(terms(cue("negators").sub("", text)))
            yield _Saying(Offer(statement, sentence, text, Structure(), 1, 1), text, own)
            value = next((m for m in values if start <= m.start < start + len(text)), None)
            passing = clause.negative or cue("moving").search(text)
            if value and find_names(text) and not passing and not is_intended(sentence, value):
                offer = make_offer(statement, sentence, value, 1, 1)
                yield _Saying(
                    offer, sentence[start : value.start].strip(), own - set(terms(offer.label))
                )


def _alike(sayings: Sequence[_Saying]) -> Iterator[list[_Saying]]:
    """Group sayings with nearly the same terms. They meet through their rarest ones."""
    frequency = Counter(term for saying in sayings for term in saying.terms)
    index: defaultdict[str, list[list[_Saying]]] = defaultdict(list)
    groups: list[list[_Saying]] = []
    for saying in sayings:
        keys = sorted((frequency[term], term) for term in saying.terms if frequency[term] > 1)
        for group in (group for _, key in keys[:_KEYS] for group in index[key][:_BUCKET]):
            theirs = group[0].terms
            if len(saying.terms & theirs) >= _ALIKE * max(len(saying.terms), len(theirs)):
                group.append(saying)
                break
        else:
            groups.append([saying])
            for term in saying.terms:
                index[term].append(groups[-1])
    return (group for group in groups if len(group) > 1)


def _names(saying: _Saying) -> set[str]:
    return {term for name in find_names(saying.text) for term in terms(name.text)}


def _point(saying: _Saying) -> str:
    """Turn the words before a value into a heading: "The dam opened on" is about when it did."""
    words = list(tag(saying.text))
    while words and words[-1].part in ("preposition", "auxiliary", "determiner"):
        words.pop()
    said = saying.text[: words[-1].end] if words else saying.offer.sentence
    copular = any(word.part == "auxiliary" for word in tag(saying.text)[len(words) :])
    if copular or not words or detect_language(saying.offer.sentence) != "en":
        return said
    asking = "What" if isinstance(saying.offer.value.value, Decimal) else "When"
    return f"{asking} {said if words[0].part == 'name' else said[0].lower() + said[1:]}"


def renumbered(asked: Asked, statements: Sequence[StatementView]) -> list[Side]:
    """Return the sides of a sentence on the question that sources give with different amounts.

    It needs no grammar, so it serves in languages whose questions are not understood.
    """
    frames: defaultdict[tuple[str, str], list[Offer]] = defaultdict(list)
    for statement in statements:
        for sentence in sentences_of(statement):
            met = asked.matches(terms(sentence)).keys()
            cover = len(met) / max(len(asked.terms), 1)
            apt = cover >= _ON_THE_MATTER and met - asked.named
            passing = cue("moving", "negators").search(sentence)
            if not apt or passing or is_about_namesake(asked.text, sentence):
                continue
            # A bare number may be a name, as in "line 5".
            for amount in (m for m in read_quantities(sentence) if m.value.unit):
                frame = sentence[: amount.start], sentence[amount.end :]
                frames[frame].append(make_offer(statement, sentence, amount, cover, cover))
    for first, *rest in sorted(frames.values(), key=lambda offers: -offers[0].cover):
        rivals = [o for o in rest if comparable(o.value, first.value) and not elsewhere(o, first)]
        if len(sides := cluster([first, *rivals])) > 1:
            return sorted(sides, key=len, reverse=True)
    return []


def restated_otherwise(statements: Sequence[StatementView]) -> Iterator[tuple[str, list[Side]]]:
    """Yield each matter on which the same words are said with different outcomes, and the sides."""
    sayings = [s for each in statements for s in _sayings(each) if len(s.terms) >= _LEAST_TERMS]
    for valued in (True, False):
        for group in _alike([s for s in sayings if (s.offer.value.value is not None) == valued]):
            first = group[0]
            offers = [saying.offer for saying in group if _names(saying) == _names(first)]
            if valued:
                lead = first.offer
                rivals = [
                    o for o in offers if comparable(o.value, lead.value) and not elsewhere(o, lead)
                ]
                sides = sorted(cluster(rivals), key=len, reverse=True)
            else:
                against = [offer for offer in offers if reversal(first.text, offer.label)]
                sides = [[offer for offer in offers if offer not in against], against]
            if len(sides) > 1 and all(sides):
                yield _point(first) if valued else first.text, sides
