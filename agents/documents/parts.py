"""What every reader gives: a document's parts in order, and what it says about itself."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...ontology.layout import BlockKind
from ...ontology.values import PartialDate
from .metadata import Metadata


class Text(NamedTuple):
    """A paragraph or other block, on one normalised line.

    Attributes:
        level: A heading's depth, from 1.
        tight: It follows the part before it with no blank line.
        page_breaks: The offsets in `text` at which a new page begins.
        links: The words and address of each link in it, in order.
    """

    text: str
    kind: BlockKind = "paragraph"
    level: int = 0
    tight: bool = False
    page_breaks: tuple[int, ...] = ()
    links: tuple[tuple[str, str], ...] = ()


class Merged(str):
    """A cell's text in a column that it spans beyond its first."""

    __slots__ = ()


class Rows(NamedTuple):
    """A table, with a merged cell's text in every place that it covers.

    Attributes:
        header_rows: How many rows the file marks as headers.
        numbers: In a spreadsheet, the number of each row. Its first column is then A.
    """

    cells: Sequence[Sequence[str]]
    header_rows: int = 0
    numbers: Sequence[int] = ()


class Start(NamedTuple):
    """The start of a slide, sheet or message, or of text that was or was not read by OCR."""

    name: str = ""
    ocr: bool = False


class Attachment(NamedTuple):
    """A file within a message, which is read in its own format."""

    name: str
    media_type: str
    data: bytes


Part = Text | Rows | Start | Attachment


def words_of(parts: Iterable[Part]) -> str:
    """Return the text of some parts as one line, as for a table's cell."""
    words: list[str] = []
    for part in parts:
        if isinstance(part, Rows):
            words += [cell for row in part.cells for cell in row if not isinstance(cell, Merged)]
        elif isinstance(part, Text):
            words.append(part.text)
    return " ".join(filter(None, words))


@dataclass(frozen=True)
class Content:
    """What a reader finds in a file.

    Attributes:
        parts: They may be read as they are taken, and so only once.
        unread: What was left out, each with its reason. It is complete once `parts` is taken.
        saved: When the file was made, which may be long after the document was.
        is_printed: Its headings are only guessed from their type, and it may have a title page.
        is_collection: It holds many documents, so its first lines say nothing about the whole.
    """

    parts: Iterable[Part]
    about: Metadata = Metadata()
    unread: list[str] = field(default_factory=list[str])
    saved: PartialDate | None = None
    is_printed: bool = False
    is_collection: bool = False
