"""Finds the node that a user means by a number, an address or the start of an id."""

import hashlib
import os
from itertools import islice
from pathlib import Path

from ..ontology.errors import UsageError
from ..ontology.records import Conflict, Document, Source, Statement
from .manager import GraphManager
from .reports.file_names import source_file_names
from .views.conflicts import conflict_views
from .views.report import cited_sources

_MAX_DIGITS = 3  # Up to this many digits are a number, and more are the start of an id.


def find_conflict(graph: GraphManager, name: str) -> str:
    """Return the id of the conflict with this number, worst first, or this start of an id."""
    if number := _number(name):
        found = [one.id for one in conflict_views(graph)[number - 1 : number]]
    else:
        found = graph.ids(Conflict, name) if len(name) > _MAX_DIGITS else []
    return _only(found, name, "conflict", "`graphresearcher conflicts` lists them")


def find_source_or_statement(graph: GraphManager, name: str) -> str:
    """Return the id of a source by its number, URL, path, file name or id, or of a statement."""
    if number := _number(name):
        found = list(islice(cited_sources(graph), number - 1, number))
    else:
        urls = {name, Path(os.path.abspath(name)).as_uri()}
        sources = graph.search_nodes(Source)
        found = [one.id for one in sources if one.url in urls]
        found = found or [one.id for one in sources if urls & {one.public_url, one.moved_to}]
        found = found or [one for one, file in source_file_names(graph).items() if file == name]
        found = found or _read_from(graph, name)
        if not found and len(name) > _MAX_DIGITS:
            found = [*graph.ids(Source, name), *graph.ids(Statement, name)]
    advice = "Give its number or address in the report's references, or the path of its file"
    return _only(found, name, "source or statement", advice)


def _read_from(graph: GraphManager, path: str) -> list[str]:
    """Return the sources with this file's content. One that names its own URL keeps no path."""
    if not os.path.isfile(path):
        return []
    try:
        with open(path, "rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return []
    documents = {one.id for one in graph.search_nodes(Document, file_sha256=digest)}
    return [one.id for one in graph.search_nodes(Source) if documents & {*one.has_document}]


def _number(name: str) -> int | None:
    return int(name) if name.isdecimal() and len(name) <= _MAX_DIGITS else None


def _only(found: list[str], name: str, what: str, advice: str) -> str:
    if len(found) != 1:
        raise UsageError(f"{'More than one' if found else 'No'} {what} matches {name!r}. {advice}.")
    return found[0]
