"""The query tree, and the details of one query."""

from textual.content import Content

from ...ontology.plurals import counted
from ...ontology.values import QueryOrigin
from ...store.views.outline import OutlineView
from ...store.views.tree import QueryRow
from .badges import CLAIM_VERDICT, CONFLICT, HALTED, QUERY_STATUS, Badge
from .card import Entry, table
from .rows import Rows
from .text import ACCENT, BAD, MUTED, WARN, clip, first_lines, join, left_right, meter, text, wrap

_ORIGIN: dict[QueryOrigin, str] = {
    "question": "The question itself",
    "plan": "Part of the plan",
    "horizontal": "A parallel aspect",
    "vertical": "A closer look",
    "reworded": "Reworded after it found nothing",
    "user": "Added by you",
    "claim": "A claim of the draft",
}
_LEVELS = 5  # The deepest indentation.
_SCORE = 11  # The width of the conflict symbol and the meter.


def _badge(row: QueryRow) -> Badge:
    if row.halted:
        return HALTED
    verdict = row.claim and row.claim.verdict
    return CLAIM_VERDICT[verdict] if verdict else QUERY_STATUS[row.query.status]


class QueryTree(Rows[QueryRow]):
    """Each query with its status and sufficiency."""

    def key_of(self, item: QueryRow) -> str:
        """Return the query's id."""
        return item.query.id

    def text_of(self, item: QueryRow) -> str:
        """Return the query's text."""
        return item.query.text

    def draw(self, item: QueryRow, width: int) -> list[Content]:
        """Draw the tree lines, the status, the text and the score."""
        query, levels = item.query, item.last[-_LEVELS:]
        hang = "".join("  " if last else "│ " for last in levels)
        lead = hang[:-2] + ("└ " if levels[-1] else "├ ") if levels else ""
        dropped = query.status == "skipped" or item.twin
        words = text(
            " › ".join(filter(None, (query.text, query.focus))),
            MUTED if dropped else "bold" * (query.origin == "question"),
        )
        below = text(hang + ("│ " if query.parent_of else "  "), MUTED)
        available = max(12, width - _SCORE)
        lines = wrap(words, available, text(lead, MUTED) + _badge(item).glyph + " ", below)
        first, *rest = first_lines(lines, 3, available) or [Content()]
        score = join(
            text(CONFLICT, WARN) if query.open_conflicts else None,
            None if query.sufficiency is None or item.claim else meter(query.sufficiency),
            by=" ",
        )
        return [
            *(_heading(view, width) for view in item.above),
            left_right(first, score, width),
            *rest,
            *(_heading(view, width) for view in item.below),
        ]


def _heading(view: OutlineView, width: int) -> Content:
    """Draw a section of the outline, with its statements so far or else its length."""
    section = view.section
    state = counted(section.length, "word") if section.length else ""
    state = f"{view.statements} found" if view.statements else state
    title = text(f"{'§' * section.level} {section.title}", f"bold {ACCENT}")
    return left_right(clip(title, max(8, width - _SCORE)), text(state, MUTED), width)


def query_details(row: QueryRow) -> Entry:
    """Return a query's status, why it was added and how it was scored."""
    query = row.query
    origin, reason = _ORIGIN[query.origin], query.reason or ""
    shares = {"coverage": query.coverage, "quality": query.quality, "freshness": query.freshness}
    sources = query.independent_sources
    request = row.request if query.origin == "question" else None
    searches = (
        text(f"{one.backend} failed: {one.error}", BAD)
        if one.outcome == "error"
        else text(f"{one.backend} found {counted(len(one.found_source), 'source')}")
        for one in sorted(row.searches, key=lambda one: (one.backend, str(one.started)))
    )
    return table(
        ("Status", join(_badge(row).both, row.claim and row.claim.note)),
        ("Why", join(None if reason.startswith(origin) else origin, reason, by=": ")),
        ("Repeats", row.twin and row.twin.text),
        ("Missing", query.missing),
        (
            "Score",
            join(
                None if sources is None else counted(sources, "independent source"),
                *(f"{name} {share:.0%}" for name, share in shares.items() if share is not None),
                by=", ",
            ),
        ),
        ("So far", row.conclusion),
        ("Searched", join(*searches, by="\n")),
        ("Goal", request and request.goal),
        ("Criteria", request and "\n".join(f"· {one}" for one in request.criteria)),
        ("Words", query.text),
    )
