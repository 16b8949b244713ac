"""A document as it was read."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ...ontology.layout import Layout
from ...ontology.values import PartialDate


class Link(NamedTuple):
    """The offsets of a link's words, and its absolute address on the web."""

    start: int
    end: int
    url: str


@dataclass(frozen=True, kw_only=True)
class Page:
    """A web page or a file, as normalised text with its layout.

    Attributes:
        url: Its canonical address; a `file:` URL for a file that names none.
        published: When it was published or, if it has been revised, last revised.
        venue: The journal or conference of a paper.
        snippet: The text is only a search service's excerpt.
        page_starts: For a PDF, the offset in `text` at which each page begins.
        names: For a file, the names of its folders and its own.
        digest: For a file, the SHA-256 of its bytes, by which it is known when it moves.
        modified: For a file, when it was last written, in seconds since 1970.
        moved_to: For a file that a research knows by an earlier `url`, its address now.
        volume: For a piece of a very long file, its number, from 1.
        unread: What the reader had to leave out, each with the reason.
    """

    url: str
    text: str
    title: str | None = None
    publisher: str | None = None
    published: PartialDate | None = None
    authors: tuple[str, ...] = ()
    doi: str | None = None
    venue: str | None = None
    preprint: bool = False
    retracted: bool = False
    abstract_only: bool = False
    snippet: bool = False
    page_starts: tuple[int, ...] = ()
    layout: Layout = field(default=Layout(), hash=False, repr=False)
    links: tuple[Link, ...] = field(default=(), hash=False, repr=False)
    names: tuple[str, ...] = ()
    digest: str | None = None
    modified: float | None = None
    moved_to: str | None = None
    volume: int = 0
    unread: tuple[str, ...] = ()
