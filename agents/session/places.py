"""Where a research searches."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from ...ontology.errors import UsageError
from ...store.folder import ResearchFolder
from ..events import Event, Listener
from ..search import registry
from ..search.limits import Limits
from ..settings import Settings
from ..text.urls import canonical_url, find_urls

if TYPE_CHECKING:
    from ..middleware.services import Services
    from ..search.local.backend import LocalSearch
    from ..search.online import Online

T = TypeVar("T")
Paths = Sequence[Path | str]

MAX_URLS = 100


@dataclass(frozen=True, kw_only=True)
class Places:
    """The user's choice of sources.

    Attributes:
        search: The back ends by name.
        web: Search the web, with the default back end unless another is named. `checked` turns
            this into a name.
        limits: They hold for the next question, and are stored with it in the graph.
    """

    docs: tuple[Path, ...] = ()
    urls: tuple[str, ...] = ()
    search: tuple[str, ...] = ()
    web: bool = False
    limits: Limits = Limits()

    @classmethod
    def of(
        cls,
        docs: Paths = (),
        web: bool = False,
        urls: Sequence[str] = (),
        search: Sequence[str] = (),
        sites: Sequence[str] = (),
        exclude_sites: Sequence[str] = (),
        since: str | None = None,
        until: str | None = None,
    ) -> Self:
        """Return the choice as a user wrote it, or raise UsageError."""
        if len(urls := _several(urls)) > MAX_URLS:
            raise UsageError(
                f"There are {len(urls):,} pages, and the limit is {MAX_URLS}. Give fewer, or save "
                "them in a folder for --docs."
            )
        return cls(
            docs=_paths(_several(docs)),
            urls=tuple(dict.fromkeys(map(_address, urls))),
            search=tuple(dict.fromkeys(_several(search))),
            web=web,
            limits=Limits.parse(_several(sites), _several(exclude_sites), since, until),
        )

    @classmethod
    def stored(cls, folder: ResearchFolder) -> Self | None:
        """Return the places of a research, if they were chosen on this machine."""
        if (kept := folder.places()) is None:
            return None
        docs, urls, search = kept
        return cls(docs=docs, urls=urls, search=search)

    def store(self, folder: ResearchFolder) -> None:
        """Keep the places for later work on a research."""
        folder.write_places(self.docs, self.urls, self.engines)

    @property
    def names_web(self) -> bool:
        """Whether the user asked for anything on the web, other than by saying nothing."""
        return bool(self.web or self.search or self.urls)

    @property
    def engines(self) -> tuple[str, ...]:
        """The back ends that will be searched."""
        wanted = self.web or not (self.docs or self.urls)
        return self.search or ((registry.DEFAULT,) if wanted else ())

    def checked(self, settings: Settings) -> Self:
        """Return the places with their back ends named, or raise UsageError if one is unusable."""
        registry.check(self.engines, settings)
        if self.docs:
            from ..documents.files import SUFFIXES, walk

            present = all(map(os.path.exists, self.docs))
            if not (present and any(one.suffix.lower() in SUFFIXES for one in walk(self.docs))):
                from ..search.local.backend import LocalSearch

                LocalSearch(self.docs, settings.cache, lambda _: None).prepare()
        return replace(self, search=self.engines, web=False)

    def changed(self, given: "Places") -> "Places":
        """Return the places for more work. New folders start afresh, and all else is added."""
        if given.docs:
            return given
        return replace(
            given,
            docs=self.docs,
            urls=tuple(dict.fromkeys((*self.urls, *given.urls))),
            search=given.search or self.search,
        )

    def online(self, services: "Services") -> "Online | None":
        """Return the ways to the web, or None if nothing may leave the machine."""
        if not (self.urls or self.engines):
            return None
        from ..search.online import Online

        return Online(services, self.engines, self.urls)

    async def local(self, settings: Settings, listener: Listener) -> "LocalSearch | None":
        """Return the back end for the files, with its index up to date."""
        if not self.docs:
            return None
        from ..documents.notices import part_notices, skip_notices
        from ..documents.stopping import stoppable
        from ..search.local.backend import LocalSearch

        local = LocalSearch(self.docs, settings.cache, listener)
        report = await stoppable(local.prepare)
        notices = skip_notices(report.files, report.skipped, self.docs)
        notices += part_notices(report.unread, self.docs)
        for notice in notices:
            listener(Event("Searcher", notice, warning=True))
        return local


def _several(given: Sequence[T] | T) -> Sequence[T]:
    """Take one text or path as a list of one, and not as its letters."""
    return [given] if isinstance(given, str | Path) else given  # pyright: ignore


def _paths(given: Paths) -> tuple[Path, ...]:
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
    return paths


def _address(given: str) -> str:
    written = given.strip()
    whole = (url for *span, url in find_urls(written) if span == [0, len(written)])
    if url := next(whole, None) or canonical_url(written):
        return url
    raise UsageError(
        f"{written[:200]!r} is not a web address. Give --url one that starts with https://, or a "
        "DOI. For a file, use --docs."
    )
