"""What the server may search, as set on its command line."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ...agents.documents.files import walk
from ...ontology.errors import UsageError
from ...ontology.plurals import counted


@dataclass(frozen=True)
class Selection:
    """The paths to search, and what the assistant should know about them."""

    paths: tuple[Path, ...]
    notices: tuple[str, ...] = ()


class Scope:
    """The folders given with `--docs`, and whether the web may be searched."""

    def __init__(self, docs: Sequence[Path], web: bool) -> None:
        # An assistant starts the server without a shell, so nothing has expanded a `~`.
        self.roots = tuple(_real(Path(os.path.expanduser(one))) for one in docs)
        self.web = web or not docs
        for root in self.roots:
            if not os.path.exists(root):
                raise UsageError(f"{root} does not exist. Give --docs a folder or a file.")

    def __str__(self) -> str:
        folders = ", ".join(map(str, self.roots)) or "no local files"
        return f"This server searches {folders}, {'and' if self.web else 'but not'} the web."

    def select(self, wanted: Sequence[str]) -> Selection:
        """Return all of the folders, or the wanted places in them."""
        paths = tuple(path for one in wanted for path in self._find(one)) or self.roots
        files = list(walk(paths))
        inside = tuple(filter(self._contains, files))
        if len(inside) == len(files):
            return Selection(paths)
        if not inside:
            raise UsageError(f"There are only links that lead out of the folders. {self}")
        # A search follows links, so it gets the files that stay inside in place of their folder.
        left_out = counted(len(files) - len(inside), "file")
        return Selection(
            inside, (f"Left out {left_out} behind links that lead out of the folders.",)
        )

    def require_within(self, docs: Sequence[Path], web: bool) -> None:
        """Raise UsageError if a research searches anything that this server may not."""
        inside = all(map(self._contains, docs)) and all(map(self._contains, walk(docs)))
        if not inside or (web and not self.web):
            raise UsageError(
                f"This research searches places that the server may not. {self} "
                "The user can continue it with `graphresearcher resume`."
            )

    def _contains(self, path: Path) -> bool:
        return any(map(_real(path).is_relative_to, self.roots))

    def _find(self, wanted: str) -> list[Path]:
        places = (_real(root / wanted) for root in self.roots if "\0" not in wanted)
        found = [place for place in places if self._contains(place) and os.path.exists(place)]
        if not found:
            # One message for both cases, so that it does not reveal what exists elsewhere.
            raise UsageError(f"{wanted!r} is not in the folders given with --docs. {self}")
        return list(dict.fromkeys(found))


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))
