"""Puts a research into a triple store through the SPARQL Graph Store Protocol."""

import re
import uuid
from contextlib import closing, suppress
from netrc import NetrcParseError, netrc

import httpx
from pyoxigraph import NamedNode, RdfFormat, parse

from ..ontology.errors import GraphResearcherError, UsageError
from ..ontology.terms import URN
from ..ontology.text import one_line
from .formats.export import export
from .manager import GraphManager
from .network import http_client

_READ_TIMEOUT = httpx.Timeout(30, connect=10)
_WRITE_TIMEOUT = httpx.Timeout(300, connect=10)
_MOST_READ = 2**18  # Bytes of a reply. A wrong address can send a whole repository.
_RDF4J_STATEMENTS = re.compile(r"(/repositories/[^/]+)/statements/?$")
_ADDRESS = (
    "Give the store's Graph Store address. It ends in /store for Oxigraph, /NAME/data for Fuseki, "
    "/sparql-graph-crud-auth for Virtuoso, and /repositories/NAME/rdf-graphs/service for RDF4J "
    "and GraphDB."
)
_LOGIN = "Put a login that may read and write in ~/.netrc, or in the URL as user:password@host."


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
    with closing(_GraphStore(target)) as store:
        store.log_in()
        if store.ignores_graph_names():
            raise GraphResearcherError(
                f"{store.shown} ignores graph names, so publishing could replace all that it "
                f"holds. Nothing was sent. {_ADDRESS}"
            )
        store.put(name, export(graph, "turtle"))
        # An empty store passes the first check whatever it does with names.
        if store.ignores_graph_names():
            raise GraphResearcherError(
                f"{store.shown} held nothing, and took the research but not as a named graph. "
                f"Remove it there. {_ADDRESS}"
            )
    return name


class _GraphStore:
    """A connection to a Graph Store address, with Basic or Digest authentication."""

    def __init__(self, target: httpx.URL) -> None:
        self._url, self._login = target.copy_with(userinfo=b""), _login(target)
        self.shown = str(self._url.copy_with(query=None))
        self._client = http_client(httpx.Client, self.shown)

    def close(self) -> None:
        self._client.close()

    def log_in(self) -> None:
        """Choose the scheme. Virtuoso names Digest only to a request that has no login."""
        if self._login:
            self._send("GET", f"{URN}{uuid.uuid4()}", {})
            self._client.auth = self._client.auth or httpx.BasicAuth(*self._login)

    def ignores_graph_names(self) -> bool:
        """Return whether the address has content for a graph that cannot exist."""
        accept = {"Accept": "application/n-triples, text/turtle;q=0.9"}
        reply, body = self._send("GET", f"{URN}{uuid.uuid4()}", accept)
        if reply.status_code == 404:
            return False
        self._check(reply, body)
        try:
            return any(True for _ in parse(body, RdfFormat.TURTLE))
        except SyntaxError:
            return True

    def put(self, name: str, turtle: str) -> None:
        headers = {"Content-Type": "text/turtle; charset=utf-8"}
        self._check(*self._send("PUT", name, headers, turtle.encode()))

    def _send(
        self, method: str, name: str, headers: dict[str, str], content: bytes | None = None
    ) -> tuple[httpx.Response, str]:
        url = self._url.copy_set_param("graph", name)
        timeout = _WRITE_TIMEOUT if content else _READ_TIMEOUT
        try:
            with self._client.stream(
                method, url, headers=headers, content=content, timeout=timeout
            ) as reply:
                body = next(reply.iter_bytes(_MOST_READ), b"")
        except httpx.HTTPError as error:
            raise GraphResearcherError(
                f"Cannot reach {self.shown}: {str(error) or type(error).__name__}. "
                "Is the store running?"
            ) from None
        wants_digest = reply.headers.get("www-authenticate", "").lower().startswith("digest")
        if wants_digest and self._login and not isinstance(self._client.auth, httpx.DigestAuth):
            self._client.auth = httpx.DigestAuth(*self._login)
            return self._send(method, name, headers, content)
        return reply, body.decode(errors="replace")

    def _check(self, reply: httpx.Response, body: str) -> None:
        # A login form answers 200 too.
        is_page = body.lstrip().lower().startswith(("<!doctype html", "<html"))
        if reply.status_code in (200, 201, 204) and not is_page:
            return
        said = "a web page" if is_page else one_line(body)[:200] or reply.reason_phrase
        advice = f"{_LOGIN} {_ADDRESS}" if reply.status_code == 403 else _ADDRESS
        if reply.status_code == 401:
            advice = _LOGIN
        elif reply.has_redirect_location:
            # Without its query, which can repeat the name of the graph that was asked for.
            location = one_line(reply.headers["location"]).partition("?")[0]
            advice = f"If you trust it, publish to {location} instead."
        answer = f"it answered {reply.status_code}, {said}"
        raise GraphResearcherError(f"{self.shown} did not take the graph: {answer}. {advice}")


def _address(url: str) -> httpx.URL:
    with suppress(httpx.InvalidURL):
        target = httpx.URL(url)
        if "default" in target.params:
            raise UsageError("That would replace the store's default graph. Leave out ?default.")
        if found := _RDF4J_STATEMENTS.search(target.path):
            raise UsageError(
                "That address would replace the whole repository. "
                f"Use the one that ends in {found[1]}/rdf-graphs/service."
            )
        if target.path.endswith("/store/"):  # Oxigraph would take that address for a graph's name.
            target = target.copy_with(path=target.path.rstrip("/"))
        if target.scheme in ("http", "https") and target.host:
            return target
    raise UsageError(f"That is no http or https URL. {_ADDRESS}")


def _login(target: httpx.URL) -> tuple[str, str] | None:
    if target.userinfo:
        return target.username, target.password
    with suppress(OSError, NetrcParseError):
        if entry := netrc().authenticators(target.host):
            return entry[0], entry[2]
    return None
