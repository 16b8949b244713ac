"""Model calls, tokens, searches and cost."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..ontology.records import Run


@dataclass(frozen=True)
class Usage:
    """What was spent. The cost is None without model calls, or if any had no known price."""

    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    searches: int = 0
    cost_usd: float | None = None

    def __add__(self, other: "Usage") -> "Usage":
        costs = [each.cost_usd for each in (self, other) if each.model_calls]
        known = [cost for cost in costs if cost is not None]
        return Usage(
            self.model_calls + other.model_calls,
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            self.searches + other.searches,
            round(sum(known), 9) if known and known == costs else None,
        )


def usage(runs: Iterable[Run]) -> Usage:
    """Add up the runs' usage."""
    each = (
        Usage(r.model_calls, r.input_tokens, r.output_tokens, r.searches, r.cost_usd) for r in runs
    )
    return sum(each, Usage())
