"""What every search back end gives the Searcher."""

from dataclasses import dataclass
from typing import Protocol

from ...ontology.errors import GraphResearcherError
from ..documents.page import Page
from ..documents.passages import Passage


class SearchError(GraphResearcherError):
    """A search failed after its retries. `fatal` says that the next one would fail too."""

    def __init__(self, message: str, *, fatal: bool = False) -> None:
        super().__init__(message)
        self.fatal = fatal


@dataclass(frozen=True)
class SearchQuery:
    """What to search for.

    Attributes:
        focus: A name or a phrase that the query is narrowed to.
    """

    text: str
    focus: str | None = None

    @property
    def words(self) -> str:
        """The query as one text, for a search service or a model."""
        return f"{self.text} {self.focus}" if self.focus else self.text


@dataclass(frozen=True)
class Found:
    """The outcome of one search: the words really sent, and the passages, best first."""

    words: str
    passages: tuple[Passage, ...]


class Backend(Protocol):
    """A place to search."""

    name: str

    async def search(self, query: SearchQuery, limit: int) -> Found:
        """Return up to `limit` passages, or raise SearchError."""
        ...

    async def fetch(self, urls: list[str]) -> dict[str, Page | None]:
        """Read pages again. None means gone for certain; a URL it cannot judge is left out."""
        ...
