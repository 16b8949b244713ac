"""Statements and queries that say the same thing."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ...store.views.records import StatementView
from ..text.agreement import agree, same_time
from ..text.asking import read_question
from ..text.cues import cue
from ..text.names import find_names, name_words, same_name
from ..text.negation import opposed
from ..text.opposites import opposite_words
from ..text.quantities import read_values
from ..text.speakers import STANDINGS
from ..text.terms import terms

_SAME = 0.7
_SAME_WITH_VALUE = 0.55
_SAME_QUERY = 0.8
_KEYS = 4
_CANDIDATES = 8
_BUCKET = 40


@dataclass(frozen=True)
class _Gist:
    statement: StatementView
    words: frozenset[str]


def _overlap(a: frozenset[str], b: frozenset[str]) -> float:
    return len(a & b) / max(len(a | b), 1)


def _share_a_passage(a: StatementView, b: StatementView) -> bool:
    pairs = ((p, q) for p in a.quotes for q in b.quotes if p.document == q.document)
    return any(p.start < q.end and q.start < p.end for p, q in pairs)


def _differ(a: str, b: str, *, fuller: bool = False) -> bool:
    """Whether two similar texts part over a negation, a value, a name or a direction.

    With `fuller`, one of them may give values that the other leaves out.
    """
    if len(cue("negators").findall(a)) != len(cue("negators").findall(b)) or opposed(a, b):
        return True
    if any(bool(cue(c).search(a)) != bool(cue(c).search(b)) for c in ("negatives", "planned")):
        return True
    left, right = ([mention.value for mention in read_values(text)] for text in (a, b))
    within = (
        all(any(agree(x, y) for y in q) for x in p) for p, q in ((left, right), (right, left))
    )
    if not (any(within) if fuller else all(within)):
        return True
    ours, theirs = ([w for n in find_names(text) for w in name_words(n.text)] for text in (a, b))
    if set(ours) - set(name_words(b)) and set(theirs) - set(name_words(a)):
        return True
    # "A sued B" is not "B sued A".
    shared = {*ours, *theirs} & set(name_words(a)) & set(name_words(b))
    orders = {tuple(dict.fromkeys(w for w in name_words(text) if w in shared)) for text in (a, b)}
    if len(orders) > 1:
        return True
    return opposite_words(a, b) is not None


def _are_twins(a: _Gist, b: _Gist) -> bool:
    first, second = a.statement, b.statement
    x, y = first.structure, second.structure
    valued = x.value is not None and y.value is not None
    reworded = _share_a_passage(first, second) and (a.words <= b.words or b.words <= a.words)
    if not reworded and _overlap(a.words, b.words) < (_SAME_WITH_VALUE if valued else _SAME):
        return False
    if first.speaker and second.speaker and not same_name(first.speaker, second.speaker):
        return False
    if first.text == second.text:
        return True
    if x.negated != y.negated or not same_time(x.time, y.time) or (valued and not agree(x, y)):
        return False
    if x.scope and y.scope and set(terms(x.scope)) != set(terms(y.scope)):
        return False
    # An allegation is no twin of the same thing told as fact.
    if {x.standing, y.standing} & {"alleged", "denied"} and x.standing != y.standing:
        return False
    return not _differ(first.text, second.text, fuller=reworded)


def find_twins(statements: Sequence[StatementView]) -> dict[str, str]:
    """Map each duplicate's id to its original: an earlier original, or else the first given."""
    gists = [
        _Gist(s, frozenset(t for t in terms(cue(*STANDINGS).sub("", s.text)) if t[0].isalpha()))
        for s in statements
    ]
    originals = {s.twin for s in statements if s.twin != s.id}
    gists.sort(key=lambda gist: gist.statement.id not in originals)
    frequency = Counter(word for gist in gists for word in gist.words)
    index: defaultdict[str, list[int]] = defaultdict(list)
    twins: dict[str, str] = {}
    for position, gist in enumerate(gists):
        statement = gist.statement
        if statement.twin not in ("", statement.id):
            twins[statement.id] = statement.twin
            continue
        # Twins share most words, so they share one of the rarest that are not unique.
        keys = sorted((frequency[w], w) for w in gist.words if frequency[w] > 1)[:_KEYS]
        met = Counter(other for _, word in keys for other in index[word][:_BUCKET])
        candidates = [gists[other] for other, _ in met.most_common(_CANDIDATES)]
        twin = next((other for other in candidates if _are_twins(other, gist)), None)
        if twin and statement.id not in originals:
            twins[statement.id] = twin.statement.id
        else:
            for word in gist.words:
                index[word].append(position)
    return twins


def same_query(a: str, b: str) -> bool:
    """Whether two queries ask the same: the same terms, for the same kind of answer."""
    if a.casefold().split() == b.casefold().split():
        return True
    if _overlap(frozenset(terms(a)), frozenset(terms(b))) < _SAME_QUERY or _differ(a, b):
        return False
    if len(read_question(a)) != len(read_question(b)):
        return False
    asks = [{word[0].lower() for word in cue("asking").finditer(text)} for text in (a, b)]
    kinds = [{asked.kind for asked in read_question(text)} for text in (a, b)]
    return not all(asks) or (kinds[0] == kinds[1] and ("why" in asks[0]) == ("why" in asks[1]))
