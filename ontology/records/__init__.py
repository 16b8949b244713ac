"""One typed record for each class of the vocabulary."""

from ..node import Node
from .edits import Check, Edit
from .evidence import (
    Assessment,
    Citation,
    Document,
    DraftClaim,
    Entity,
    Evidence,
    Match,
    Source,
    Statement,
    TextPositionSelector,
    TextQuoteSelector,
)
from .grids import Account, Grid, GridCell, GridColumn, GridRow, Timeline, TimelineEvent
from .judgment import Analysis, Conflict, Ruling, Side
from .outline import Derivation, OutlineSection, Reading
from .process import Change, Query, Research, Run, SearchRun, UserRequest
from .report import ReportSection, Sentence

CLASSES: dict[str, type[Node]] = {kind.iri(): kind for kind in Node.__subclasses__()}

__all__ = [
    "Account",
    "Analysis",
    "Assessment",
    "Change",
    "Check",
    "Citation",
    "Conflict",
    "Derivation",
    "Document",
    "DraftClaim",
    "Edit",
    "Entity",
    "Evidence",
    "Grid",
    "GridCell",
    "GridColumn",
    "GridRow",
    "Match",
    "Node",
    "OutlineSection",
    "Query",
    "Reading",
    "ReportSection",
    "Research",
    "Ruling",
    "Run",
    "SearchRun",
    "Sentence",
    "Side",
    "Source",
    "Statement",
    "TextPositionSelector",
    "TextQuoteSelector",
    "Timeline",
    "TimelineEvent",
    "UserRequest",
]
