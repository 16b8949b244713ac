"""The query tree, and the details of one query."""

from textual.content import Content

from ...ontology.plurals import counted
from ...ontology.values import QueryOrigin
from ...store.views.tree import Branch
from .card import Entry, table
from .rows import Rows
from .signs import CLAIM_VERDICT, CONFLICT, HALTED, QUERY_STATUS, Sign
from .text import BAD, MUTED, WARN, brief, join, meter, spread, text, wrap

_ORIGIN: dict[QueryOrigin, str] = {
    "question": "The question itself",
    "plan": "Part of the plan",
    "horizontal": "A parallel aspect",
    "vertical": "A closer look",
    "reworded": "Reworded after it found nothing",
    "user": "Added by you",
    "claim": "A claim of the draft",
}
_LEVELS = 5  # Of the tree's lines. Deeper queries are indented no further.
_SCORE = 11  # Cells for the conflict sign and the meter.


def _sign(branch: Branch) -> Sign:
    if branch.halted:
        return HALTED
    verdict = branch.claim and branch.claim.verdict
    return CLAIM_VERDICT[verdict] if verdict else QUERY_STATUS[branch.query.status]


class QueryTree(Rows[Branch]):
    """Each query with its status and sufficiency."""

    def key_of(self, item: Branch) -> str:
        """Go by the query."""
        return item.query.id

    def text_of(self, item: Branch) -> str:
        """Return the query's words."""
        return item.query.text

    def draw(self, item: Branch, width: int) -> list[Content]:
        """Draw the tree's lines, the sign, the words and the score."""
        query, levels = item.query, item.last[-_LEVELS:]
        hang = "".join("  " if last else "│ " for last in levels)
        lead = hang[:-2] + ("└ " if levels[-1] else "├ ") if levels else ""
        dropped = query.status == "skipped" or item.twin
        words = text(query.text, MUTED if dropped else "bold" * (query.origin == "question"))
        below = text(hang + ("│ " if query.parent_of else "  "), MUTED)
        room = max(12, width - _SCORE)
        lines = wrap(words, room, text(lead, MUTED) + _sign(item).glyph + " ", below)
        first, *rest = brief(lines, 3, room) or [Content()]
        score = join(
            text(CONFLICT, WARN) if query.open_conflicts else None,
            None if query.sufficiency is None or item.claim else meter(query.sufficiency),
            by=" ",
        )
        return [spread(first, score, width), *rest]


def about(branch: Branch) -> Entry:
    """Say how a query stands, why it was added and how it was scored."""
    query = branch.query
    origin, reason = _ORIGIN[query.origin], query.reason or ""
    shares = {"coverage": query.coverage, "quality": query.quality, "freshness": query.freshness}
    sources = query.independent_sources
    request = branch.request if query.origin == "question" else None
    searches = (
        text(f"{one.backend} failed: {one.error}", BAD)
        if one.outcome == "error"
        else text(f"{one.backend} found {counted(len(one.found_source), 'source')}")
        for one in sorted(branch.searches, key=lambda one: (one.backend, str(one.started)))
    )
    return table(
        ("Status", join(_sign(branch).both, branch.claim and branch.claim.note)),
        ("Why", join(None if reason.startswith(origin) else origin, reason, by=": ")),
        ("Repeats", branch.twin and branch.twin.text),
        ("Missing", query.missing),
        (
            "Score",
            join(
                None if sources is None else counted(sources, "independent source"),
                *(f"{name} {share:.0%}" for name, share in shares.items() if share is not None),
                by=", ",
            ),
        ),
        ("So far", branch.conclusion),
        ("Searched", join(*searches, by="\n")),
        ("Goal", request and request.goal),
        ("Criteria", request and "\n".join(f"· {one}" for one in request.criteria)),
        ("Words", query.text),
    )
