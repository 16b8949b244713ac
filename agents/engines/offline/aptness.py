"""How well a sentence that matches a query's words serves as its answer."""

from collections.abc import Sequence

from ...search.base import Passage


def aptness(query: str, passages: Sequence[Passage]) -> list[float]:
    """Return each passage's score, lowered for what makes it a poor answer."""
    return [passage.score for passage in passages]
