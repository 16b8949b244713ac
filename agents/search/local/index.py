"""The full-text index of local files, as one SQLite database."""

import os
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from ....store.tables.grid import grid_of
from ...documents.files import read_file
from ...documents.page import Page
from ...documents.stopping import checkpoint
from ...documents.volumes import volumes
from ...text.terms import joined_terms
from ..chunks import Chunk, read_chunks
from ..limits import Limits
from .pages import details_of, load_page


@dataclass(frozen=True)
class Holdings:
    """What an index holds, in sum."""

    files: int
    words: int
    languages: frozenset[str]
    publishers: frozenset[str]


class Index:
    """One connection to the database. The caller keeps other writers away and closes it."""

    def __init__(self, file: Path, version: int) -> None:
        """Open or create it. One that is damaged, or of another version, raises DatabaseError."""
        self._database = sqlite3.connect(file)
        self._pages: dict[int, Page] = {}
        self.restrict(Limits())
        try:
            if self._run("version").fetchone() != (version,):
                # This fails if the tables are there already.
                self._database.executescript(_statements()["create"].format(version=version))
        except sqlite3.DatabaseError:
            self.close()
            raise

    def close(self) -> None:
        """Close the connection, dropping what was not committed."""
        self._database.close()

    def commit(self) -> None:
        """Keep the changes so far."""
        self._database.commit()

    def restrict(self, limits: Limits) -> None:
        """Find only the chunks of files that are within the limits from now on."""
        self._database.create_function("admitted", 3, cache(limits.admits))

    def stamps(self) -> dict[str, str]:
        """Return the stamp that each file had when it was read."""
        return {os.fsdecode(path): stamp for path, stamp in self._run("stamps")}

    def remove(self, path: str) -> None:
        """Forget a file, if it is known."""
        # The index keeps no copy of the terms, and has to be told them again to drop them.
        for (row,) in self._run("chunks_of", os.fsencode(path)).fetchall():
            checkpoint()
            self._run("remove_words", row, *_words(self.chunk(row)))
        self._run("remove", os.fsencode(path))
        self._pages.clear()

    def add_skipped(self, path: str, stamp: str, reason: str) -> None:
        """Record why a file cannot be read."""
        self._run("add_skipped", os.fsencode(path), stamp, reason.encode(errors="replace").decode())

    def add(self, path: str, stamp: str, page: Page) -> None:
        """Index a file's page."""
        published, unread = page.published and str(page.published), "; ".join(page.unread)
        about = (page.url, page.publisher, published, page.doi, page.digest, unread or None)
        file = self._run("add_file", os.fsencode(path), stamp, *about).lastrowid
        for volume in volumes(page):
            text = self._run("add_text", file, volume.text, details_of(volume)).lastrowid
            for chunk in read_chunks(volume):
                checkpoint()
                heading, body = _words(chunk)
                place = (file, text, chunk.language, chunk.start, chunk.end, body.count(" ") + 1)
                self._run("add_words", self._run("add_chunk", *place).lastrowid, heading, body)

    def skipped(self) -> tuple[tuple[str, str], ...]:
        """Return the path of each unreadable file, with the reason."""
        return tuple((os.fsdecode(path), reason) for path, reason in self._run("skipped"))

    def unread(self) -> tuple[tuple[str, str], ...]:
        """Return the path of each file of which a part could not be read, with the reason."""
        return tuple((os.fsdecode(path), reason) for path, reason in self._run("unread"))

    def holdings(self) -> Holdings:
        """Sum up the readable files."""
        rows = self._run("holdings").fetchall()
        return Holdings(
            files=sum(row[2] for row in rows),
            words=sum(row[3] for row in rows),
            languages=frozenset(row[0] for row in rows),
            publishers=frozenset(row[1] for row in rows if row[1]),
        )

    def occurrences(self, wanted: Iterable[str]) -> dict[str, int]:
        """Count how often each term occurs, leaving out those that never do."""
        return {term: count for term in wanted for (count,) in self._run("occurrences", term)}

    def matching(self, wanted: Sequence[str], most: int, publisher: str | None = None) -> list[int]:
        """Return the ids of the chunks that best match any of the terms."""
        # In quotation marks, a term is never read as an operator.
        either = " OR ".join('"' + term.replace('"', '""') + '"' for term in wanted)
        values = {"terms": either, "publisher": publisher, "most": most}
        return [row for (row,) in self._database.execute(_statements()["matching"], values)]

    def first_chunks(self, most: int) -> list[int]:
        """Return the ids of the first chunks, in the order of their paths."""
        return [row for (row,) in self._run("first_chunks", most)]

    def first_pages(self, most: int) -> list[Page]:
        """Return the first pages, in the order of their paths."""
        return [self._page(file) for (file,) in self._run("first_files", most).fetchall()]

    def chunk(self, row: int) -> Chunk:
        """Load a chunk with its page."""
        text, language, start, end = self._run("chunk", row).fetchone()
        return Chunk(self._page(text), language, start, end)

    def pages_at(self, url: str) -> list[Page]:
        """Return the pages of the files that have this address, or had it before they moved."""
        rows = self._database.execute(_statements()["files_at"], {"url": url}).fetchall()
        return [
            self._page(text) if count == 1 else read_file(Path(os.fsdecode(path)))
            for path, text, count in rows
        ]

    def former_path(self, url: str) -> str | None:
        """Return the path of a file that had this address, and has since changed or gone."""
        return next((os.fsdecode(path) for (path,) in self._run("former_path", url)), None)

    def _page(self, text: int) -> Page:
        if text not in self._pages:
            self._pages[text] = load_page(*self._run("page", text).fetchone())
        return self._pages[text]

    def _run(self, name: str, *values: Any) -> sqlite3.Cursor:
        return self._database.execute(_statements()[name], values)


def _words(chunk: Chunk) -> tuple[str, str]:
    page, language = chunk.page, chunk.language
    heading = " ".join(dict.fromkeys((page.title or "", *page.names)))
    # The rows of a long table are also found by its headers.
    table = page.layout.table_at(chunk.start)
    headers = page.text[table.start : grid_of(page.text, table).body] if table else ""
    return joined_terms(heading, language), joined_terms(headers + chunk.text, language)


@cache
def _statements() -> dict[str, str]:
    script = (files(str(__package__)) / "index.sql").read_text(encoding="utf-8")
    named = (block.partition("\n") for block in script.split("-- name: ")[1:])
    return {name: statement for name, _, statement in named}
