"""A research as linked data. The same graph always gives the same bytes."""

from ...ontology.errors import UsageError
from ..manager import GraphManager
from .hiding import triples_without_paths
from .jsonld import write_jsonld
from .turtle import write_ntriples, write_turtle

_WRITERS = {"turtle": write_turtle, "jsonld": write_jsonld, "ntriples": write_ntriples}


def export(graph: GraphManager, format: str = "turtle", *, hide_paths: bool = False) -> str:
    """Return the whole graph as turtle, jsonld or ntriples, or as an html page that draws it.

    With `hide_paths`, a local file is given by its name alone.
    """
    if format == "html":
        from .viewer import page

        return page(export(graph, "jsonld", hide_paths=hide_paths))
    if format not in _WRITERS:
        raise UsageError(f"There is no format {format}. Choose {', '.join(_WRITERS)} or html.")
    if hide_paths:
        return _WRITERS[format](triples_without_paths(graph))
    return _WRITERS[format](quad.triple for quad in graph.reader.match(None, None, None))
