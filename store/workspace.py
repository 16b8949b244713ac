"""The folder that holds all researches, each in a store of its own."""

from __future__ import annotations

import shutil
import uuid
from collections.abc import Callable, Generator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..ontology.errors import GraphResearcherError, UsageError
from ..ontology.terms import URN, short_id
from ..ontology.text import one_line
from . import indexes, union_folder
from .errors import ResearchBusyError
from .folder import FORMAT_VERSION, ResearchFolder, Summary
from .home import default_cache, default_home
from .scratch import remove_abandoned, scratch

if TYPE_CHECKING:
    from .manager import GraphManager


class Workspace:
    """Creates, finds, opens and deletes researches.

    Wherever a research is named, its name or the start of its id will do, and None is the latest.
    `cache` is the folder of the search indexes, if it is not the usual one for `home`.
    """

    def __init__(self, home: Path | str | None = None, cache: Path | None = None) -> None:
        self.home = Path(home) if home else default_home()
        self.cache = cache or (
            default_cache() if self.home == default_home() else self.home / "cache"
        )
        self._researches = self.home / "researches"
        self._scratch = self.home / "tmp"

    def folder(self, research_id: str) -> ResearchFolder:
        """Return the folder of the research with this whole id."""
        return ResearchFolder(self._researches / str(uuid.UUID(research_id)))

    def list_researches(self) -> list[Summary]:
        """Return the researches, newest first."""
        remove_abandoned(self._scratch)  # Such as a research whose deletion was killed.
        summaries = (ResearchFolder(path).summary() for path in self._researches.glob("*-*-*-*-*"))
        return sorted(filter(None, summaries), key=lambda one: one.created, reverse=True)

    def find(self, research: str | None = None) -> Summary:
        """Return one research's summary."""
        with suppress(ValueError):
            if research and (exact := self.folder(research).summary()):
                return exact
        known = self.list_researches()
        if research is None:
            if not known:
                raise UsageError(
                    'There is no research yet. Start one: graphresearcher research "…"'
                )
            return known[0]
        start = research.removeprefix(URN).lower()
        found = [one for one in known if one.name == research] or [
            one for one in known if start and one.id.startswith(start)
        ]
        if len(found) != 1:
            problem = "Several researches match" if found else "No research matches"
            raise UsageError(f"{problem} {research!r}. `graphresearcher list` shows their ids.")
        return found[0]

    def create(
        self, name: str | None = None, fill: Callable[[GraphManager], object] | None = None
    ) -> GraphManager:
        """Create a research and open it for writing. It is listed only after `fill` has run."""
        name = one_line(name or "") or None
        if name and any(one.name == name for one in self.list_researches()):
            raise UsageError(f"A research is already called {name!r}. Choose another name.")

        def begin(graph: GraphManager) -> None:
            from .opening import add_research

            add_research(graph, name)
            if fill:
                fill(graph)

        return self.adopt(str(uuid.uuid4()), begin)

    def adopt(self, research_id: str, fill: Callable[[GraphManager], object]) -> GraphManager:
        """Make a research with a given id. If `fill` raises, nothing is left behind."""
        folder = self.folder(research_id)
        if folder.summary():
            raise UsageError(
                f"Research {short_id(research_id)} is already here. Delete it to replace it."
            )
        try:
            shutil.rmtree(folder.path, ignore_errors=True)
            folder.path.mkdir(parents=True)
            return _open_for_writing(folder, fill)
        except BaseException as error:
            shutil.rmtree(folder.path, ignore_errors=True)
            if isinstance(error, OSError):
                raise GraphResearcherError(
                    f"Cannot write in {self.home}: {error.strerror or error}. "
                    "Check the disk's space and your access, or set GRAPHRESEARCHER_HOME."
                ) from None
            raise

    def open(self, research: str | None = None) -> GraphManager:
        """Open a research for writing. Raises ResearchBusyError if another writer has it."""
        folder = self._readable_folder(research)
        try:
            return _open_for_writing(folder)
        except (OSError, RuntimeError) as error:
            raise GraphResearcherError(
                f"Cannot open {folder.path}: {error}. Check the disk's space and your access."
            ) from None

    def read(self, research: str | None = None) -> GraphManager:
        """Open a read-only snapshot, whoever owns the research."""
        from .opening import open_for_reading

        research_id = self.find(research).id
        return open_for_reading(self.snapshot(research_id), research_id)

    @contextmanager
    def snapshot(self, research: str | None = None) -> Generator[Path]:
        """Give the folder of a private copy of the latest snapshot, for `Store.read_only`."""
        from .snapshots import copy_current

        folder = self._readable_folder(research)
        if folder.owner.exists() and not folder.held():
            # Its writer was killed, perhaps with changes that no snapshot holds yet.
            with suppress(ResearchBusyError, OSError):
                _open_for_writing(folder).close()
        with self.scratch() as path:
            copy_current(folder.snapshots, path)
            yield path

    def scratch(self) -> AbstractContextManager[Path]:
        """Give an unused path on the workspace's disk, and remove what is put there."""
        return scratch(self._scratch)

    def delete(self, research: str) -> None:
        """Delete a research with the copies of its texts: the derived store, and unused indexes."""
        folder = self.folder(self.find(research).id)
        folder.acquire().release()
        # The copies go first, so that a kill leaves none of a research that is no longer listed.
        indexes.remove_unused(self.cache, self.used_indexes(without=folder.path))
        with self.scratch() as path, union_folder.discarded(self.home):
            folder.path.rename(path)

    def used_indexes(self, without: Path | None = None) -> set[Path]:
        """Return the search index of each research that searches local files, `without` one."""
        # Only those that are listed: a kill during `create` leaves a folder that nobody can delete.
        folders = map(ResearchFolder, {*self._researches.glob("*-*-*-*-*")} - {without})
        places = (folder.places() for folder in folders if folder.summary())
        return {indexes.index_file(self.cache, one[0]) for one in places if one and one[0]}

    def _readable_folder(self, research: str | None) -> ResearchFolder:
        summary = self.find(research)
        if summary.format_version > FORMAT_VERSION:
            raise GraphResearcherError(
                f"Research {short_id(summary.id)} is in format {summary.format_version}, and this "
                f"release reads up to {FORMAT_VERSION}. Upgrade GraphResearcher to open it."
            )
        return self.folder(summary.id)


def _open_for_writing(
    folder: ResearchFolder, fill: Callable[[GraphManager], object] | None = None
) -> GraphManager:
    from .opening import open_for_writing

    return open_for_writing(folder, fill)
