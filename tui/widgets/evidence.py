"""The statements that answer a query."""

from textual.content import Content

from ...store.views.findings import Finding
from ...store.views.records import StatementView
from .badges import DISPUTED, PINNED, REJECTED, STATED, UNVERIFIED, WITHDRAWN, Badge
from .passage import byline, citation
from .rows import Rows
from .text import BLANK, GOOD, MUTED, clip, first_lines, join, text, wrap, wrap_parts

_LINES = 6  # The most lines of a statement. The source pane shows the whole quote.


def badge_of(statement: StatementView, *, disputed: bool = False) -> Badge:
    """Return the badge for a statement's most important state."""
    states = {
        REJECTED: statement.rejected,
        WITHDRAWN: statement.withdrawn,
        UNVERIFIED: not statement.quotes,
        DISPUTED: disputed,
        PINNED: statement.pinned,
    }
    return next((badge for badge, holds in states.items() if holds), STATED)


def attribution(statement: StatementView) -> str:
    """Return the speaker, and the standing (such as "alleged") unless it is "reported"."""
    standing = statement.structure.standing
    return ", ".join(one for one in (statement.speaker, standing != "reported" and standing) if one)


class EvidenceRows(Rows[Finding]):
    """Statements with their count of independent sources. The store applies the filter."""

    def key_of(self, item: Finding) -> str:
        """Return the id that the statement shares with its duplicates."""
        return item.statement.twin

    def aliases(self, item: Finding) -> tuple[str, ...]:
        """Return the duplicates' ids, so that the cursor follows a statement that is merged."""
        return item.members

    def text_of(self, item: Finding) -> str:
        """Return the statement's text."""
        return item.statement.text

    def copy_text(self) -> str:
        """Return the quotes with their sources."""
        quotes = self.current.statement.said if self.current else ()
        return "\n".join(map(citation, quotes)) or super().copy_text()

    def address(self) -> str | None:
        """Return the URL of the statement's source."""
        return self.current.quotes[0].url if self.current and self.current.quotes else None

    def draw(self, item: Finding, width: int) -> list[Content]:
        """Draw the text above its support."""
        statement = item.statement
        badge = badge_of(statement, disputed=bool(item.conflicts))
        gone = statement.rejected or statement.withdrawn
        words = text(statement.text, f"strike {MUTED}" if gone else "")
        support = text(str(item.support), GOOD if item.support.independent > 1 else MUTED)
        standing = (
            DISPUTED.word if item.conflicts else None,
            None if badge in (STATED, DISPUTED) else badge.word,
            item.ruling and item.ruling.note,
            support if item.quotes else None,
        )
        source = join(
            attribution(statement), byline(item.quotes[0]) if item.quotes else "", style=MUTED
        )
        return [
            *first_lines(wrap(words, width, badge.glyph + " "), _LINES, width),
            *first_lines(wrap_parts(standing, width, "  ", MUTED), 3, width),
            *([clip("  " + source, width)] if source else []),
            BLANK,
        ]
