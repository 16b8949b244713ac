"""How conflicts are drawn: in the list, side by side, and with their verdict."""

from collections.abc import Iterator

from textual.content import Content

from ...ontology.records import Ruling
from ...ontology.text import one_line
from ...ontology.values import ConflictKind
from ...store.views.conflicts import ConflictView, SideView
from ...store.views.findings import best_first
from ...store.views.records import StatementView
from .badges import CONFLICT, STATED, Badge
from .card import GAP, Entry, fact_row, paragraph, table
from .evidence import attribution, badge_of
from .passage import byline
from .rows import Rows
from .text import (
    ACCENT,
    BAD,
    BLANK,
    GOOD,
    MUTED,
    WARN,
    clip,
    first_lines,
    highlight,
    hint,
    join,
    site,
    text,
    wrap,
)

OPEN = Badge(CONFLICT, "open", WARN)
REVIEW = Badge("!", "new evidence since your ruling", WARN)
DECIDED = Badge("✓", "decided", GOOD)
MOOT = Badge("–", "fewer than two sides remain", MUTED)

_KINDS: dict[ConflictKind, str] = {
    "fact": "they cannot both be true",
    "time": "the later supersedes the earlier",
    "scope": "they measure different things",
    "opinion": "opposed judgments",
    "source_quality": "one source is weak or misquotes",
}
_VALUE = f"bold underline {ACCENT}"


def state_of(conflict: ConflictView) -> Badge:
    """Return the badge for a conflict's state."""
    if conflict.review:
        return REVIEW
    return DECIDED if conflict.decided else OPEN if conflict.open else MOOT


def verdict(conflict: ConflictView, ruling: Ruling) -> str:
    """Describe a ruling or a proposal in a few words."""
    if side := conflict.preferred(ruling):
        return f"prefer side {side.position}, {side.label}"
    every = "both hold" if len(conflict.sides) <= 2 else "all hold"
    return {"both": every, "neither": "neither holds"}.get(ruling.verdict, "leave it open")


class ConflictRows(Rows[ConflictView], can_focus=False):
    """The conflicts, worst first."""

    def key_of(self, item: ConflictView) -> str:
        """Return the conflict's id."""
        return item.id

    def text_of(self, item: ConflictView) -> str:
        """Return the point, the kind, the state and the sides."""
        labels = " / ".join(side.label for side in item.sides)
        return f"{item.point} ({item.kind}, {state_of(item).name}): {labels}"

    def draw(self, item: ConflictView, width: int) -> list[Content]:
        """Draw the point above the sides' labels."""
        labels = join(*(side.label for side in item.sides), by=" / ", style=MUTED)
        point = first_lines(wrap(item.point, width, state_of(item).glyph + " "), 3, width)
        return [*point, clip("  " + labels, width), BLANK]


def heading(conflict: ConflictView, place: str) -> list[Entry]:
    """Return the point in conflict, with its kind and severity."""
    kind = f"{conflict.kind.replace('_', ' ')}: {_KINDS[conflict.kind]}"
    severity = text(f"severity {conflict.severity:.2f}", MUTED)
    return [
        paragraph(text(conflict.point, "bold")),
        fact_row(place, state_of(conflict).both, kind, severity),
    ]


def side_entries(conflict: ConflictView, side: SideView) -> Iterator[Entry]:
    """Yield a side's label and support, then its quotes with the value highlighted."""
    ruling = conflict.ruling if conflict.decided else None
    if ruling and side.id in ruling.sets_aside:
        outcome = text("✗ set aside", BAD)
    elif ruling and (ruling.prefers == side.id or ruling.verdict == "both"):
        outcome = text("✓ preferred" if ruling.prefers else "✓ holds", GOOD)
    else:
        outcome = (
            text("◆ proposed", ACCENT) if conflict.preferred(conflict.proposal) is side else None
        )
    yield paragraph(text(side.label, f"bold {ACCENT}"))
    yield fact_row(text(str(side.support), GOOD * (side.support.independent > 1)), outcome)
    shown: set[tuple[str, str]] = set()
    copies: list[str] = []
    for statement in sorted(side.statements, key=best_first):
        first = next(iter(statement.quotes), None)
        if first and first.copied and (first.origin, first.text) in shown:
            copies.append(first.publisher or site(first.url))
            continue
        shown.update((one.origin, one.text) for one in statement.quotes)
        yield GAP
        yield from _quoted(statement, side)
    if copies:
        yield GAP
        yield paragraph(text(f"Copied by {', '.join(dict.fromkeys(copies))}", MUTED))


def _quoted(statement: StatementView, side: SideView) -> Iterator[Entry]:
    values = [one_line(statement.structure.value_text or ""), side.label]
    said = [f"In a table: {one.cell}" if one.cell else f"“{one.text}”" for one in statement.said]
    for words in said or [statement.text]:
        shown = text(one_line(words), "" if statement.usable else MUTED)
        yield paragraph(highlight(shown, values, _VALUE))
    badge, first = badge_of(statement), next(iter(statement.quotes), None)
    yield fact_row(
        attribution(statement),
        first and byline(first),
        first and ("a copy" if first.copied else f"quality {first.quality:.2f}"),
        None if badge is STATED else badge.both,
        lead=text("— ", MUTED),
    )


def decision(conflict: ConflictView) -> Entry:
    """Return the person's ruling, the Verifier's proposal and its explanation."""
    ruling, proposal = conflict.ruling, conflict.proposal
    yours = hint("not made: `space` prefers the marked side", MUTED) if conflict.sides else None
    if ruling and conflict.decided:
        when = f"{ruling.created.astimezone():%Y-%m-%d %H:%M}"
        yours = join(text(verdict(conflict, ruling), f"bold {GOOD}"), when, style=MUTED)
    reason = proposal.note if proposal and proposal.note != conflict.explanation else None
    return table(
        ("Your ruling", yours),
        ("Your note", ruling and ruling.note),
        ("Proposal", proposal and join(text(verdict(conflict, proposal), "bold"), reason, by=". ")),
        ("Why", conflict.explanation),
    )
