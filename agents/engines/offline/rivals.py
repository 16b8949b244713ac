"""Grouping the sources' answers to one question into sides."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal

from ....ontology.values import PartialDate
from ...text.agreement import agree, comparable, same_time
from ...text.asking import Asked
from ...text.cues import cue
from ...text.names import find_names, name_words
from ...text.quantities import read_values
from ...text.tagging import has_verb, is_common, is_proper
from ...text.terms import terms
from .offers import Offer, directness

Side = list[Offer]

_MOST_OFFERS = 120
_MOST_SIDES = 4
# The more sources there are, the likelier a stray value is, so the more it takes to be an answer.
_BAR_FOR_TWO = 0.05
_BAR_FOR_MANY = {"date": 0.8, "money": 0.4, "number": 0.4}
_BAR_FOR_WORDS = 0.85
_BAR_FOR_NOUNS = 0.35
_DIRECT = 0.5
_PART = 5
_ECHO = 0.7
_CORROBORATED = 0.6
_LIKELY_TO_CHANGE = 0.1
_SECOND_ANSWER = 0.85
_SQUARELY = 0.9


def cluster(offers: Iterable[Offer]) -> list[Side]:
    """Group offers that agree. Each is compared with the first of each group alone."""
    sides: list[Side] = []
    for offer in sorted(offers, key=lambda offer: -offer.score)[:_MOST_OFFERS]:
        side = next((side for side in sides if agree(side[0].value, offer.value)), None)
        if side is None:
            sides.append([offer])
        else:
            side.append(offer)
    return sides


def sources(side: Side) -> set[str]:
    """Return the documents that give an answer."""
    return {offer.quote.document for offer in side}


def _answers(asked: Asked, sides: Sequence[Side], crowd: float) -> list[Offer]:
    """Return each source's answer: its best offer, where others' agreement counts in its favour."""
    ranked: defaultdict[str, list[tuple[float, int, Offer]]] = defaultdict(list)
    for number, side in enumerate(sides):
        weight = 1 + _CORROBORATED * crowd * min(len(sources(side)) - 1, 2)
        for offer in side:
            ranked[offer.quote.document].append((offer.score * weight, number, offer))
    answers: list[Offer] = []
    for entries in ranked.values():
        top, chosen, best = max(entries, key=lambda entry: entry[0])
        answers += [offer for _, number, offer in entries if number == chosen]
        # A source conflicts with itself when another sentence answers as squarely.
        answers += [
            offer
            for weight, number, offer in entries
            if number != chosen
            and asked.kind in _BAR_FOR_MANY
            and weight >= _SECOND_ANSWER * top
            and min(offer.cover, best.cover) >= _SQUARELY
            and not any(o.sentence == offer.sentence for o in sides[chosen])
        ][:1]
    return answers


def elsewhere(a: Offer, b: Offer) -> bool:
    """Whether two amounts plainly belong to different years, places or subjects."""
    if not isinstance(a.value.value, Decimal):
        return False
    restated = any(cue("revision").search(offer.sentence) for offer in (a, b))
    if not same_time(a.value.time, b.value.time) and not restated:
        return True
    places = [
        set(name_words(o.value.scope or "")) for o in (a, b) if (o.value.scope or "").istitle()
    ]
    return len(places) == 2 and not places[0] & places[1]


def _of_other_things(a: Offer, b: Offer) -> bool:
    """Whether both sentences name what they are about, and have no such name in common."""

    def named(offer: Offer) -> set[str]:
        names = [name.text for name in find_names(offer.sentence) if name.text not in offer.label]
        words = {word for name in names for word in name_words(name)}
        return {word for word in words if is_proper(word.title()) or not is_common(word)}

    ours, theirs = named(a), named(b)
    return bool(ours and theirs) and not ours & theirs


def _gives_too(side: Side, other: Side, offers: Sequence[Offer]) -> bool:
    """Whether the other side's sources give this answer as well, and so do not dispute it."""
    answer, documents = side[0], sources(other)
    theirs = [offer for offer in offers if offer.quote.document in documents]
    if isinstance(answer.value.value, Decimal | PartialDate):
        least = _ECHO * other[0].score
        sentences = {offer.sentence for offer in other}
        echoes = [o for o in theirs if o.sentence in sentences and o.score >= least]
        echoes = [offer for offer in echoes if agree(offer.value, answer.value)]
    else:
        # A surname is enough to tell a name by, but a common word such as "Energy" is not.
        words = [w for w in answer.label.split() if not set(terms(w)) <= set(terms(other[0].label))]
        telling = [word for word in words if not is_common(word)][-1:] or words
        own = set(terms(" ".join(telling)))
        echoes = [o for o in theirs if own <= set(terms(o.statement.quoted))]
    return 2 * len(sources(echoes)) >= len(documents)


def _is_a_part(side: Side, lead: Side) -> bool:
    """Whether one source's amount is so much smaller that it is rather a part of the other."""
    small, large = side[0].value.value, lead[0].value.value
    if not (isinstance(small, Decimal) and isinstance(large, Decimal)) or len(sources(side)) > 1:
        return False
    return small * _PART < large and side[0].cover < 1


def _is_rival(asked: Asked, side: Side, lead: Side, crowd: float) -> bool:
    """Whether a side answers the same question as the leading one."""
    ours, theirs = side[0], lead[0]
    # Any sentence has nouns, so they are answers only where one plainly stands as such.
    loose = any(isinstance(o.value.value, str) and o.label.islower() for o in (ours, theirs))
    if not comparable(ours.value, theirs.value) or (loose and theirs.score < _BAR_FOR_NOUNS):
        return False
    # Against "it opened in 2021", a sentence that tells of something else gives no other date.
    told = asked.terms - asked.named
    met = [told & asked.matches(terms(offer.sentence)).keys() for offer in (ours, theirs)]
    if told and not met[0] and met[1] == told and has_verb(ours.sentence):
        return False
    beside = any(agree(theirs.value, mention.value) for mention in read_values(ours.sentence))
    counted = [asked.counts(o.value.unit) for o in (ours, theirs) if o.value.unit]
    stray = (
        beside or len(set(counted)) > 1 or _is_a_part(side, lead) or _of_other_things(ours, theirs)
    )
    return not (crowd and stray) and not elsewhere(theirs, ours)


def _with_echoes(side: Side, offers: Sequence[Offer]) -> Side:
    """Add the sources that give the very same amount, although it is not their best answer."""
    lead, heard = side[0], sources(side)
    if not isinstance(lead.value.value, Decimal):
        return side
    same = [
        o for o in offers if (o.value.value, o.value.unit) == (lead.value.value, lead.value.unit)
    ]
    return side + [o for o in same if o.quote.document not in heard and not elsewhere(lead, o)]


def rival_answers(asked: Asked, offered: Sequence[Offer], crowd: float) -> list[Side]:
    """Return the different answers to a question, the best supported first.

    `crowd` runs from 0 for two sources to 1 for many.
    """
    offers = [o for o in offered if directness(asked, o.sentence) >= crowd * _DIRECT]
    changing = bool(cue("changing").search(asked.text))
    high = _BAR_FOR_MANY.get(asked.kind, _BAR_FOR_WORDS) - changing * _LIKELY_TO_CHANGE
    bar = _BAR_FOR_TWO + crowd * (high - _BAR_FOR_TWO)
    sides = [s for s in cluster(_answers(asked, cluster(offers), crowd)) if s[0].score >= bar]
    sides.sort(key=lambda side: -side[0].score * len(sources(side)) ** 0.5)
    if sum(len(sources(side)) > 1 for side in sides) > 1:
        # Beside answers that several sources give, a lone one is mostly about something else.
        sides = [side for side in sides if len(sources(side)) > 1 or side[0].score >= _SQUARELY]
    kept = sides[:1]
    for side in sides[1:]:
        shared = _gives_too(kept[0], side, offered) or _gives_too(side, kept[0], offered)
        # Those who report a successor also name the one before.
        told = any(cue("succession").search(each[0].sentence) for each in (side, kept[0]))
        succeeds = changing and (len(sources(side)) > 1 or (told and asked.kind == "person"))
        if (succeeds or not shared) and _is_rival(asked, side, kept[0], crowd):
            kept.append(side)
    return [_with_echoes(side, offers) for side in kept[:_MOST_SIDES]]
