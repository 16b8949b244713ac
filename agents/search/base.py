"""What every search back end gives the Searcher."""

from dataclasses import dataclass
from typing import Protocol

from ...ontology.errors import GraphResearcherError
from ..documents.page import Page
from ..documents.passages import Passage
from .limits import Limits

LOCAL = "local"
"""The name of the back end for files."""
GIVEN = "url"
"""The name of the back end for given pages."""


class SearchError(GraphResearcherError):
    """A search failed after its retries. `fatal` says that the next one would fail too."""

    def __init__(self, message: str, *, fatal: bool = False) -> None:
        super().__init__(message)
        self.fatal = fatal


class NoSuchFile(SearchError):
    """A search was limited to given pages, and no file carries any of their addresses."""


@dataclass(frozen=True)
class SearchQuery:
    """What to search for.

    Attributes:
        focus: A name or a phrase that the query is narrowed to.
        news: It is about current news.
    """

    text: str
    focus: str | None = None
    limits: Limits = Limits()
    news: bool = False

    @property
    def words(self) -> str:
        """The query as one text, for a search service or a model."""
        return f"{self.text} {self.focus}" if self.focus else self.text


@dataclass(frozen=True)
class Found:
    """The outcome of one search.

    Attributes:
        words: What was really sent.
        passages: The best first.
        left_out: The addresses of the results that were outside the query's limits.
    """

    words: str
    passages: tuple[Passage, ...]
    left_out: tuple[str, ...] = ()


class Backend(Protocol):
    """A place to search."""

    name: str

    async def search(self, query: SearchQuery, limit: int) -> Found:
        """Return up to `limit` passages from within the query's limits, or raise SearchError."""
        ...

    async def fetch(self, urls: list[str]) -> dict[str, Page | None]:
        """Read pages again. None means gone for certain; a URL it cannot judge is left out."""
        ...
