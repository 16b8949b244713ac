"""Writes that are checked together and applied in one step."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from pyoxigraph import NamedNode

from ..ontology.node import Node, Property, properties
from . import codec
from .errors import GraphError
from .reading import GraphReader

Row = tuple[NamedNode, NamedNode, codec.Term]


@dataclass(frozen=True)
class Commit:
    """What a transaction changed: the ids of the nodes, and their classes."""

    nodes: frozenset[str]
    classes: frozenset[type[Node]]


class Transaction:
    """Collects records and edges, and turns them into one SPARQL update.

    Attributes:
        classes: The classes of the nodes that have been written so far.
    """

    def __init__(self, committed: GraphReader) -> None:
        self.classes: set[type[Node] | None] = set()
        self._committed = committed
        self._committed_class = cache(committed.class_of)  # Nobody else writes meanwhile.
        self._records: dict[str, Node] = {}
        # Kept apart from the records, so that adding an edge does not read the node's other edges.
        self._edges: dict[str, set[tuple[Property, str]]] = defaultdict(set)
        self._replaced: set[tuple[str, Property]] = set()

    def get(self, node_id: str) -> Node | None:
        """Return a node as it will be after the commit."""
        node = self._records.get(node_id) or self._stored(node_id)
        if node and (edges := self._edges.get(node_id)):
            grown: dict[str, Any] = {prop.field: {*getattr(node, prop.field)} for prop, _ in edges}
            for prop, target in edges:
                grown[prop.field].add(target)
            node = replace(node, **{field: tuple(sorted(ids)) for field, ids in grown.items()})
        return node

    def class_of(self, node_id: str) -> type[Node] | None:
        """Return a node's class, if it exists or will."""
        node = self._records.get(node_id)
        return type(node) if node else self._committed_class(node_id)

    def _stored(self, node_id: str) -> Node | None:
        return self._committed.stored(node_id) if self._committed_class(node_id) else None

    def records(self) -> list[Node]:
        """Return the records that have been put, in order."""
        return list(self._records.values())

    def put(self, node: Node) -> None:
        """Write a record. Its values replace the old ones, and its edges join them."""
        if (kind := self.class_of(node.id)) not in (None, type(node)):
            raise GraphError(f"{node.id} is a {kind.__name__}, not a {type(node).__name__}.")
        if earlier := self._records.get(node.id):
            for prop in properties(type(node)).values():
                if prop.link and prop.many:
                    self._edges[node.id].update((prop, to) for to in getattr(earlier, prop.field))
        self._records[node.id] = node
        self.classes.add(type(node))

    def link(self, source: str, prop: Property, target: str) -> None:
        """Add one edge of a multi-valued property."""
        self._edges[source].add((prop, target))
        self.classes.add(self.class_of(source))

    def reset(self, source: str, prop: Property) -> None:
        """Let the edges of the record that was last put replace the old ones."""
        self._edges[source] = {edge for edge in self._edges[source] if edge[0] != prop}
        self._replaced.add((source, prop))

    def _only_adds(self, source: str, prop: Property) -> bool:
        return bool(prop.link and prop.many) and (source, prop) not in self._replaced

    def finish(self) -> tuple[str, Commit] | None:
        """Check the writes and return their update, or None if they change nothing."""
        deleted: list[Row] = []
        inserted: list[Row] = []
        for node in self._records.values():
            old = self._stored(node.id)
            subject = codec.iri(node.id)
            if old is None:
                inserted += [(subject, codec.RDF_TYPE, kind) for kind in codec.types(type(node))]
            for prop, objects in self._differences(old, node):
                predicate = NamedNode(prop.iri)
                if old and not self._only_adds(node.id, prop):
                    deleted += [
                        (subject, predicate, o) for o in self._committed.objects(node.id, prop)
                    ]
                inserted += [(subject, predicate, one) for one in objects]
        for source, edges in self._edges.items():
            for prop, target in edges:
                kind = self._committed_class(source)
                if not (kind and self._committed.has_edge(source, prop, target)):
                    self._check(kind, prop, [target])
                    inserted.append((codec.iri(source), NamedNode(prop.iri), codec.iri(target)))
        nodes = frozenset(row[0].value for row in (*deleted, *inserted))
        if not nodes:
            return None
        classes = frozenset(kind for node in nodes if (kind := self.class_of(node)))
        update = f"DELETE DATA {_block(deleted)}; INSERT DATA {_block(inserted)}"
        return update, Commit(nodes, classes)

    def _differences(
        self, old: Node | None, new: Node
    ) -> Iterator[tuple[Property, set[codec.Term]]]:
        for prop in properties(type(new)).values():
            value = getattr(new, prop.field)
            if value is getattr(old, prop.field) if old else not prop.required and value is None:
                continue
            objects = codec.encode(prop, value)
            before = codec.encode(prop, getattr(old, prop.field)) if old else set[codec.Term]()
            if self._only_adds(new.id, prop):
                objects, before = objects - before, set[codec.Term]()
            if objects != before:
                targets = [one.value for one in objects] if prop.link else []
                self._check(old and type(old), prop, targets)
                yield prop, objects

    def _check(self, kind: type[Node] | None, prop: Property, targets: list[str]) -> None:
        """Check a write to a property. `kind` is its node's class, or None for a new node."""
        if kind and kind.immutable and not (prop.link and prop.link.grows):
            raise GraphError(f"A {kind.__name__} never changes. Write a new one instead.")
        for target in targets:
            found = self.class_of(target)
            if found is None:
                raise GraphError(f"{prop.field} points to {target}, which is not in the graph.")
            if prop.link and found.__name__ not in prop.link.classes:
                wanted = " or ".join(prop.link.classes)
                raise GraphError(f"{prop.field} takes a {wanted}, not a {found.__name__}.")


def _block(rows: list[Row]) -> str:
    return "{\n" + "".join(f"{s} {p} {o} .\n" for s, p, o in rows) + "}"
