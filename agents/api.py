"""Research from Python, in one call."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from ..store.result import Result
from ..store.views.result import read_result
from .config import load_settings
from .events import Listener
from .session.session import Paths, Session


def research(
    question: str,
    *,
    docs: Paths = (),
    web: bool = False,
    name: str | None = None,
    on_event: Listener | None = None,
    **settings: object,
) -> Result:
    """Research a question and return the result. It also works inside a running event loop.

    Args:
        question: What to find out.
        docs: Folders and files to search. Without any, the web is searched.
        web: Search the web as well as `docs`.
        name: A name by which to open the research later.
        on_event: Is told what the agents do, on any thread.
        **settings: Any setting by its name, such as `engine="offline"` or `depth="quick"`.

    Raises:
        GraphResearcherError: It failed, and the message says what to do. It can be resumed.
    """
    session = Session.start(load_settings(**settings), question, docs=docs, web=web, name=name)
    return _finish(session, on_event)


async def aresearch(
    question: str,
    *,
    docs: Paths = (),
    web: bool = False,
    name: str | None = None,
    on_event: Listener | None = None,
    **settings: object,
) -> Result:
    """Do what `research` does, without holding up the event loop. Cancelling interrupts it."""
    session = Session.start(load_settings(**settings), question, docs=docs, web=web, name=name)
    return await _finish_aside(session, on_event)


def check(
    draft: str,
    *,
    docs: Paths = (),
    web: bool = False,
    name: str | None = None,
    on_event: Listener | None = None,
    **settings: object,
) -> Result:
    """Check the claims of a text. The arguments are those of `research`."""
    session = Session.check(load_settings(**settings), draft, docs=docs, web=web, name=name)
    return _finish(session, on_event)


async def acheck(
    draft: str,
    *,
    docs: Paths = (),
    web: bool = False,
    name: str | None = None,
    on_event: Listener | None = None,
    **settings: object,
) -> Result:
    """Do what `check` does, without holding up the event loop. Cancelling interrupts it."""
    session = Session.check(load_settings(**settings), draft, docs=docs, web=web, name=name)
    return await _finish_aside(session, on_event)


def _work(session: Session, on_event: Listener | None) -> Result:
    with session:
        if on_event:
            session.subscribe(on_event)
        asyncio.run(session.run())
        return read_result(session.graph)


def _finish(session: Session, on_event: Listener | None) -> Result:
    """Work on a thread of its own, for the caller's may have an event loop, as a notebook's has."""
    with ThreadPoolExecutor(1) as pool:
        try:
            return pool.submit(_work, session, on_event).result()
        finally:
            session.interrupt()


async def _finish_aside(session: Session, on_event: Listener | None) -> Result:
    work = asyncio.ensure_future(asyncio.to_thread(_work, session, on_event))
    try:
        return await asyncio.shield(work)
    finally:
        session.interrupt()
        await asyncio.gather(work, return_exceptions=True)
