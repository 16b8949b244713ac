"""Grouping the sources' answers to one question into sides."""

from collections import defaultdict
from collections.abc import Sequence

from ....store.views.records import StatementView
from ...text.agreement import agree, comparable
from ...text.asking import Asked
from .offers import Offer, read_offers

Side = list[Offer]


def rival_answers(asked: Asked, statements: Sequence[StatementView]) -> list[Side]:
    """Return the different answers to a question, the best supported first."""
    by_source: defaultdict[str, list[Offer]] = defaultdict(list)
    for offer in sorted(read_offers(asked, statements), key=lambda offer: -offer.score):
        by_source[offer.quote.document].append(offer)
    sides: list[Side] = []
    for best in sorted((offers[0] for offers in by_source.values()), key=lambda o: -o.score):
        if best.score >= 0.45:
            side = next((side for side in sides if agree(side[0].value, best.value)), None)
            side.append(best) if side else sides.append([best])
    return [side for side in sides if comparable(side[0].value, sides[0][0].value)]
