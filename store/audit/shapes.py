"""Validation against the SHACL shapes."""

from functools import cache
from typing import TYPE_CHECKING, Any, cast

from pyoxigraph import RdfFormat, parse

from ...ontology.files import shapes
from ...ontology.terms import shorten
from ..manager import GraphManager
from .failure import Failure

if TYPE_CHECKING:
    import rdflib

_LONGEST = 200


@cache
def _shapes() -> "rdflib.Graph":
    from ..graph.rdflib_copy import to_rdflib

    return to_rdflib(parse(shapes(), RdfFormat.TURTLE))  # Much faster than rdflib's parser.


def shacl_failures(graph: GraphManager) -> list[Failure]:
    """Return each violation of `ontology/shapes.ttl`."""
    import pyshacl
    from rdflib.namespace import SH

    validate = cast(Any, pyshacl).validate
    results: rdflib.Graph
    _, results, _ = validate(graph.to_rdflib(), shacl_graph=_shapes())
    failures: set[Failure] = set()
    for result in results.objects(None, SH.result):
        node, path, message = (
            results.value(result, part) for part in (SH.focusNode, SH.resultPath, SH.resultMessage)
        )
        about = f"{shorten(str(path))}: " if path else ""
        failures.add(Failure("SHACL", str(node), f"{about}{message}"[:_LONGEST]))
    return sorted(failures)
