"""Where a research searches."""

import asyncio
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ...ontology.errors import UsageError
from ...ontology.plurals import counted
from ..events import Event, Listener
from ..settings import Settings

if TYPE_CHECKING:
    from ..middleware.services import Services
    from ..search.base import Backend

_NAMED = 10  # Skipped files that get a notice each. The log names all.


@dataclass(frozen=True)
class Places:
    """Folders and files, and whether the web is searched too."""

    docs: tuple[Path, ...]
    web: bool

    @classmethod
    def chosen(cls, docs: Sequence[Path | str], web: bool, settings: Settings) -> "Places":
        """Return the user's choice, or raise UsageError if it holds nothing to read."""
        given = [docs] if isinstance(docs, str | Path) else docs
        if "" in given:
            raise UsageError("A path is empty. Give --docs a folder or a file.")
        paths = tuple(Path(os.path.abspath(os.path.expanduser(one))) for one in given)
        try:
            spelt = b"".join(map(os.fsencode, paths))
        except UnicodeEncodeError as error:
            raise UsageError(
                f"This system's locale cannot spell {error.object}. Set PYTHONUTF8=1."
            ) from None
        if b"\0" in spelt:
            raise UsageError("A path holds a null character. Give --docs a folder or a file.")
        if paths:
            from ..documents.files import SUFFIXES, walk

            present = all(map(os.path.exists, paths))
            if not (present and any(one.suffix.lower() in SUFFIXES for one in walk(paths))):
                from ..search.local.backend import LocalSearch

                LocalSearch(paths, settings.cache, lambda _: None).prepare()
        return cls(paths, web or not paths)

    async def backends(
        self, settings: Settings, services: "Services", listener: Listener
    ) -> tuple["Backend", ...]:
        """Return the back ends, with the index of the files up to date."""
        web: tuple[Backend, ...] = ()
        if self.web:
            from ..search.tavily import TavilySearch

            web = (TavilySearch(services),)
        if not self.docs:
            return web
        from ..middleware.log import logger
        from ..search.local.backend import LocalSearch

        local = LocalSearch(self.docs, settings.cache, listener)
        report = await asyncio.to_thread(local.prepare)
        for path, reason in report.skipped:
            logger.info("Skipped %s: %s", path, reason)
        notices = [f"Skipped {Path(path).name}: {why}." for path, why in report.skipped[:_NAMED]]
        if skipped := len(report.skipped):
            more = " The research's log names them all." if skipped > _NAMED else ""
            notices.append(
                f"{skipped:,} of {counted(report.files + skipped, 'file')} could not be read.{more}"
            )
        for notice in notices:
            listener(Event("Searcher", notice, warning=True))
        return (local, *web)
