"""Searching local files through a full-text index on disk."""

import asyncio
import os
import sqlite3
import threading
from collections.abc import Callable, Generator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import TypeVar

from filelock import Timeout

from ....ontology.errors import UsageError
from ....store.indexes import index_file, index_lock, remove_index
from ...documents.page import Page
from ...documents.passages import Passage
from ...documents.stopping import stoppable
from ...events import Event, Listener
from ..base import LOCAL, Found, NoSuchFile, SearchError, SearchQuery
from ..chunks import Chunk
from ..limits import Limits
from ..ranking import best_passages, cited_publishers, query_terms
from .index import Holdings, Index
from .indexing import reader_version, update

T = TypeVar("T")

_CHUNKS = 30
_CELLS = 8_000
_CHUNKS_PER_PUBLISHER = 8
_MOST_TERMS = 32  # The rarest of a long query.


@dataclass(frozen=True)
class IndexReport:
    """How many files can be searched, and the path of each that cannot, with the reason.

    Attributes:
        unread: The same for the files of which only a part cannot.
    """

    files: int
    skipped: tuple[tuple[str, str], ...]
    unread: tuple[tuple[str, str], ...] = ()


class LocalSearch:
    """Searches the files at or under some paths. Each set of paths has one index in `cache`."""

    name = LOCAL

    def __init__(self, paths: Sequence[Path], cache: Path, listener: Listener) -> None:
        self._paths = sorted({Path(os.path.abspath(path)) for path in paths})
        self._file = index_file(cache, self._paths)
        self._listener = listener
        self._turn = threading.Lock()
        self._holdings: Holdings | None = None

    def prepare(self) -> IndexReport:
        """Bring the index up to date; raise UsageError for a missing path or nothing to read."""
        for path in self._paths:
            if not os.path.exists(path):
                raise UsageError(f"{path} does not exist. Give --docs a folder or a file.")
        self._holdings = None
        report = self._use(
            lambda index, holdings: IndexReport(holdings.files, index.skipped(), index.unread())
        )
        if not report.files:
            reasons = "".join(f" {Path(path).name}: {why}." for path, why in report.skipped[:3])
            raise UsageError(
                f"There is nothing to read in {', '.join(map(str, self._paths))}.{reasons}"
                " Give --docs a folder with PDFs, office files, mail, HTML or text."
            )
        return report

    async def search(self, query: SearchQuery, limit: int) -> Found:
        """Return up to `limit` sentences from within the query's limits, best first."""
        limits = query.limits

        def within_limits(index: Index, holdings: Holdings) -> Found:
            left_out: set[str] = set()
            if limits != Limits() and not limits.only_pages:
                pages = {one.page for one in _search(index, holdings, query, limit) if one.score}
                left_out = {p.url for p in pages if not limits.admits(p.url, p.published, p.doi)}
            index.restrict(limits)
            if limits.only_pages and not index.first_chunks(1):
                raise NoSuchFile(f"No file carries the address {' or '.join(limits.pages)}.")
            passages = _search(index, holdings, query, limit)
            return Found(query.words, tuple(passages), tuple(sorted(left_out)))

        return await asyncio.to_thread(self._use, within_limits)

    def pages(self, limits: Limits, most: int) -> list[Page]:
        """Return the first pages that are within the limits, in the order of their paths."""

        def within_limits(index: Index, _: Holdings) -> list[Page]:
            index.restrict(limits)
            return index.first_pages(most)

        return self._use(within_limits)

    async def fetch(self, urls: list[str]) -> dict[str, Page | None]:
        """Return the pages as they are on disk now, and None for those that are gone.

        Left out are addresses that no file here ever had, that several files claim, and those
        of files that are there but cannot be read.
        """
        self._holdings = None
        return await stoppable(lambda: self._use(lambda index, _: self._fetch(index, urls)))

    def _fetch(self, index: Index, urls: Sequence[str]) -> dict[str, Page | None]:
        roots = tuple(f"{path.as_uri().rstrip('/')}/" for path in self._paths)
        unreadable = {path for path, _ in index.skipped()}
        doubtful = {Path(path).as_uri() for path in unreadable}
        found: dict[str, Page | None] = {}
        for url in urls:
            pages, former = index.pages_at(url), index.former_path(url)
            if len({page.text for page in pages}) == 1:
                found[url] = pages[0]
            elif pages or url in doubtful or former in unreadable:
                continue
            elif former or f"{url}/".startswith(roots):
                found[url] = None
        return found

    def _use(self, job: Callable[[Index, Holdings], T]) -> T:
        """Run a job on a current index. A damaged one is only a cache, and is built again."""
        try:
            with self._locked():
                try:
                    return self._attempt(job)
                except (sqlite3.DatabaseError, ValueError):
                    remove_index(self._file)
                    return self._attempt(job)
        except (sqlite3.DatabaseError, OSError) as error:
            raise SearchError(
                f"The index in {self._file.parent} cannot be written: {error}. Free some disk"
                " space, or set GRAPHRESEARCHER_HOME to a folder that you can write to.",
                fatal=True,
            ) from error

    def _attempt(self, job: Callable[[Index, Holdings], T]) -> T:
        is_new = not self._file.exists()
        with closing(Index(self._file, reader_version())) as index:
            holdings = self._holdings
            if is_new or holdings is None:
                update(index, self._paths, self._listener)
                holdings = self._holdings = index.holdings()
            return job(index, holdings)

    @contextmanager
    def _locked(self) -> Generator[None]:
        """Keep other threads and processes away. The system frees the lock of one that dies."""
        self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = index_lock(self._file)
        with self._turn:
            try:
                lock.acquire(timeout=2, poll_interval=0.01)
            except Timeout:
                self._listener(Event("Searcher", "Waiting for another run to index these files"))
                lock.acquire()
            try:
                yield
            finally:
                lock.release()


def _search(index: Index, holdings: Holdings, query: SearchQuery, limit: int) -> list[Passage]:
    """Let the index choose the likeliest chunks, and rank their sentences."""
    counts = index.occurrences(query_terms(query, holdings.languages))
    wanted = sorted(counts, key=counts.__getitem__)[:_MOST_TERMS]
    rows = index.first_chunks(_CHUNKS + 1)
    if len(rows) > _CHUNKS or sum(_cells(index.chunk(row)) for row in rows) > _CELLS:
        rows = index.matching(wanted, _CHUNKS) if wanted else []
        for publisher in cited_publishers(query, holdings.publishers) if wanted else ():
            rows += index.matching(wanted, _CHUNKS_PER_PUBLISHER, publisher)
    chunks = [index.chunk(row) for row in dict.fromkeys(rows)]
    # Each cell is worded before it is ranked, and a chunk of a spreadsheet has a thousand.
    before = accumulate(map(_cells, chunks), initial=0)
    kept = [
        one for one, cells in zip(chunks, before, strict=False) if cells < _CELLS or not _cells(one)
    ]
    return best_passages(kept, query, limit)


def _cells(chunk: Chunk) -> int:
    return chunk.text.count(" | ") if chunk.page.layout.tables else 0
