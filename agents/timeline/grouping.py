"""Finds the accounts that tell of one event, without a language model."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from math import log

from ...ontology.values import PartialDate
from ..meaning.base import Meaning
from ..text.agreement import agree, same_time
from ..text.dates import without_dates
from ..text.names import find_names, same_name
from ..text.quantities import read_quantities
from ..text.sentences import sentences_of
from ..text.terms import terms

# Shares of the shorter account's terms, weighted by rarity, that the longer one has too.
_WORTH_READING, _SAME_WORDS, _SAME_WORDS_OTHER_DATE = 0.4, 0.7, 0.85
_ENTAILED = 0.8
_COMPARED = 2  # The likeliest events that an account is read against.


@dataclass(frozen=True)
class AccountText:
    """What is compared of an account. A story's first sentence has that story's `headline`."""

    text: str
    time: PartialDate | None
    date_text: str | None
    source: str
    headline: str | None = None

    @property
    def core(self) -> str:
        """Its first sentence without its date."""
        text = without_dates(next(iter(sentences_of(self.text)), self.text))
        words = text.replace(self.date_text or "\0", "").replace(" .", ".").replace(" ,", ",")
        for preposition in ("on", "in"):
            words = words.replace(f" {preposition}.", ".").replace(f" {preposition}  ", " ")
            words = words.removeprefix(f"{preposition.title()},")
        return " ".join(words.split())


def group_accounts(
    meaning: Meaning, accounts: Sequence[AccountText], known: int
) -> list[list[int]]:
    """Return groups of indexes. The first `known` are each of another event already."""
    held = [frozenset(terms(one.core, "en")) for one in accounts]
    counts = Counter(term for one in held for term in one)

    def overlap(a: int, b: int) -> float:
        a_all, b_all, shared = (
            sum(log(1 + len(held) / counts[term]) for term in each)
            for each in (held[a], held[b], held[a] & held[b])
        )
        return shared / (min(a_all, b_all) or 1)

    def recurs(n: int) -> bool:
        """Say whether its own source tells of the like on another date, as of a yearly meeting."""
        return any(
            other.source == accounts[n].source
            and not same_time(other.time, accounts[n].time)
            and overlap(n, m) >= _SAME_WORDS_OTHER_DATE
            for m, other in enumerate(accounts)
        )

    def same(n: int, m: int, time: PartialDate | None) -> bool:
        a, b, share = accounts[n], accounts[m], overlap(n, m)
        if _differ_in_detail(a.core, b.core):
            return False
        if same_time(a.time, time):
            return (share >= _SAME_WORDS and bool(a.time and b.time)) or _entailed(meaning, a, b)
        if a.source == b.source or recurs(n) or recurs(m):
            return False
        if meaning.understands(a.text):
            return share >= _SAME_WORDS and _entailed(meaning, a, b)
        return share >= _SAME_WORDS_OTHER_DATE

    def same_story(n: int, m: int) -> bool:
        a, b = accounts[n], accounts[m]
        if not (a.headline and b.headline and same_time(a.time, b.time) and overlap(n, m)):
            return False
        pairs = [(a.core, b.headline), (b.core, a.headline)]
        return any(one.entails >= _ENTAILED for one in meaning.entailment(pairs))

    groups = [[n] for n in range(known)]
    # An undated account can only be placed once the dated ones are.
    for n in sorted(range(known, len(accounts)), key=lambda n: accounts[n].time is None):
        near = [(overlap(n, m), m, group) for group in groups for m in group]
        likeliest = sorted(near, key=lambda one: -one[0])[:_COMPARED]
        alike = (
            group
            for share, m, group in likeliest
            if share >= _WORTH_READING and same(n, m, accounts[group[0]].time)
        )
        leads = sorted((one for one in near if accounts[one[1]].headline), key=lambda one: -one[0])
        stories = (group for _, m, group in leads[:_COMPARED] if same_story(n, m))
        if group := next(chain(alike, stories), None):
            group.append(n)
        else:
            groups.append([n])
    return [sorted(group) for group in groups]


def _entailed(meaning: Meaning, a: AccountText, b: AccountText) -> bool:
    premise, claim = sorted((a.core, b.core), key=len, reverse=True)
    return meaning.entailment([(premise, claim)])[0].entails >= _ENTAILED


def _differ_in_detail(a: str, b: str) -> bool:
    """Say whether each has a name, or each a figure, that the other lacks."""
    return any(has_own(a, b) and has_own(b, a) for has_own in (_has_own_name, _has_own_figure))


def _has_own_name(text: str, other: str) -> bool:
    theirs = [name.text for name in find_names(other)]
    ours = (name.text for name in find_names(text) if name.text not in other)
    return any(not any(same_name(name, one) for one in theirs) for name in ours)


def _has_own_figure(text: str, other: str) -> bool:
    theirs = read_quantities(other)
    return any(not any(agree(x.value, y.value) for y in theirs) for x in read_quantities(text))
