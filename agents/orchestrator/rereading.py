"""Reads the sources of a research again, and says which could not be read."""

from collections.abc import Iterable, Sequence
from datetime import date
from urllib.parse import unquote

from ...ontology.plurals import counted
from ...ontology.records import Assessment, Citation, Document, SearchRun, Source
from ...store.graph.evidence import source_id
from ..context import Context
from ..documents.page import Page
from ..search.base import GIVEN, LOCAL, SearchError
from ..web.errors import ServiceError

_NAMED = 10
_SHRUNK = 4  # A page with under a quarter of its text is more likely a consent or login form.


async def reread(context: Context, urls: set[str]) -> dict[str, list[Page]]:
    """Return each source as it is now: no page if it is gone, and no entry if that is unknown.

    Each is read by the back end that found it, since another's text would differ.
    """
    found = {url: list(set(context.pages[url])) for url in urls & context.pages.keys()}
    pages = {url: now for url, now in found.items() if not _has_new_volumes(context, url, now)}
    found_by = {url: _found_by(context, url) for url in urls}
    place = {url: context.graph.require(source_id(url), Source).moved_to or url for url in urls}
    for backend in sorted(context.backends, key=lambda one: one.name == GIVEN):
        missing = [url for url in sorted(urls) if not _is_known(context, pages.get(url))]
        if wanted := [url for url in missing if backend.name in (found_by[url] or {backend.name})]:
            try:
                fetched = await backend.fetch([place[url] for url in wanted])
            except SearchError as error:
                context.say("Searcher", f"A back end failed: {error}", warning=True)
            else:
                read = {url: fetched[place[url]] for url in wanted if place[url] in fetched}
                pages |= {url: [page] if page else [] for url, page in read.items()}
    pages = {url: now for url, now in pages.items() if _is_known(context, now)}
    if unread := sorted(urls - pages.keys()):
        more = f", and {len(unread) - _NAMED:,} more" if unread[_NAMED:] else ""
        context.say(
            "Searcher",
            f"On {date.today()}, {len(unread):,} of {counted(len(urls), 'source')} could not be "
            f"read again, and may have changed: {', '.join(map(_name, unread[:_NAMED]))}{more}",
            warning=True,
        )
    gone = (url for url, now in pages.items() if not now and LOCAL not in found_by[url])
    await _report_gone(context, sorted(url for url in gone if url.startswith("http")))
    return pages


def is_whole(context: Context, page: Page) -> bool:
    """Say whether a page shows as much of its source as was read before."""
    if page.digest:
        return True
    earlier = _documents(context, page.url)
    whole = [len(one.text) for one in earlier if not (one.snippet or one.abstract_only)]
    is_excerpt = page.snippet or page.abstract_only
    return not whole or (not is_excerpt and len(page.text) * _SHRUNK >= min(whole))


def _is_known(context: Context, now: Sequence[Page] | None) -> bool:
    return now is not None and (not now or any(is_whole(context, page) for page in now))


def _has_new_volumes(context: Context, url: str, now: Sequence[Page]) -> bool:
    """Volumes of a file that has changed do not show what the whole of it says."""
    known = {one.file_sha256 for one in _documents(context, url)}
    return any(page.volume and known != {page.digest} for page in now)


def _found_by(context: Context, url: str) -> set[str]:
    searches = context.graph.linking(SearchRun, "found_source", source_id(url))
    names = {search.backend for search in searches if search.run != context.run_id}
    if not names and context.graph.linking(Citation, "cited", source_id(url)):
        return {LOCAL if any(one.file_sha256 for one in _documents(context, url)) else GIVEN}
    return names


def _earlier(context: Context, url: str) -> list[Assessment]:
    assessments = context.graph.linking(Assessment, "assesses", source_id(url))
    return [one for one in assessments if one.run != context.run_id]


def _documents(context: Context, url: str) -> list[Document]:
    ids = (one.document for one in _earlier(context, url))
    return [context.graph.require(one, Document) for one in ids if one]


def _name(url: str) -> str:
    """Name a file without its folders, which are not for a report's readers."""
    return url if url.startswith("http") else unquote(url.rpartition("/")[2])


async def _report_gone(context: Context, urls: Iterable[str]) -> None:
    if not context.online:
        return
    for url in urls:
        read = [one.retrieved for one in _earlier(context, url) if one.retrieved]
        day = f"{max(read):%Y%m%d}" if read else ""
        try:
            copy = await context.online.wayback.copy_of(url, day)
        except ServiceError as error:
            said = f"No archived copy could be looked up: {error}"
        else:
            said = (
                f"The Wayback Machine has a copy: {copy}" if copy else "No archived copy was found."
            )
        context.say("Searcher", f"The page {url} is gone. {said}", warning=True)
