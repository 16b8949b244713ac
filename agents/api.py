"""Research from Python, in one call."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from ..store.result import Result
from ..store.views.result import read_result
from .config import load_settings
from .events import Listener
from .session.places import Paths, Places
from .session.session import Session


def research(
    question: str,
    *,
    docs: Paths = (),
    web: bool = False,
    urls: Sequence[str] = (),
    search: Sequence[str] = (),
    sites: Sequence[str] = (),
    exclude_sites: Sequence[str] = (),
    since: str | None = None,
    until: str | None = None,
    name: str | None = None,
    on_event: Listener | None = None,
    **settings: object,
) -> Result:
    """Research a question and return the result. It also works inside a running event loop.

    Args:
        question: What to find out.
        docs: Folders and files to search. Without any, or any `urls`, the web is searched.
        web: Search the web as well as `docs` and `urls`.
        urls: Pages to read.
        search: The search back ends by name, in place of Tavily.
        sites: Use only these hosts and those below them.
        exclude_sites: Never use these hosts or those below them.
        since: Use nothing published before `2024`, `2024-05`, `2024-05-02` or an age like `30d`.
        until: Use nothing published after this.
        name: A name by which to open the research later.
        on_event: Is told what the agents do, on any thread.
        **settings: Any setting by its name, such as `engine="offline"` or `depth="quick"`.

    Raises:
        GraphResearcherError: It failed, and the message says what to do. It can be resumed.
    """
    places = Places.of(docs, web, urls, search, sites, exclude_sites, since, until)
    session = Session.start(load_settings(**settings), question, places, name=name)
    return _run_blocking(session, on_event)


async def aresearch(
    question: str,
    *,
    docs: Paths = (),
    web: bool = False,
    urls: Sequence[str] = (),
    search: Sequence[str] = (),
    sites: Sequence[str] = (),
    exclude_sites: Sequence[str] = (),
    since: str | None = None,
    until: str | None = None,
    name: str | None = None,
    on_event: Listener | None = None,
    **settings: object,
) -> Result:
    """Do what `research` does, without holding up the event loop. Cancelling interrupts it."""
    places = Places.of(docs, web, urls, search, sites, exclude_sites, since, until)
    session = Session.start(load_settings(**settings), question, places, name=name)
    return await _run_async(session, on_event)


def check(
    draft: str,
    *,
    docs: Paths = (),
    web: bool = False,
    urls: Sequence[str] = (),
    search: Sequence[str] = (),
    sites: Sequence[str] = (),
    exclude_sites: Sequence[str] = (),
    since: str | None = None,
    until: str | None = None,
    name: str | None = None,
    on_event: Listener | None = None,
    **settings: object,
) -> Result:
    """Check the claims of a text. The arguments are those of `research`."""
    places = Places.of(docs, web, urls, search, sites, exclude_sites, since, until)
    session = Session.check(load_settings(**settings), draft, places, name=name)
    return _run_blocking(session, on_event)


async def acheck(
    draft: str,
    *,
    docs: Paths = (),
    web: bool = False,
    urls: Sequence[str] = (),
    search: Sequence[str] = (),
    sites: Sequence[str] = (),
    exclude_sites: Sequence[str] = (),
    since: str | None = None,
    until: str | None = None,
    name: str | None = None,
    on_event: Listener | None = None,
    **settings: object,
) -> Result:
    """Do what `check` does, without holding up the event loop. Cancelling interrupts it."""
    places = Places.of(docs, web, urls, search, sites, exclude_sites, since, until)
    session = Session.check(load_settings(**settings), draft, places, name=name)
    return await _run_async(session, on_event)


def _work(session: Session, on_event: Listener | None) -> Result:
    with session:
        if on_event:
            session.subscribe(on_event)
        asyncio.run(session.run())
        return read_result(session.graph)


def _run_blocking(session: Session, on_event: Listener | None) -> Result:
    """Work on a thread of its own, for the caller's may have an event loop, as a notebook's has."""
    with ThreadPoolExecutor(1) as pool:
        try:
            return pool.submit(_work, session, on_event).result()
        finally:
            session.interrupt()


async def _run_async(session: Session, on_event: Listener | None) -> Result:
    work = asyncio.ensure_future(asyncio.to_thread(_work, session, on_event))
    try:
        return await asyncio.shield(work)
    finally:
        session.interrupt()
        await asyncio.gather(work, return_exceptions=True)
