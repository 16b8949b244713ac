"""Imports a research into the workspace, atomically."""

import unicodedata
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from pyoxigraph import Literal, Quad

from ...ontology.errors import GraphResearcherError
from ...ontology.plurals import counted
from ...ontology.records import Research
from ...ontology.terms import URN, expand
from ...ontology.text import normalise, one_line
from ..audit import Failure, content_failures
from ..audit.structure import structure_failures
from ..folder import Summary
from ..manager import GraphManager
from ..workspace import Workspace
from .legacy.nodes import escape_controls
from .reading import read_graph

_SHOWN = 5


@dataclass(frozen=True)
class Imported:
    """The new research, what was changed or left out, and what an audit finds in its content."""

    summary: Summary
    notes: tuple[str, ...]
    failures: tuple[Failure, ...]


def import_research(workspace: Workspace, path: Path, name: str | None = None) -> Imported:
    """Import a file. The research keeps its id, and its name unless that is taken."""
    received = read_graph(path)
    given = received.graph.reader.match(None, None, None)
    quads = [_cleaned(quad) for quad in given]
    notes = list(received.notes)
    if changed := sum(before is not after for before, after in zip(given, quads, strict=True)):
        notes.append(f"Control characters were removed from {counted(changed, 'text')}.")
    if malformed := structure_failures(quads):
        listed = "".join(f"\n  {failure}" for failure in malformed[:_SHOWN])
        raise GraphResearcherError(
            f"{path} is incomplete or damaged, with {counted(len(malformed), 'fault')}. "
            f"Nothing was imported. Export it again.{listed}"
        )
    taken = {one.name for one in workspace.list_researches()}

    def fill(graph: GraphManager) -> None:
        graph.reader.store.extend(quads)
        graph.interrupt_runs()
        research = graph.require(URN + graph.id, Research)
        if wanted := one_line(name or research.name or ""):
            names = (wanted if number == 1 else f"{wanted}-{number}" for number in count(1))
            free = next(one for one in names if one not in taken)
            graph.update_node(research.id, name=free)
            if free != wanted:
                notes.append(f"Another research is called {wanted!r}, so this one is {free!r}.")

    with workspace.adopt(received.graph.id, fill) as graph:
        failures = content_failures(graph)
    return Imported(workspace.find(graph.id), tuple(notes), tuple(failures))


def _cleaned(quad: Quad) -> Quad:
    """Return the triple without control characters, or the same object if it has none."""
    text = quad.object
    if not isinstance(text, Literal):
        return quad
    clean = normalise(text.value)
    if clean == unicodedata.normalize("NFC", text.value):
        return quad
    if text.datatype.value == expand("rdf:JSON"):
        clean = escape_controls(text.value)
    datatype = None if text.language else text.datatype
    return Quad(
        quad.subject, quad.predicate, Literal(clean, language=text.language, datatype=datatype)
    )
