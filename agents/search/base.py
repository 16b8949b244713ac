"""What every search back end gives the Searcher."""

from dataclasses import dataclass
from typing import Protocol

from ...ontology.errors import GraphResearcherError
from ...ontology.values import PartialDate


class SearchError(GraphResearcherError):
    """A search failed after its retries. `fatal` says that the next one would fail too."""

    def __init__(self, message: str, *, fatal: bool = False) -> None:
        super().__init__(message)
        self.fatal = fatal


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


@dataclass(frozen=True)
class Passage:
    """One sentence of a page, with how well it matches a query, from 0 to 1."""

    page: Page
    start: int
    end: int
    score: float = 0.0

    @property
    def text(self) -> str:
        """The sentence, verbatim."""
        return self.page.text[self.start : self.end]


@dataclass(frozen=True)
class Found:
    """The outcome of one search: the words really sent, and the passages, best first."""

    words: str
    passages: tuple[Passage, ...]


class Backend(Protocol):
    """A place to search."""

    name: str

    async def search(self, words: str, limit: int) -> Found:
        """Return up to `limit` passages, or raise SearchError."""
        ...

    async def fetch(self, urls: list[str]) -> dict[str, Page | None]:
        """Read pages again. None means gone for certain; a URL it cannot judge is left out."""
        ...
