"""Opens a research's store. The workspace imports this late, since a list needs no graph."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from datetime import UTC, datetime
from pathlib import Path

from pyoxigraph import Store

from ..ontology.records import Research
from ..ontology.terms import URN
from . import snapshots
from .folder import FORMAT_VERSION, ResearchFolder
from .manager import GraphManager
from .views.summary import summarise


def add_research(graph: GraphManager, name: str | None) -> None:
    """Write the node that a new research begins with."""
    now = datetime.now(UTC)
    graph.add_node(
        Research(id=URN + graph.id, name=name, created=now, format_version=FORMAT_VERSION)
    )


def open_for_reading(snapshot: AbstractContextManager[Path], research_id: str) -> GraphManager:
    """Open a snapshot, which is kept until the graph is closed."""
    with ExitStack() as stack:
        path = stack.enter_context(snapshot)
        graph = GraphManager(Store.read_only(str(path)), research_id, read_only=True)
        stack.callback(graph.reader.release)
        graph.on_close.push(stack.pop_all())
    return graph


def open_for_writing(
    folder: ResearchFolder, fill: Callable[[GraphManager], object] | None = None
) -> GraphManager:
    """Take the lock, and publish a snapshot after each change. `fill` is for a new research."""
    with ExitStack() as stack:
        stack.callback(folder.acquire().release)
        folder.claim()
        graph = GraphManager(Store(folder.store), folder.path.name)
        stack.callback(graph.reader.release)
        for old_log in folder.store.glob("LOG.old.*"):
            old_log.unlink()

        def publish() -> None:
            snapshots.publish(graph.reader, folder.snapshots)
            folder.write_summary(summarise(graph))

        def finish() -> None:
            if publisher.close():
                folder.owner.unlink(missing_ok=True)

        if fill:
            fill(graph)
        else:
            graph.interrupt_runs()
        publish()
        publisher = snapshots.Publisher(publish)
        graph.subscribe(publisher.changed)
        stack.callback(finish)
        graph.on_close.push(stack.pop_all())
    return graph
