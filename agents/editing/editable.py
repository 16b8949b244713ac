"""The report as plain lists that an editor changes freely, and `saving` then stores."""

from dataclasses import dataclass, field

from ...ontology.errors import UsageError
from ...ontology.records import Edit, ReportSection, Sentence, Statement
from ...ontology.values import Author, CheckMethod, SentenceKind, SentenceStyle
from ...store import GraphManager
from ...store.views.overlay import Overlay


@dataclass(eq=False, kw_only=True)
class EditableLine:
    """A sentence, list item, subheading or table cell.

    Attributes:
        cites: The ids of what it rests on, without the quotes that its statements bring along.
        stored: The id of the sentence with this text and these citations. None if it is new.
    """

    text: str
    cites: tuple[str, ...] = ()
    kind: SentenceKind = "finding"
    style: SentenceStyle = "prose"
    row: int | None = None
    column: int | None = None
    author: Author = "person"
    checked_by: CheckMethod | None = None
    stored: str | None = None


Block = list[EditableLine]


@dataclass(eq=False, kw_only=True)
class EditableSection:
    """A section's paragraphs, lists and tables.

    Attributes:
        position: What identifies the section. None if it is new.
        where: Its place in a file, as the start of an error message.
    """

    title: str
    position: int | None = None
    blocks: list[Block] = field(default_factory=list[Block])
    where: str = ""

    @property
    def lines(self) -> list[EditableLine]:
        """All its lines in order."""
        return [line for block in self.blocks for line in block]


def read_editable(graph: GraphManager, overlay: Overlay) -> list[EditableSection]:
    """Return the sections that have sentences, in reading order."""
    sections: list[EditableSection] = []
    for position in overlay.order:
        blocks: dict[int, Block] = {}
        for sentence in overlay.sentences(position):
            blocks.setdefault(sentence.block, []).append(_line(graph, sentence))
        if blocks:
            title = overlay.sections[position].title
            sections.append(
                EditableSection(title=title, position=position, blocks=[*blocks.values()])
            )
    if not sections:
        raise UsageError("This research has no report to edit yet. `resume` finishes it.")
    return sections


def position_of(graph: GraphManager, section: str) -> int:
    """Return the position of the section with this id. A person's has the id of an edit."""
    if stored := graph.get_node(section, ReportSection):
        return stored.position
    return graph.require(section, Edit).section or 0


def _line(graph: GraphManager, sentence: Sentence) -> EditableLine:
    statements = (graph.get_node(one, Statement) for one in sentence.uses)
    implied = {quote for one in statements if one for quote in one.supported_by}
    return EditableLine(
        text=sentence.text,
        cites=tuple(one for one in sentence.uses if one not in implied),
        kind=sentence.kind,
        style=sentence.style,
        row=sentence.row,
        column=sentence.column,
        author=sentence.author or "agent",
        stored=sentence.id,
    )
