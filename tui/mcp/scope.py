"""What the server may search, as set on its command line."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ...agents.documents.files import walk
from ...agents.search import registry
from ...agents.search.limits import read_question
from ...agents.session.places import Places
from ...ontology.errors import UsageError
from ...ontology.plurals import counted
from .arguments import SourceChoice


@dataclass(frozen=True)
class Selection:
    """The places to search, and what the assistant should know about them."""

    places: Places
    notices: tuple[str, ...] = ()


class Scope:
    """The server's folders, pages, back ends and limits. A call can narrow them."""

    def __init__(self, places: Places) -> None:
        self._places = places
        self.roots = tuple(map(_real, places.docs))
        self.web = bool(places.engines or places.urls)
        self._engines = places.search or (registry.names() if places.engines else ())
        for root in self.roots:
            if not os.path.exists(root):
                raise UsageError(f"{root} does not exist. Give --docs a folder or a file.")

    def __str__(self) -> str:
        folders = ", ".join(map(str, self.roots)) or "no local files"
        pages = f" and {counted(len(self._places.urls), 'page')}" if self._places.urls else ""
        if not self._engines:
            return f"This server searches {folders}{pages}, but not the web."
        engines = "; ".join(f"{name} ({registry.describe(name)})" for name in self._engines)
        return f"This server searches {folders}{pages}, and the web. Its back ends are: {engines}."

    def select(
        self, wanted: Sequence[str], sources: SourceChoice | None, question: str = ""
    ) -> Selection:
        """Return the places for one call: all of the server's, or those that it asks for."""
        own, asked = self._places, Places.of(**(sources or SourceChoice()).model_dump())
        if unknown := [name for name in asked.search if name not in self._engines]:
            raise UsageError(f"{unknown[0]!r} is not among the server's back ends. {self}")
        fetched = {*asked.urls, *(read_question(question)[1].pages if own.urls else ())}
        if not self._engines and fetched.difference(own.urls):
            raise UsageError(f"No other page can be read. {self}")
        # As limits, and not as `--url`, an assistant's addresses cannot be private ones.
        limits = replace(asked.limits.updated(own.limits).checked(), pages=asked.urls)
        paths, notices = self._paths(wanted)
        places = replace(own, docs=paths, search=asked.search or own.search, limits=limits)
        return Selection(places, notices)

    def _paths(self, wanted: Sequence[str]) -> tuple[tuple[Path, ...], tuple[str, ...]]:
        paths = tuple(path for one in wanted for path in self._find(one)) or self.roots
        files = list(walk(paths))
        inside = tuple(filter(self._contains, files))
        if len(inside) == len(files):
            return paths, ()
        if not inside:
            raise UsageError(f"There are only links that lead out of the folders. {self}")
        # A search follows links, so it gets the files that stay inside in place of their folder.
        left_out = counted(len(files) - len(inside), "file")
        return inside, (f"Left out {left_out} behind links that lead out of the folders.",)

    def require_within(self, places: Places) -> None:
        """Raise UsageError if a research searches anything that this server may not."""
        docs, urls = places.docs, set(places.urls)
        inside = all(map(self._contains, docs)) and all(map(self._contains, walk(docs)))
        if not (inside and urls <= {*self._places.urls} and {*places.search} <= {*self._engines}):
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
