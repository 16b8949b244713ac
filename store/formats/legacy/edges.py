"""A prototype's edges, which may dangle, point the other way or join other classes."""

import json

from ....ontology.plurals import counted
from ....ontology.records import Query, Source, Statement
from ....ontology.terms import derive
from ....ontology.text import one_line
from .lines import Edge
from .nodes import Draft, draft, mapping

_EXAMPLES = 3


def link(drafts: dict[str, Draft], edges: list[Edge], added: list[Draft]) -> list[str]:
    """Join the nodes, and return a note for each kind of edge that could not be linked."""
    referred = [
        Edge(str(one.leftover[name]), kind, old)
        for old, one in drafts.items()
        for name, kind in mapping()["references"].items()
        if one.leftover.get(name)
    ]
    parents: dict[Draft, Draft] = {}
    unlinked: list[Edge] = []
    for edge in dict.fromkeys([*edges, *referred]):
        source, target = drafts.get(edge.source), drafts.get(edge.target)
        if not (source and target and _join(source, edge.type, target, parents, added)):
            unlinked.append(edge)
        elif edge.extra != "{}":
            _keep(edge, source)
    kinds: dict[tuple[str, str], list[Edge]] = {}
    for edge in unlinked:
        source, target = drafts.get(edge.source), drafts.get(edge.target)
        if not (source and target and _is_implied(source, edge.type, target)):
            _keep(edge, source or target or next(iter(drafts.values())))
            ends = " to ".join(one.kind.__name__ if one else "no node" for one in (source, target))
            kinds.setdefault((edge.type, ends), []).append(edge)
    return [_note(*kind, found, drafts) for kind, found in kinds.items()]


def _join(
    source: Draft, name: str, target: Draft, parents: dict[Draft, Draft], added: list[Draft]
) -> bool:
    for one, other in ((source, target), (target, source)):
        if (one.kind, name, other.kind) == (Query, "found_source", Source):
            _search_of(one, added).join("found_source", other)
            return True
        for start, field, end in mapping()["edges"].get(name, ()):
            if (one.kind.__name__, other.kind.__name__) == (start, end):
                if field == "parent_of" and not _set_parent(one, other, parents):
                    return False
                one.join(field, other)
                return True
    return False


def _set_parent(parent: Draft, child: Draft, parents: dict[Draft, Draft]) -> bool:
    """Record a parent, unless the queries would no longer form a tree."""
    above: Draft | None = parent
    while above and above is not child:
        above = parents.get(above)
    return above is None and parents.setdefault(child, parent) is parent


def _search_of(query: Draft, added: list[Draft]) -> Draft:
    """Return the search through which a query finds sources that the file joins to it directly."""
    search_id = derive(query.id, "search")
    search = next((one for one in query.edges["searched_by"] if one.id == search_id), None)
    if search is None:
        search = draft(search_id, "", {"type": "search_run"})
        del search.values["identifier"]
        query.join("searched_by", search)
        added.append(search)
    return search


def _is_implied(source: Draft, name: str, target: Draft) -> bool:
    """Say whether the edge joins a source to a statement that one of its documents makes."""
    return name == "supported_by" and any(
        (one.kind, other.kind) == (Source, Statement)
        and any(other in made.edges["extracted_statement"] for made in one.edges["has_document"])
        for one, other in ((source, target), (target, source))
    )


def _keep(edge: Edge, node: Draft) -> None:
    ends = {"source": edge.source, "type": edge.type, "target": edge.target}
    node.leftover.setdefault("_edges", []).append({**json.loads(edge.extra), **ends})


def _note(name: str, ends: str, edges: list[Edge], drafts: dict[str, Draft]) -> str:
    missing = [*{end: 0 for e in edges for end in (e.source, e.target) if end not in drafts}]
    more = ", …" if len(missing) > _EXAMPLES else ""
    named = f" (missing: {', '.join(missing[:_EXAMPLES])}{more})" if missing else ""
    return one_line(
        f"Not linked, but kept in gr:legacy: {counted(len(edges), f'{name} edge')} "
        f"from {ends}{named}."
    )
