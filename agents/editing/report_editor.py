"""The edits that a person makes one at a time. Each is saved at once, and none needs a model."""

from dataclasses import replace

from ...ontology.errors import UsageError
from ...ontology.records import Edit, Sentence
from ...ontology.text import one_line
from ...store import GraphManager
from . import moves
from .editable import Block, EditableLine, EditableSection
from .saving import TEXT_LIMIT, editing


def checked_text(text: str, what: str) -> str:
    """Return a sentence or a title on one line, or raise UsageError."""
    text = one_line(text)
    if not text:
        raise UsageError(f"The {what} is empty.")
    if len(text) > TEXT_LIMIT:
        raise UsageError(f"The {what} has {len(text):,} characters. The limit is {TEXT_LIMIT:,}.")
    return text


class ReportEditor:
    """Edits sentences by their id, and sections by their position.

    A change to a sentence's words or citations makes a new sentence, whose id is returned.
    """

    def __init__(self, graph: GraphManager) -> None:
        self._graph = graph

    def reword(self, sentence: str, text: str) -> str:
        """Replace a sentence's words, and keep its citations."""
        return self._replace(sentence, text=checked_text(text, "sentence"))

    def toggle_citation(self, sentence: str, statement: str) -> str:
        """Make a sentence cite a statement, or stop citing it."""
        return self._replace(sentence, toggled=statement)

    def add(self, section: int, after: str | None, text: str, *, paragraph: bool = False) -> str:
        """Add a sentence after another, or at the top of a section."""
        new = EditableLine(text=checked_text(text, "sentence"))
        with editing(self._graph) as sections:
            if after is None:
                _section(sections, section).blocks.insert(0, [new])
            else:
                holder, block, line = _find(sections, after)
                rest = block[block.index(line) + 1 :]
                if line.style in ("prose", "item") and not paragraph:
                    new.style = line.style
                    block.insert(len(block) - len(rest), new)
                else:
                    holder.blocks.insert(holder.blocks.index(block) + 1, [new])
        return new.stored or ""

    def delete(self, sentence: str) -> None:
        """Take a sentence out of the report."""
        with editing(self._graph) as sections:
            _, block, line = _find(sections, sentence)
            block.remove(line)

    def move(self, sentence: str, by: int) -> None:
        """Move a sentence down (1) or up (-1)."""
        with editing(self._graph) as sections:
            moves.move_line(sections, _find(sections, sentence)[2], by)

    def retitle(self, section: int, title: str) -> None:
        """Give a section another title."""
        with editing(self._graph) as sections:
            _section(sections, section).title = checked_text(title, "title")

    def move_section(self, section: int, by: int) -> None:
        """Move a section down (1) or up (-1)."""
        with editing(self._graph) as sections:
            moves.move_section(sections, _section(sections, section), by)

    def sign_off(self, sentence: str) -> None:
        """Record that the person has read a sentence against its quotes, and approves it."""
        approved = self._graph.require(sentence, Sentence)
        self._graph.append_edits([Edit(id="", kind="sign_off", about=approved.id)])

    def _replace(
        self, sentence: str, *, text: str | None = None, toggled: str | None = None
    ) -> str:
        with editing(self._graph) as sections:
            _, block, old = _find(sections, sentence)
            if text == old.text:
                return sentence
            cites = tuple(sorted({*old.cites} ^ {toggled} if toggled else old.cites))
            new = replace(old, text=text or old.text, cites=cites, author="person", stored=None)
            block[block.index(old)] = new
        return new.stored or ""


def _find(
    sections: list[EditableSection], sentence: str
) -> tuple[EditableSection, Block, EditableLine]:
    for section in sections:
        for block in section.blocks:
            if line := next((one for one in block if one.stored == sentence), None):
                return section, block, line
    raise UsageError("That sentence is no longer in the report.")


def _section(sections: list[EditableSection], position: int) -> EditableSection:
    if found := next((one for one in sections if one.position == position), None):
        return found
    raise UsageError("That section has no sentences now, so it cannot be edited.")
