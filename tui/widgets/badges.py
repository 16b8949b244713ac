"""The symbol, name and colour of each state. No state differs by colour alone."""

from dataclasses import dataclass

from textual.content import Content

from ...ontology.values import ChangeKind, ClaimVerdict, QueryStatus, RunStatus, StopReason
from .text import ACCENT, BAD, GOOD, MUTED, PRIMARY, WARN, text

CONFLICT = "≠"


@dataclass(frozen=True)
class Badge:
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


RUN_STATUS: dict[RunStatus, Badge] = {
    "running": Badge("◐", "running", PRIMARY),
    "done": Badge("✓", "done", GOOD),
    "interrupted": Badge("■", "interrupted", WARN),
    "failed": Badge("✗", "failed", BAD),
}
QUERY_STATUS: dict[QueryStatus, Badge] = {
    "pending": Badge("○", "waiting", MUTED),
    "searching": Badge("◐", "searching", PRIMARY),
    "sufficient": Badge("✓", "sufficient", GOOD),
    "needs_horizontal": Badge("→", "a parallel aspect is missing", WARN),
    "needs_vertical": Badge("↓", "needs a closer look", WARN),
    "blocked": Badge("∅", "nothing reliable found", BAD),
    "skipped": Badge("–", "skipped", MUTED),
}
HALTED = Badge("■", "stopped while searching", WARN)
CLAIM_VERDICT: dict[ClaimVerdict, Badge] = {
    "supported": Badge("✓", "supported", GOOD),
    "partly": Badge("~", "partly supported", WARN),
    "contradicted": Badge("✗", "contradicted", BAD),
    "unsupported": Badge("∅", "unsupported", BAD),
}
CHANGE: dict[ChangeKind, Badge] = {
    "new": Badge("+", "new", GOOD),
    "changed": Badge("~", "changed value", WARN),
    "gone": Badge("–", "no longer in its source", BAD),
    "conflict": Badge(CONFLICT, "newly in conflict", WARN),
    "review": Badge("!", "a ruling to look at again", WARN),
}
STOP_REASON: dict[StopReason, str] = {
    "sufficient": "the evidence was sufficient",
    "low_novelty": "it was finding little new",
    "round_limit": "it reached its last round",
    "budget": "its budget was spent",
    "user": "you stopped it",
    "search_failed": "searching failed",
}

STATED = Badge("•", "a statement", MUTED)
DISPUTED = Badge(CONFLICT, "disputed", WARN)
PINNED = Badge("★", "pinned by you", ACCENT)
REJECTED = Badge("✗", "set aside by you", BAD)
WITHDRAWN = CHANGE["gone"]
UNVERIFIED = Badge("?", "unverified: it has no quote", WARN)
