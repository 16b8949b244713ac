"""Reads a received file into memory. Nothing is fetched, and the workspace is not touched."""

import codecs
import json
import re
import uuid
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pyoxigraph import DefaultGraph, Literal, NamedNode, Quad, RdfFormat, Store, parse

from ...ontology.errors import GraphResearcherError, UsageError
from ...ontology.records import Research
from ...ontology.terms import URN, expand
from .. import codec
from ..folder import FORMAT_VERSION
from ..manager import GraphManager
from .legacy import is_legacy, read_legacy
from .numbers import with_decimal

_MARKUP = re.compile(r"<(!doctype|html|\?xml)", re.IGNORECASE)
_REMOTE = re.compile(r'"@(context|import)"\s*:\s*["\[]')
_PLACE = re.compile(r"^Parser error (at|between) [^:]*: ")
_EXPECTED = "Give a file that `graphresearcher export` wrote as Turtle, JSON-LD or N-Triples."


@dataclass(frozen=True)
class Received:
    """A file's graph, held in memory, with notes on what did not carry over."""

    graph: GraphManager
    notes: tuple[str, ...] = ()


def read_graph(path: Path) -> Received:
    """Read Turtle, N-Triples, JSON-LD or the prototype's JSONL, whatever the file is called."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}.") from None
    try:
        text = _decode(data)
        if is_legacy(text):
            return Received(*read_legacy(text))
        store = Store()
        store.extend(with_decimal(_plain(quad)) for quad in _parse(text))
        return Received(GraphManager(store, _research_id(store)))
    except SyntaxError as error:
        place = f", line {error.lineno}" if error.lineno else ""
        raise GraphResearcherError(f"{path}{place}: {_PLACE.sub('', error.msg)}") from None


def _refusal(message: str, line: int | None = None) -> SyntaxError:
    return SyntaxError(message, (None, line, None, None))


def _decode(data: bytes) -> str:
    # Windows PowerShell writes UTF-16 when output is redirected.
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = "utf-16" if wide else "utf-8-sig"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise _refusal("This is not UTF-8 text. Save the file as UTF-8.", line) from None


def _parse(text: str) -> list[Quad]:
    start = text.lstrip()[:20]
    if _MARKUP.match(start):
        raise _refusal(f"HTML and XML cannot be read. {_EXPECTED}")
    if not start.startswith(("{", "[")):
        try:
            return list(parse(text, RdfFormat.TRIG))  # It includes Turtle and N-Triples.
        except SyntaxError as error:
            fault = _PLACE.sub("", error.msg).rstrip(".")
            raise _refusal(
                f"This is not valid Turtle: {fault}. {_EXPECTED}", error.lineno
            ) from None
    try:
        json.loads(text)
        return list(parse(text, RdfFormat.JSON_LD))
    except json.JSONDecodeError as error:
        raise _refusal(f"This is not valid JSON: {error.msg}.", error.lineno) from None
    except (RecursionError, ValueError):
        raise _refusal(f"This JSON nests too deep, or has an endless number. {_EXPECTED}") from None
    except SyntaxError as error:
        if "remote context" not in error.msg.lower():
            raise
        found = _REMOTE.search(text)
        line = text.count("\n", 0, found.start()) + 1 if found else None
        raise _refusal("A remote context is never fetched. Put it inline.", line) from None


def _plain(quad: Quad) -> Quad:
    if not isinstance(quad.graph_name, DefaultGraph):
        raise _refusal(f"A research has no named graphs, but this file has. {_EXPECTED}")
    if not (isinstance(quad.subject, NamedNode) and isinstance(quad.object, NamedNode | Literal)):
        raise _refusal(
            "A research has no blank nodes or triple terms, but this file has one with "
            f"{quad.predicate}. {_EXPECTED}"
        )
    return quad


def _research_id(store: Store) -> str:
    typed = store.quads_for_pattern(None, codec.RDF_TYPE, NamedNode(Research.iri()))
    nodes: list[Any] = [quad.subject for quad in typed]
    if len(nodes) != 1:
        raise _refusal(
            f"This is not one research: it has {len(nodes)} gr:Research nodes. {_EXPECTED}"
        )
    for quad in list(
        store.quads_for_pattern(nodes[0], NamedNode(expand("gr:formatVersion")), None)
    ):
        if isinstance(version := codec.value_of(quad.object), int) and version > FORMAT_VERSION:
            raise _refusal(
                f"This research is in format {version}, and this release reads up to "
                f"{FORMAT_VERSION}. Upgrade GraphResearcher."
            )
    try:
        return str(uuid.UUID(nodes[0].value.removeprefix(URN)))
    except ValueError:
        raise _refusal(f"The research's IRI must start with {URN}. {_EXPECTED}") from None
