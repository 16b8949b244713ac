"""Puts a report's outline into the graph, and revises it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count, takewhile

from ...ontology.records import OutlineSection, Query, UserRequest
from ...ontology.text import one_line
from ...store import GraphManager
from ..engines.records import NewQuery, PlannedSection
from ..headings import MOST_HEADINGS, UserHeading
from .queries import add_queries, find_query

_STEP = 20  # Between positions, so that a section can be put between two without moving them.
_SHORTEST, _LONGEST = 60, 1500


def with_headings(
    planned: Sequence[PlannedSection], headings: Sequence[UserHeading], question: str
) -> list[PlannedSection]:
    """Return the user's headings, each with what the planner has made of it."""
    by_title = {one.title.casefold(): one for one in planned}
    sections: list[PlannedSection] = []
    for place, heading in enumerate(headings):
        own = by_title.get(heading.title.casefold())
        own = own or (planned[place] if len(planned) == len(headings) else None)
        need = NewQuery(question, "A heading of the user's outline.", focus=heading.title)
        own = own or PlannedSection(title=heading.title, needs=(need,))
        purpose = heading.note or own.purpose
        sections.append(replace(own, title=heading.title, level=heading.level, purpose=purpose))
    return sections


def store_outline(
    graph: GraphManager,
    request: str,
    sections: Sequence[PlannedSection],
    words: int,
    *,
    verbatim: bool = False,
) -> None:
    """Store the sections with their needs. Their lengths are scaled to so many words in all.

    With `verbatim`, a need is searched in its own words even if a query asks much the same.
    """
    sections = sections[:MOST_HEADINGS]
    levels = [1, *(one.level for one in sections[1:])]
    # A section that only heads others has no text of its own.
    shares = [
        0 if after > level and not one.needs and not (verbatim and one.length) else one.length or 1
        for one, level, after in zip(sections, levels, [*levels[1:], 1], strict=True)
    ]
    for place, (one, level, share) in enumerate(zip(sections, levels, shares, strict=True)):
        length = round(words * share / sum(shares), -1)
        section = graph.upsert_node(
            OutlineSection(
                id=graph.mint("outline", request, place),
                request=request,
                title=one_line(one.title),
                position=_STEP * (place + 1),
                level=level,
                kind=one.kind,
                purpose=one.purpose,
                length=int(min(max(length, _SHORTEST), _LONGEST)) if share else 0,
            )
        )
        needs = [(_verbatim_need if verbatim else _need)(graph, request, new) for new in one.needs]
        graph.replace_edges(section, "needs", needs)


def add_need(graph: GraphManager, request: str, query: str, title: str | None, near: str) -> None:
    """Make a query a need of the section with this title, which is added if the outline lacks it.

    Without a title, or where the user gave the outline, it joins the section of the need `near`.
    """
    sections = [one for one in _stored(graph, request) if not one.dropped]
    named = [one for one in sections if one.title.casefold() == (title or "").casefold()]
    home = next(iter(named or [one for one in sections if near in one.needs]), None)
    is_new = sections and not named and not graph.require(request, UserRequest).fixed_outline
    if title and is_new and (added := _add_section(graph, request, title)):
        graph.add_edge(added, "needs", query)
    elif home:
        graph.add_edge(home.id, "needs", query)


def give_section(graph: GraphManager, request: str, query: Query) -> None:
    """Give a user's query a section of its own, unless it is under a need of the outline."""
    above: str | None = query.id
    while above and not graph.linking(OutlineSection, "needs", above):
        above = graph.parent_of(above)
    if not above and (section := _add_section(graph, request, query.text)):
        graph.add_edge(section, "needs", query.id)


def _add_section(graph: GraphManager, request: str, title: str) -> str | None:
    """Add a top-level section after the last findings, if the outline has room there."""
    sections = sorted(_stored(graph, request), key=lambda one: one.position)
    section = graph.mint("outline", request, len(sections))
    findings = [one for one in sections if one.kind == "findings" and one.length]
    last = findings[-1].position if findings else 0
    later = (one.position for one in sections if one.position > last and one.level == 1)
    limit = next(later, _STEP * (MOST_HEADINGS + 2))
    position = max((one.position for one in sections if one.position < limit), default=0) + 1
    if position >= limit:
        return None
    length = min((one.length for one in findings), default=300)
    return graph.upsert_node(
        OutlineSection(
            id=section, request=request, title=one_line(title), position=position, length=length
        )
    )


def _stored(graph: GraphManager, request: str) -> list[OutlineSection]:
    """Return the sections in the order added. Unlike a search, this sees a transaction's own."""
    nodes = (graph.get_node(graph.mint("outline", request, n), OutlineSection) for n in count())
    return [one for one in takewhile(bool, nodes) if one]


def _verbatim_need(graph: GraphManager, request: str, new: NewQuery) -> str:
    query = graph.create_query(request, new.text, origin="plan", reason=new.reason)
    graph.update_node(query, text=new.text, status="pending")
    return query


def _need(graph: GraphManager, request: str, new: NewQuery) -> str:
    """Return the query for a need. Sections that need the same share one."""
    return find_query(graph, request, new) or add_queries(graph, request, [new], "plan", None)[0]
