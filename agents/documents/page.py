"""A document as it was read."""

from dataclasses import dataclass

from ...ontology.values import PartialDate


@dataclass(frozen=True, kw_only=True)
class Page:
    """A web page or a file, as normalised text.

    Attributes:
        url: Its canonical address; a `file:` URL for a file that names none.
        snippet: The text is only a search service's excerpt.
        page_starts: For a PDF, the offset in `text` at which each page begins.
    """

    url: str
    text: str
    title: str | None = None
    publisher: str | None = None
    published: PartialDate | None = None
    snippet: bool = False
    page_starts: tuple[int, ...] = ()
