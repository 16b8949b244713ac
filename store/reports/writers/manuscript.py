"""A report as plain blocks and spans. Writers decide how they look, and never what they say.

A link is a URL, or `#` and the anchor of a block.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

TextStyle = Literal["plain", "emphasis", "strong", "highlight", "superscript"]


@dataclass(frozen=True)
class Text:
    """A run of text in one style."""

    text: str
    style: TextStyle = "plain"
    link: str | None = None


@dataclass(frozen=True)
class Fragment:
    """A piece of a source's text, which is highlighted if it is `quoted`."""

    text: str
    quoted: bool = False


@dataclass(frozen=True, kw_only=True)
class Passage:
    """Quotes from one place in a source, within their surrounding text or their table.

    Attributes:
        text: The quotes in context, or what introduces the table.
        cell: What the quoted cell says, with its headers and unit.
        origin: The link to the passage on the web, or the name of its file.
    """

    title: str
    credit: str
    origin: Text
    text: tuple[Fragment, ...] = ()
    table: tuple[tuple[Fragment, ...], ...] = ()
    cell: str | None = None
    header_rows: int = 0


@dataclass(frozen=True)
class Panel:
    """What opens beside a citation or a mark: a few lines of explanation, then passages."""

    lines: tuple[Text, ...] = ()
    passages: tuple[Passage, ...] = ()


@dataclass
class Cite:
    """A citation. It opens its panel in HTML, and leads to `link` in the other formats.

    A citation style fills in `label` once it has seen all citations, and is not set `small`.
    """

    label: tuple[Text, ...]
    link: str
    panel: Panel
    small: bool = True


@dataclass(frozen=True)
class Mark:
    """A sign after a sentence, such as †. The first line of its panel says what it means."""

    sign: str
    panel: Panel

    @property
    def meaning(self) -> str:
        """What the sign says about the sentence."""
        return self.panel.lines[0].text


Span = Text | Cite | Mark
Spans = tuple[Span, ...]


@dataclass(frozen=True)
class Heading:
    """A heading. Level 1 is a main section. Those with an anchor are listed in the contents."""

    spans: Spans
    level: int = 1
    anchor: str | None = None


@dataclass(frozen=True)
class Paragraph:
    """Running text, or a warning."""

    spans: Spans
    style: Literal["body", "notice"] = "body"


@dataclass(frozen=True)
class Bullets:
    """A list."""

    items: tuple[Spans, ...]


@dataclass(frozen=True)
class Quotation:
    """A block quote, with the line that credits it."""

    spans: Spans
    credit: Spans


@dataclass(frozen=True)
class Table:
    """Rows of equal length, of which the first is the header."""

    rows: tuple[tuple[Spans, ...], ...]

    @property
    def shares(self) -> list[float]:
        """The columns' relative widths. The root leaves a short column enough room."""
        columns = zip(*self.rows, strict=True)
        longest = (max(len(plain(cell)) for cell in column) for column in columns)
        return [min(8 + size, 1 + 2 * size) ** 0.5 for size in longest]


@dataclass(frozen=True, kw_only=True)
class Item:
    """A reference, a note or a listed quote. `label` is empty in an author-date bibliography."""

    label: Text
    spans: Spans
    anchor: str
    address: Text | None = None


@dataclass(frozen=True)
class Listing:
    """Items with hanging labels. Those of a `numbered` listing count from 1."""

    items: tuple[Item, ...]
    numbered: bool = False


@dataclass(frozen=True)
class Picture:
    """An SVG drawing of what a table beside it says. Only HTML and PDF show it."""

    svg: "Element"
    caption: str


Block = Heading | Paragraph | Bullets | Quotation | Table | Listing | Picture


@dataclass(frozen=True)
class Section:
    """A heading with the blocks below it, up to the next section of any level."""

    role: str
    heading: Heading
    blocks: tuple[Block, ...]


@dataclass(frozen=True, kw_only=True)
class Manuscript:
    """A whole report.

    Attributes:
        subtitle: The lines under the title.
        warnings: What a reader must know before the first section.
        legend: The marks that it uses.
        contents: The heading of the table of contents, if the report is long enough for one.
        close: The label of the button that closes a panel.
    """

    title: str
    subtitle: tuple[str, ...]
    warnings: tuple[Paragraph, ...]
    language: str
    body: tuple[Section, ...]
    legend: tuple[Mark, ...]
    back_matter: tuple[Section, ...]
    contents: str | None
    close: str

    @property
    def long_title(self) -> bool:
        """Whether the title is a whole brief, which needs a smaller font."""
        return len(self.title) > 160

    @property
    def outline(self) -> list[Heading]:
        """The headings for the table of contents."""
        sections = (*self.body, *self.back_matter)
        blocks = (block for one in sections for block in (one.heading, *one.blocks))
        return [one for one in blocks if isinstance(one, Heading) and one.anchor and one.level <= 2]


def plain(spans: Spans) -> str:
    """Return the characters of some spans."""

    def characters(span: Span) -> str:
        match span:
            case Text():
                return span.text
            case Cite():
                return plain(span.label)
            case Mark():
                return span.sign

    return "".join(map(characters, spans))
