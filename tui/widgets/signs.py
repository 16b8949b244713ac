"""The glyph, word and colour of each state. None is told by its colour alone."""

from dataclasses import dataclass

from textual.content import Content

from ...ontology.values import ChangeKind, ClaimVerdict, QueryStatus, RunStatus, StopReason
from .text import ACCENT, BAD, GOOD, MUTED, PRIMARY, WARN, text

CONFLICT = "≠"


@dataclass(frozen=True)
class Sign:
    """How a state is shown."""

    symbol: str
    name: str
    style: str

    @property
    def glyph(self) -> Content:
        """The symbol in its colour."""
        return text(self.symbol, self.style)

    @property
    def word(self) -> Content:
        """The name in its colour."""
        return text(self.name, self.style)

    @property
    def both(self) -> Content:
        """The symbol and the name."""
        return text(f"{self.symbol} {self.name}", self.style)


RUN_STATUS: dict[RunStatus, Sign] = {
    "running": Sign("◐", "running", PRIMARY),
    "done": Sign("✓", "done", GOOD),
    "interrupted": Sign("■", "interrupted", WARN),
    "failed": Sign("✗", "failed", BAD),
}
QUERY_STATUS: dict[QueryStatus, Sign] = {
    "pending": Sign("○", "waiting", MUTED),
    "searching": Sign("◐", "searching", PRIMARY),
    "sufficient": Sign("✓", "sufficient", GOOD),
    "needs_horizontal": Sign("→", "a parallel aspect is missing", WARN),
    "needs_vertical": Sign("↓", "needs a closer look", WARN),
    "blocked": Sign("∅", "nothing reliable found", BAD),
    "skipped": Sign("–", "skipped", MUTED),
}
HALTED = Sign("■", "stopped while searching", WARN)
CLAIM_VERDICT: dict[ClaimVerdict, Sign] = {
    "supported": Sign("✓", "supported", GOOD),
    "partly": Sign("~", "partly supported", WARN),
    "contradicted": Sign("✗", "contradicted", BAD),
    "unsupported": Sign("∅", "unsupported", BAD),
}
CHANGE: dict[ChangeKind, Sign] = {
    "new": Sign("+", "new", GOOD),
    "changed": Sign("~", "changed value", WARN),
    "gone": Sign("–", "no longer in its source", BAD),
    "conflict": Sign(CONFLICT, "newly in conflict", WARN),
    "review": Sign("!", "a ruling to look at again", WARN),
}
STOP_REASON: dict[StopReason, str] = {
    "sufficient": "the evidence was sufficient",
    "low_novelty": "it was finding little new",
    "round_limit": "it reached its last round",
    "budget": "its budget was spent",
    "user": "you stopped it",
    "search_failed": "searching failed",
}

STATED = Sign("•", "a statement", MUTED)
DISPUTED = Sign(CONFLICT, "disputed", WARN)
PINNED = Sign("★", "pinned by you", ACCENT)
REJECTED = Sign("✗", "set aside by you", BAD)
WITHDRAWN = CHANGE["gone"]
UNVERIFIED = Sign("?", "unverified: it has no quote", WARN)
