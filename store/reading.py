"""Cached reads of the committed graph.

Every pyoxigraph iterator is consumed where it is made. One that reaches another thread aborts
the process, and one that stays alive keeps the store locked.
"""

import threading
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import Any, TypeVar

from pyoxigraph import NamedNode, Quad, QueryBoolean, QuerySolutions, Store, Triple

from ..ontology.node import Node, Property
from ..ontology.terms import PREFIXES
from . import codec
from .errors import GraphError

T = TypeVar("T")
Rows = list[dict[str, Any]]
Basis = Sequence[type[Node] | str]
"""What a cached value was read from: all nodes of a class, or one node by its id."""

_MISSING: Any = object()


class GraphReader:
    """Holds the Oxigraph store, and caches reads until a commit outdates them.

    Attributes:
        before_read: Is called before each read, and may wait.
    """

    def __init__(self, store: Store) -> None:
        self._store: Store | None = store
        self._lock = threading.Lock()
        self._records: dict[str, Node] = {}
        self._derived: dict[object, Any] = {}
        self._dependents: dict[type[Node] | str, set[object]] = defaultdict(set)
        self._kept: dict[type[Node], tuple[Any, frozenset[str]]] = {}
        self.version = 0
        self.before_read: Callable[[], None] | None = None

    @property
    def store(self) -> Store:
        """The open store. Do not keep a reference: it closes when the last one is dropped."""
        if self._store is None:
            raise GraphError("This research is closed. Open it again.")
        return self._store

    def release(self) -> None:
        """Let the store close."""
        self._store = None

    def forget(self, nodes: Collection[str], classes: frozenset[type[Node]]) -> None:
        """Drop the cached values that a commit has outdated."""
        with self._lock:
            self.version += 1
            for node_id in nodes:
                self._records.pop(node_id, None)
            for changed in (*nodes, *classes):
                for key in self._dependents.pop(changed, ()):
                    self._derived.pop(key, None)
            for kind in classes.intersection(self._kept):
                value, earlier = self._kept[kind]
                self._kept[kind] = value, earlier.union(nodes)

    def stored(self, node_id: str) -> Node | None:
        """Return a node's record."""
        if self.before_read:
            self.before_read()
        if node := self._records.get(node_id):
            return node
        version = self.version
        node = codec.decode(node_id, self.match(codec.iri(node_id), None, None))
        with self._lock:
            if node and version == self.version:
                self._records[node_id] = node
        return node

    def derived(
        self, key: object, basis: Basis | Callable[[T], Basis], compute: Callable[[], T]
    ) -> T:
        """Return a value that is cached until its basis changes, which may depend on the value."""
        if (cached := self._derived.get(key, _MISSING)) is not _MISSING:
            return cached
        version = self.version
        value = compute()
        basis = basis(value) if callable(basis) else basis
        with self._lock:
            if version == self.version:
                self._derived[key] = value
                for one in basis:
                    self._dependents[one].add(key)
        return value

    def updated(
        self, kind: type[Node], compute: Callable[[], T], update: Callable[[T, frozenset[str]], T]
    ) -> T:
        """Return the one value that is kept for a class. It is computed once, and then updated.

        `update` gets the old value, and the nodes of the commits that have touched the class since.
        """
        with self._lock:
            version, kept = self.version, self._kept.get(kind)
        if kept and not kept[1]:
            return kept[0]
        value = update(*kept) if kept else compute()
        with self._lock:
            if version == self.version:
                self._kept[kind] = value, frozenset()
        return value

    def match(
        self, subject: NamedNode | None, predicate: NamedNode | None, target: NamedNode | None
    ) -> list[Quad]:
        """Return the triples that fit a pattern."""
        if self.before_read:
            self.before_read()
        return list(self.store.quads_for_pattern(subject, predicate, target))

    def class_of(self, node_id: str) -> type[Node] | None:
        """Return a node's class, without reading its edges."""
        node = self._records.get(node_id)
        if node:
            return type(node)
        return codec.class_of(self.match(codec.iri(node_id), codec.RDF_TYPE, None))

    def objects(self, node_id: str, prop: Property) -> list[Any]:
        """Return the stored terms of one property."""
        return [quad.object for quad in self.match(codec.iri(node_id), NamedNode(prop.iri), None)]

    def subjects(self, predicate: str, target: str) -> list[str]:
        """Return the ids of the nodes that point to a node or class."""
        quads = self.match(None, NamedNode(predicate), codec.iri(target))
        return sorted(str(codec.value_of(quad.subject)) for quad in quads)

    def has_edge(self, source: str, prop: Property, target: str) -> bool:
        """Say whether an edge is there."""
        return Quad(codec.iri(source), NamedNode(prop.iri), codec.iri(target)) in self.store

    def query(self, text: str) -> Rows | bool | list[Triple]:
        """Run a query that is known to be harmless."""
        if self.before_read:
            self.before_read()
        result = self.store.query(text, prefixes=PREFIXES)
        if isinstance(result, QueryBoolean):
            return bool(result)
        if not isinstance(result, QuerySolutions):
            return list(result)
        names = [variable.value for variable in result.variables]
        return [
            {
                name: None if term is None else codec.value_of(term)
                for name, term in zip(names, row, strict=True)
            }
            for row in list(result)
        ]
