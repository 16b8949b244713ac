"""Checks that imported conflicts and rulings are consistent. Values must be well-formed."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...ontology.node import Node
from ...ontology.records import Conflict, Ruling, Side
from ...ontology.terms import expand
from .failure import Failure


def judgment_failures(
    nodes: Mapping[str, Mapping[str, list[Any]]], kinds: Mapping[str, type[Node]]
) -> Iterator[Failure]:
    """Find conflicts without sides, and rulings that do not fit their target."""

    def values(node: str, name: str) -> set[str]:
        return {term.value for term in nodes[node].get(expand(name), ())}

    for node, kind in kinds.items():
        if kind is Conflict and len(values(node, "gr:hasSide")) < 2:
            if not values(node, "dcterms:identifier"):  # The prototype's conflicts have no sides.
                yield Failure("structure", node, "This Conflict needs two sides or more.")
        elif kind is Side and not values(node, "gr:member"):
            yield Failure("structure", node, "This Side has no gr:member.")
        elif kind is Ruling:
            (target,), (verdict,) = values(node, "oa:hasTarget"), values(node, "gr:verdict")
            preferred = values(node, "gr:prefers")
            if not (
                (verdict == "open" or (verdict == "reject") != (kinds[target] is Conflict))
                and (verdict == "prefer") == bool(preferred)
                and preferred | values(node, "gr:setsAside") <= values(target, "gr:hasSide")
            ):
                message = "This Ruling has a verdict or a side that does not fit its target."
                yield Failure("structure", node, message)
