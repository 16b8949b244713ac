"""Statements that say the same thing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from ...ontology.records import Statement
from ...store.views.records import StatementView
from ..meaning.base import Meaning
from ..text.agreement import agree
from ..text.names import same_name
from ..text.quantities import read_values
from ..text.terms import terms

_SHARED_TERMS = 0.6  # Only statements with this much of their terms in common are compared.
_ENTAILED = 0.9
_RAREST_TERMS = 4
_CANDIDATES = 8
_BUCKET = 40


def similar(statements: Sequence[Statement], some: Sequence[Statement]) -> list[Statement]:
    """Return the statements most of whose terms are in `some`, as those of a twin must be."""
    known = frozenset[str]().union(*(_words(one.text) for one in some))
    words = ((one, _words(one.text)) for one in statements)
    return [one for one, own in words if len(own & known) >= _SHARED_TERMS * len(own)]


@lru_cache(maxsize=16_384)
def _words(text: str) -> frozenset[str]:
    return frozenset(terms(text))


def find_twins(meaning: Meaning, statements: Sequence[StatementView]) -> dict[str, str]:
    """Map each duplicate's id to its original: an earlier original, or else the first given."""
    twins = {one.id: one.twin for one in statements if one.twin not in ("", one.id)}
    originals = set(twins.values())
    single = [one for one in statements if one.id not in twins]
    pairs = list(_candidates(sorted(single, key=lambda one: one.id not in originals)))
    reworded = [(a, b) for a, b in pairs if a.text != b.text]
    # The longer of the two has to entail the shorter.
    texts = [sorted((a.text, b.text), key=len, reverse=True) for a, b in reworded]
    verdicts = meaning.entailment([(premise, claim) for premise, claim in texts])
    entailed = {
        (a.id, b.id) for (a, b), v in zip(reworded, verdicts, strict=True) if v.entails >= _ENTAILED
    }
    for first, later in pairs:
        is_free = first.id not in twins and later.id not in twins and later.id not in originals
        if is_free and (first.text == later.text or (first.id, later.id) in entailed):
            twins[later.id] = first.id
    return twins


def _candidates(
    statements: Sequence[StatementView],
) -> Iterator[tuple[StatementView, StatementView]]:
    """Yield the pairs, the earlier first, that share most terms and differ in nothing exact."""
    words = [_words(one.text) for one in statements]
    frequency = Counter(word for own in words for word in own)
    index: defaultdict[str, list[int]] = defaultdict(list)
    for position, (statement, own) in enumerate(zip(statements, words, strict=True)):
        # Twins share most terms, so they share one of the rarest that are not unique.
        keys = sorted((frequency[word], word) for word in own if frequency[word] > 1)
        met = Counter(n for _, word in keys[:_RAREST_TERMS] for n in index[word][:_BUCKET])
        for other, _ in met.most_common(_CANDIDATES):
            shared = len(own & words[other]) / len(own | words[other])
            if shared >= _SHARED_TERMS and _same_details(statements[other], statement):
                yield statements[other], statement
        for word in own:
            index[word].append(position)


def _same_details(a: StatementView, b: StatementView) -> bool:
    """Say whether two statements have the same speaker and values, and neither only alleges."""
    if a.speaker and b.speaker and not same_name(a.speaker, b.speaker):
        return False
    standings = {a.structure.standing, b.structure.standing}
    if len(standings) > 1 and standings & {"alleged", "denied"}:
        return False
    ours, theirs = ([mention.value for mention in read_values(one.text)] for one in (a, b))
    return len(ours) == len(theirs) and all(any(agree(x, y) for y in theirs) for x in ours)
