"""Maps any node to the node that the app can show for it."""

from ...ontology.records import (
    Account,
    Analysis,
    Assessment,
    Change,
    Check,
    Conflict,
    Document,
    DraftClaim,
    Edit,
    Evidence,
    GridCell,
    Match,
    Node,
    Query,
    Ruling,
    SearchRun,
    Side,
    Source,
    Statement,
    TextPositionSelector,
    TextQuoteSelector,
    UserRequest,
)
from ..graph import Graph


def owner_of(graph: Graph, node_id: str) -> Node | None:
    """Return the node itself, or for a part such as a Side or a Ruling, what it belongs to."""
    match node := graph.get_node(node_id):
        case Ruling(target=owner) | Assessment(assesses=owner):
            return owner_of(graph, owner)
        case Edit(about=str(owner)) | Check(about=owner):
            return owner_of(graph, owner)
        case Match(statement=owner) | Change(about=owner):
            return owner_of(graph, owner)
        case Analysis(resolves_gap=(owner, *_)):
            return owner_of(graph, owner)
        case Statement(answers=(), supported_by=(quote, *_)) if graph.linking(
            Account, "statement", node.id
        ):
            return graph.get_node(quote)
        case Account(statement=owner):
            return owner_of(graph, owner)
        case Statement(answers=()):
            owners = graph.linking(GridCell, "members", node.id)
        case UserRequest():
            owners = graph.queries(node.id)
        case Side():
            owners = graph.linking(Conflict, "has_side", node.id)
        case Document():
            owners = graph.linking(Source, "has_document", node.id)
        case SearchRun():
            owners = graph.linking(Query, "searched_by", node.id)
        case DraftClaim():
            owners = graph.linking(Query, "aims_at", node.id)
        case TextQuoteSelector() | TextPositionSelector():
            owners = graph.linking(Evidence, "selectors", node.id)
        case _:
            return node
    return next(iter(owners), node)
