"""Puts a research into a triple store through the SPARQL Graph Store Protocol."""

from contextlib import suppress
from netrc import NetrcParseError

import httpx
from pyoxigraph import NamedNode

from ..ontology.errors import GraphResearcherError, UsageError
from ..ontology.terms import URN
from ..ontology.text import one_line
from .formats.export import export
from .manager import GraphManager
from .network import http_client

_TIMEOUT = httpx.Timeout(300, connect=10)
_ADDRESS = (
    "Give the store's Graph Store address, such as http://localhost:7878/store for Oxigraph or "
    "http://localhost:3030/NAME/data for Fuseki."
)
_LOGIN = "Put a login that may write in ~/.netrc, or in the URL as user:password@host."


def publish(graph: GraphManager, url: str, name: str | None = None) -> str:
    """Replace one named graph, by default that with the research's IRI, and return its name."""
    target = _address(url)
    name = name or str(target.params.get("graph", URN + graph.id))
    try:
        NamedNode(name)
    except ValueError:
        raise UsageError(
            f"A graph's name must be an absolute IRI, which {name!r} is not."
        ) from None
    shown = target.copy_with(userinfo=b"", query=None)
    try:
        with http_client(httpx.Client, str(shown), timeout=_TIMEOUT, auth=_login(target)) as client:
            reply = client.put(
                target.copy_with(userinfo=b"").copy_set_param("graph", name),
                content=export(graph, "turtle").encode(),
                headers={"Content-Type": "text/turtle; charset=utf-8"},
            )
    except httpx.HTTPError as error:
        raise GraphResearcherError(
            f"Cannot reach {shown}: {error or type(error).__name__}. Is the store running?"
        ) from None
    if reply.status_code in (200, 201, 204) and not _is_page(reply):
        return name
    said = "a web page" if _is_page(reply) else one_line(reply.text)[:200] or reply.reason_phrase
    advice = _LOGIN if reply.status_code in (401, 403) else _ADDRESS
    if reply.has_redirect_location:
        advice = f"If you trust it, publish to {one_line(reply.headers['location'])} instead."
    raise GraphResearcherError(
        f"{shown} did not take the graph: it answered {reply.status_code}, {said}. {advice}"
    )


def _address(url: str) -> httpx.URL:
    with suppress(httpx.InvalidURL):
        target = httpx.URL(url)
        if "default" in target.params:
            raise UsageError("That would replace the store's default graph. Leave out ?default.")
        if target.scheme in ("http", "https") and target.host:
            return target
    raise UsageError(f"That is no http or https URL. {_ADDRESS}")


def _login(target: httpx.URL) -> httpx.Auth | None:
    if target.userinfo:
        return httpx.BasicAuth(target.username, target.password)
    with suppress(OSError, NetrcParseError):
        return httpx.NetRCAuth()
    return None


def _is_page(reply: httpx.Response) -> bool:
    """Say whether a web page answered, as a login form does, and not a store."""
    return reply.text.lstrip().lower().startswith(("<!doctype html", "<html"))
