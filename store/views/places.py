"""Which node a reader is shown when they ask for any node."""

from ...ontology.records import (
    Analysis,
    Assessment,
    Change,
    Conflict,
    Document,
    DraftClaim,
    Evidence,
    Match,
    Node,
    Query,
    Ruling,
    SearchRun,
    Side,
    Source,
    TextPositionSelector,
    TextQuoteSelector,
    UserRequest,
)
from ..graph import Graph


def place_of(graph: Graph, node_id: str) -> Node | None:
    """Return the node itself, or for a part such as a Side or a Ruling, what it belongs to."""
    match node := graph.get_node(node_id):
        case Ruling(target=whole) | Assessment(assesses=whole):
            return place_of(graph, whole)
        case Match(statement=whole) | Change(about=whole):
            return place_of(graph, whole)
        case Analysis(resolves_gap=(whole, *_)):
            return place_of(graph, whole)
        case UserRequest():
            wholes = graph.queries(node.id)
        case Side():
            wholes = graph.linking(Conflict, "has_side", node.id)
        case Document():
            wholes = graph.linking(Source, "has_document", node.id)
        case SearchRun():
            wholes = graph.linking(Query, "searched_by", node.id)
        case DraftClaim():
            wholes = graph.linking(Query, "aims_at", node.id)
        case TextQuoteSelector() | TextPositionSelector():
            wholes = graph.linking(Evidence, "selectors", node.id)
        case _:
            return node
    return next(iter(wholes), node)
