"""One research's folder: its lock, its summary and where it searches."""

import json
import os
import sys
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from ..ontology.terms import short_id
from ..ontology.values import RunStatus
from .errors import ResearchBusyError
from .files import write_atomically

FORMAT_VERSION = 2
_LOCK_TIMEOUT = 2.0  # Seconds. A reader may hold the lock briefly, to see whether it is free.


@dataclass(frozen=True, kw_only=True)
class Summary:
    """What a list of researches shows. It is derived from the graph."""

    id: str
    question: str
    status: RunStatus
    name: str | None = None
    created: str = ""
    engine: str | None = None
    sources: int = 0
    open_conflicts: int = 0
    format_version: int = FORMAT_VERSION


class ResearchFolder:
    """The paths of one research.

    Attributes:
        owner: A file that names the writer's process. It remains if that process was killed.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.store = path / "store"
        self.snapshots = path / "snapshots"
        self.cache = path / "cache"
        self.log = path / "research.log"
        self.owner = path / "owner"
        self._summary = path / "research.json"
        self._places = path / "places.json"

    def acquire(self, timeout: float = _LOCK_TIMEOUT) -> BaseFileLock:
        """Take the writer's lock, which the system frees when the process ends."""
        lock = FileLock(self.path / "lock", thread_local=False)
        try:
            lock.acquire(timeout=timeout)
        except Timeout:
            raise ResearchBusyError(
                f"Research {short_id(self.path.name)} is open in {self._owner()}. "
                "Close it there first. Meanwhile report, conflicts, sparql and export can read it."
            ) from None
        return lock

    def _owner(self) -> str:
        try:
            return self.owner.read_text(encoding="utf-8")
        except FileNotFoundError:
            return "another process"

    def claim(self) -> None:
        """Record this process as the writer."""
        program = " ".join([Path(sys.argv[0]).name, *sys.argv[1:2]]) if sys.argv else "python"
        write_atomically(self.owner, f"process {os.getpid()} ({ascii(program)[1:-1]})")

    def held(self) -> bool:
        """Say whether a writer has the research now."""
        try:
            self.acquire(timeout=0).release()
        except ResearchBusyError:
            return True
        return False

    def summary(self) -> Summary | None:
        """Return the summary as last written, or None for a folder that was never completed."""
        try:
            stored = json.loads(self._summary.read_bytes())
            summary = Summary(
                **{f.name: stored[f.name] for f in fields(Summary) if f.name in stored}
            )
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (ValueError, TypeError):
            return Summary(id=self.path.name, question="(open it to repair)", status="interrupted")
        if summary.status == "running" and not self.held():
            return replace(summary, status="interrupted")
        return summary

    def write_summary(self, summary: Summary) -> None:
        """Replace the summary."""
        write_atomically(self._summary, json.dumps(asdict(summary), indent=1))

    def places(self) -> tuple[tuple[Path, ...], tuple[str, ...], tuple[str, ...]] | None:
        """Return the folders, the given pages and the back ends, if they were chosen here.

        They are kept outside the graph, so that a received file never chooses what is read.
        """
        try:
            stored = json.loads(self._places.read_bytes())
        except (FileNotFoundError, ValueError):
            return None
        search = stored.get("search", ["tavily"] if stored.get("web") else [])  # As in format 1.
        return tuple(map(Path, stored["docs"])), tuple(stored.get("urls", ())), tuple(search)

    def write_places(
        self, docs: Sequence[Path], urls: Sequence[str], search: Sequence[str]
    ) -> None:
        """Remember where this research searches."""
        write_atomically(
            self._places, json.dumps({"docs": [*map(str, docs)], "urls": urls, "search": search})
        )
