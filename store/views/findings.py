"""A query's statements with duplicates merged, read a page at a time."""

from dataclasses import dataclass

from ...ontology.records import Ruling, Statement
from ..graph import Graph
from .records import Quote, StatementView
from .statements import Support, agreeing, ranked, statement_view, support, twins


@dataclass(frozen=True, kw_only=True)
class Finding:
    """A statement merged with its duplicates.

    Attributes:
        statement: The representative, which is a usable one if there is any.
        members: The ids of all of them.
        quotes: Its own, then those of its duplicates and of its side in a conflict.
        ruling: The person's ruling that has set it aside.
    """

    statement: StatementView
    members: tuple[str, ...]
    quotes: tuple[Quote, ...]
    conflicts: tuple[str, ...]
    support: Support
    ruling: Ruling | None


@dataclass(frozen=True)
class Findings:
    """The first findings of a query, and whether there are more."""

    found: tuple[Finding, ...]
    more: bool


def best_first(statement: StatementView) -> tuple[bool, bool, float]:
    """Return a sort key that puts first the usable, the originals and the better sources."""
    quality = max((one.quality for one in statement.quotes), default=0)
    return not statement.usable, statement.copied, -quality


def finding(graph: Graph, statement: StatementView) -> Finding:
    """Merge a statement with its duplicates."""
    same = [statement, *(one for one in twins(graph, statement) if one.id != statement.id)]
    same.sort(key=best_first)
    supporting = [
        *same,
        *sorted(agreeing(graph, same[0]) if same[0].conflicts else (), key=best_first),
    ]
    ruling = graph.rejected().get(same[0].id)
    return Finding(
        statement=same[0],
        members=tuple(one.id for one in same),
        quotes=tuple({quote.id: quote for one in supporting for quote in one.quotes}.values()),
        conflicts=tuple(dict.fromkeys(c for one in same for c in one.conflicts)),
        support=support([one for one in supporting if one.usable] if same[0].usable else same),
        ruling=graph.require(ruling, Ruling) if ruling else None,
    )


def findings(
    graph: Graph, query: str, limit: int, *, words: str = "", keep: str | None = None
) -> Findings:
    """Return the most relevant findings that contain all the words, and always that of `keep`."""
    rows = graph.select("query-statements", query=[query])
    relevance = {row["statement"]: float(row["relevance"]) for row in rows}
    wanted = words.casefold().split()
    chosen: dict[str, str] = {}
    more = False
    for one in sorted(relevance, key=lambda one: (-relevance[one], one)):
        statement = graph.require(one, Statement)
        if all(word in statement.text.casefold() for word in wanted):
            twin = statement.duplicate_of or one
            if more := len(chosen) == limit and twin not in chosen:
                break
            chosen.setdefault(twin, one)
    if more and keep:
        same = (one.id for one in twins(graph, statement_view(graph, keep)))
        if kept := next((one for one in same if one in relevance), None):
            chosen.setdefault(keep, kept)
    views = ranked(statement_view(graph, one, relevance[one]) for one in chosen.values())
    return Findings(tuple(finding(graph, one) for one in views), more)
