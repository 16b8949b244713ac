"""The statements that answer a query."""

from textual.content import Content

from ...store.views.findings import Finding
from ...store.views.records import StatementView
from .passage import byline, citation
from .rows import Rows
from .signs import DISPUTED, PINNED, REJECTED, STATED, UNVERIFIED, WITHDRAWN, Sign
from .text import BLANK, GOOD, MUTED, brief, clip, join, series, text, wrap

_LINES = 6  # Of a statement's words. The source pane shows the whole quote.


def sign_of(statement: StatementView, *, disputed: bool = False) -> Sign:
    """Return the one thing that matters most about a statement."""
    states = {
        REJECTED: statement.rejected,
        WITHDRAWN: statement.withdrawn,
        UNVERIFIED: not statement.quotes,
        DISPUTED: disputed,
        PINNED: statement.pinned,
    }
    return next((sign for sign, holds in states.items() if holds), STATED)


def voice(statement: StatementView) -> str:
    """Return who says it, and how it is put forward."""
    standing = statement.structure.standing
    return ", ".join(one for one in (statement.speaker, standing != "reported" and standing) if one)


class EvidenceRows(Rows[Finding]):
    """Statements with their count of independent sources. The store applies the filter."""

    def key_of(self, item: Finding) -> str:
        """Go by the original of those that say the same."""
        return item.statement.twin

    def aliases(self, item: Finding) -> tuple[str, ...]:
        """Stay with a statement when it is merged with its twins."""
        return item.members

    def text_of(self, item: Finding) -> str:
        """Return the statement's words."""
        return item.statement.text

    def clipping(self) -> str:
        """Copy the quotes with their source."""
        quotes = self.current.statement.quotes if self.current else ()
        return "\n".join(map(citation, quotes)) or super().clipping()

    def address(self) -> str | None:
        """Open the statement's source."""
        return self.current.quotes[0].url if self.current and self.current.quotes else None

    def draw(self, item: Finding, width: int) -> list[Content]:
        """Draw the words above their support."""
        statement = item.statement
        sign = sign_of(statement, disputed=bool(item.conflicts))
        gone = statement.rejected or statement.withdrawn
        words = text(statement.text, f"strike {MUTED}" if gone else "")
        support = text(str(item.support), GOOD if item.support.independent > 1 else MUTED)
        standing = (
            DISPUTED.word if item.conflicts else None,
            None if sign in (STATED, DISPUTED) else sign.word,
            item.ruling and item.ruling.note,
            support if item.quotes else None,
        )
        source = join(voice(statement), byline(item.quotes[0]) if item.quotes else "", style=MUTED)
        return [
            *brief(wrap(words, width, sign.glyph + " "), _LINES, width),
            *brief(series(standing, width, "  ", MUTED), 3, width),
            *([clip("  " + source, width)] if source else []),
            BLANK,
        ]
