"""The Graph Manager's generic operations."""

import threading
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import replace
from typing import Any, Self, TypeVar, cast, overload

from pyoxigraph import Store, Triple

from ...ontology.errors import GraphResearcherError
from ...ontology.node import Node, Property, properties
from ...ontology.records import CLASSES
from ...ontology.terms import URN, derive, shorten
from .. import codec
from ..errors import GraphError
from ..queries import bind, saved_query
from ..reading import GraphReader, Rows
from ..sandbox.guard import check_query
from ..transaction import Commit, Transaction

N = TypeVar("N", bound=Node)
T = TypeVar("T")


class GraphCore:
    """Nodes, edges, transactions and queries. All of it may be called from any thread.

    Attributes:
        id: The research's id.
        read_only: Whether it is a snapshot, or closed.
        on_close: The workspace's clean-up, which runs when the graph closes.
        on_save: Is given each update as it is saved, in order and under the write lock.
    """

    def __init__(self, store: Store, research_id: str, *, read_only: bool = False) -> None:
        self.id = research_id
        self.read_only = read_only
        self.reader = GraphReader(store)
        self.on_close = ExitStack()
        self.on_save: Callable[[str, Commit], None] | None = None
        self._writing = threading.RLock()
        self._thread = threading.local()
        self._counts: dict[type[Node], int] = {}
        self._listeners: tuple[Callable[[Commit], None], ...] = ()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the research and release its lock."""
        with self._writing:
            self.read_only = True
        self.on_close.close()
        self.reader.release()

    def mint(self, *parts: object) -> str:
        """Return a deterministic id for these parts, unique to this research."""
        return derive(self.id, *parts)

    def subscribe(self, listener: Callable[[Commit], None]) -> Callable[[], None]:
        """Call the listener after each commit, on the writer's thread. Returns an unsubscriber."""

        def unsubscribe() -> None:
            self._listeners = tuple(other for other in self._listeners if other is not listener)

        self._listeners += (listener,)
        return unsubscribe

    @contextmanager
    def transaction(self) -> Generator[Transaction]:
        """Apply all writes of the block together, or none. A block inside another joins it.

        `get_node` sees the block's own writes. Searches and SPARQL see what is committed.
        """
        if current := self._current:
            yield current
            return
        with self.write_lock():
            if self.read_only:
                raise GraphError("This is a snapshot, or is closed. Open the research to write.")
            self._thread.transaction = current = Transaction(self.reader)
            try:
                yield current
            finally:
                self._thread.transaction = None
            if not (finished := current.finish()):
                return
            update, commit = finished
            self._save(update, commit)
            if self.on_save:
                self.on_save(update, commit)
        for listener in self._listeners:
            listener(commit)

    def write_lock(self) -> AbstractContextManager[object]:
        """Return the lock that keeps all other writers out."""
        return self._writing

    def replay(self, update: str, commit: Commit) -> None:
        """Apply a transaction that was made on a replica, or on the graph that this replicates."""
        self._apply(update, commit)
        for kind in commit.classes:
            self._counts.pop(kind, None)
        for listener in self._listeners:
            listener(commit)

    def _save(self, update: str, commit: Commit) -> None:
        self._apply(update, commit)

    def _apply(self, update: str, commit: Commit) -> None:
        try:
            self.reader.store.update(update)
        except OSError as error:
            raise GraphResearcherError(
                f"The research could not be saved: {error}. Free some disk space, then resume."
            ) from None
        self.reader.forget(commit.nodes, commit.classes)

    @property
    def _current(self) -> Transaction | None:
        return getattr(self._thread, "transaction", None)

    def cached(self, key: object, basis: Sequence[type[Node]], compute: Callable[[], T]) -> T:
        """Return a value that is read from nodes of these classes, cached until one changes.

        A transaction that has written such a node gets a new value, which is not kept.
        """
        if (current := self._current) and not current.classes.isdisjoint(basis):
            return compute()
        return self.reader.derived(key, basis, compute)

    def _next(self, kind: type[Node]) -> int:
        """Return a position after all of the class's nodes. Call it inside a transaction."""
        if kind not in self._counts:
            taken = (getattr(node, "position", 0) for node in self.search_nodes(kind))
            self._counts[kind] = max(taken, default=-1)
        self._counts[kind] += 1
        return self._counts[kind]

    def add_node(self, node: Node) -> str:
        """Write a new node and return its id."""
        with self.transaction() as writes:
            if writes.class_of(node.id):
                raise GraphError(f"{node.id} is already in the graph. Use upsert_node.")
            return self.upsert_node(node)

    def upsert_node(self, node: Node) -> str:
        """Write a node and return its id. Values replace the old ones, and edges are added."""
        with self.transaction() as writes:
            writes.put(node)
        return node.id

    def ensure_node(self, node: Node) -> str:
        """Write a node unless its id is taken, and return the id."""
        with self.transaction() as writes:
            return node.id if writes.class_of(node.id) else self.upsert_node(node)

    def update_node(self, node_id: str, **values: Any) -> None:
        """Change some fields of a node."""
        with self.transaction():
            node = self.require(node_id, Node)
            fields = {_property(type(node), name).field: value for name, value in values.items()}
            self.upsert_node(replace(node, **fields))

    def add_edge(self, source: str, name: str, target: str) -> None:
        """Join two nodes. The name is a field's or a property's: `parent_of` or `parentOf`."""
        with self.transaction() as writes:
            prop = _property(writes.class_of(source) or type(self.require(source, Node)), name)
            if not prop.link:
                raise GraphError(f"{name} holds a value, not an edge. Use update_node.")
            if prop.many:
                writes.link(source, prop, target)
            else:
                self.update_node(source, **{prop.field: target})

    def replace_edges(self, source: str, name: str, targets: Iterable[str]) -> None:
        """Make these the only edges of that name from a node. No other write removes an edge."""
        with self.transaction() as writes:
            prop = _property(type(self.require(source, Node)), name)
            self.update_node(source, **{prop.field: tuple(sorted(set(targets)))})
            writes.reset(source, prop)

    @overload
    def get_node(self, node_id: str) -> Node | None: ...
    @overload
    def get_node(self, node_id: str, kind: type[N]) -> N | None: ...
    def get_node(self, node_id: str, kind: type[Node] = Node) -> Node | None:
        """Return a node, if it is there and of that class."""
        current = self._current
        node = current.get(node_id) if current else self.reader.stored(node_id)
        return node if isinstance(node, kind) else None

    def require(self, node_id: str, kind: type[N]) -> N:
        """Return a node that must be there."""
        if node := self.get_node(node_id, kind):
            return node
        raise GraphError(f"This research has no {kind.__name__} {node_id}.")

    def ids(self, kind: type[Node], prefix: str = "") -> list[str]:
        """Return the ids of a class's nodes, optionally only those with a prefix."""
        start = prefix.removeprefix(URN)
        found = self.reader.derived(
            ("ids", kind), [kind], lambda: self.reader.subjects(codec.RDF_TYPE.value, kind.iri())
        )
        return [one for one in found if not start or one.removeprefix(URN).startswith(start)]

    def search_nodes(
        self, kind: type[N] = Node, /, containing: str = "", **equal: object
    ) -> list[N]:
        """Return a class's nodes that contain a text, ignoring case, and have these values."""
        kinds = CLASSES.values() if kind is Node else [kind]
        words = containing.casefold()
        nodes = cast(list[N], [node for each in kinds for node in self._nodes(each)])
        for field, value in equal.items():
            nodes = [node for node in nodes if getattr(node, field, None) == value]
        if words:
            nodes = [one for one in nodes if any(words in text.casefold() for text in _texts(one))]
        return nodes

    def _nodes(self, kind: type[Node]) -> list[Node]:
        return self.cached(
            ("nodes", kind), [kind], lambda: [self.require(one, kind) for one in self.ids(kind)]
        )

    def linking(self, kind: type[N], name: str, target: str) -> list[N]:
        """Return a class's nodes whose named edge leads to the target."""
        found = self.reader.subjects(_property(kind, name).iri, target)
        return [node for one in found if (node := self.get_node(one, kind))]

    def get_subgraph(self, node_id: str, depth: int = 1) -> list[Node]:
        """Return a node and those within `depth` edges of it, in either direction."""
        seen = {node_id: self.require(node_id, Node)}
        frontier = [node_id]
        for _ in range(depth):
            ends = [
                quad.subject
                for one in frontier
                for quad in self.reader.match(None, None, codec.iri(one))
            ]
            near = {str(codec.value_of(end)) for end in ends}
            near.update(target for one in frontier for target in _targets(seen[one]))
            reached = [node for one in sorted(near - seen.keys()) if (node := self.get_node(one))]
            seen.update((node.id, node) for node in reached)
            frontier = [node.id for node in reached]
        return list(seen.values())

    def sparql(self, query: str) -> Rows | bool | list[Triple]:
        """Run a read-only query in this process, with no time limit.

        SELECT gives a dictionary of Python values for each row, ASK a bool, the others triples.
        """
        check_query(query)
        return self.reader.query(query)

    def select(self, name: str, **parameters: Iterable[str]) -> Rows:
        """Run a saved SELECT query, with its parameters limited to these ids."""
        text = saved_query(name)
        for parameter, ids in parameters.items():
            text = bind(text, parameter, ids)
        return cast(Rows, self.reader.query(text))


def _property(kind: type[Node], name: str) -> Property:
    known = properties(kind)
    if name in known:
        return known[name]
    for prop in known.values():
        if name in (prop.iri, shorten(prop.iri), shorten(prop.iri).partition(":")[2]):
            return prop
    raise GraphError(f"A {kind.__name__} has no {name}. It has: {', '.join(known)}.")


def _values(node: Node, *, links: bool) -> list[object]:
    chosen = (prop for prop in properties(type(node)).values() if bool(prop.link) == links)
    held = ((getattr(node, prop.field), prop.many) for prop in chosen)
    return [one for value, many in held for one in (value if many else [value])]


def _texts(node: Node) -> list[str]:
    return [value for value in _values(node, links=False) if isinstance(value, str)]


def _targets(node: Node) -> list[str]:
    return [value for value in _values(node, links=True) if isinstance(value, str)]
