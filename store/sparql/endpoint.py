"""A read-only SPARQL 1.1 Protocol endpoint."""

import ipaddress
import socket
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from typing import cast
from urllib.parse import parse_qs, urlsplit

from ...ontology.errors import GraphResearcherError
from ..sandbox.guard import InvalidQueryError
from ..sandbox.process import MAX_CHARACTERS, QueryStoppedError
from .answers import Answer, serialise
from .negotiation import negotiate

Ask = Callable[[str, dict[str, list[str]]], Answer]

PATH = "/sparql"
_CONCURRENT_QUERIES = 4
_MAX_BODY = 12 * MAX_CHARACTERS  # A percent-encoded character takes up to 12 bytes.
_READ_ONLY = "This endpoint is read-only: updates are refused."
_DESCRIPTION = """\
@prefix sd: <http://www.w3.org/ns/sparql-service-description#> .

# Send a query here, for example with ?query=ASK%7B%7D
[] a sd:Service ; sd:endpoint <> ; sd:supportedLanguage sd:SPARQL11Query .
"""


class _Refused(Exception):
    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


class Endpoint(ThreadingHTTPServer):
    """Binds when created, and answers in `serve_forever`. `ask` takes a query and its dataset."""

    def __init__(self, ask: Ask, host: str, port: int, names: Iterable[str] = ()) -> None:
        self.ask = ask
        self.names = {name.lower() for name in ("localhost", host, *names)}
        self.slots = threading.Semaphore(_CONCURRENT_QUERIES)
        # On Windows, SO_REUSEADDR lets a second server bind a port that is in use.
        self.allow_reuse_address, self.allow_reuse_port = sys.platform != "win32", False
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            super().__init__((host, port), _Handler)
        except OSError as error:
            raise GraphResearcherError(
                f"Cannot listen on {host}, port {port}: {error.strerror}. "
                "Choose another with --host or --port."
            ) from None
        self.url = f"http://{f'[{host}]' if ':' in host else host}:{self.server_address[1]}{PATH}"
        self.private = ipaddress.ip_address(str(self.server_address[0])).is_loopback

    def server_bind(self) -> None:
        """Bind without the base class's look-up of the host's name, which can take long."""
        TCPServer.server_bind(self)


class _Handler(BaseHTTPRequestHandler):
    server_version, sys_version = "GraphResearcher", ""
    timeout = 30  # Seconds for a client that goes silent.

    def _respond(self) -> None:
        try:
            status, (media, body) = HTTPStatus.OK, self._answer()
        except (_Refused, GraphResearcherError) as error:
            status, media, body = _status(error), "text/plain", f"{error}\n"
        content = body.encode(errors="replace")
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", f"{media}; charset=utf-8")
            self.send_header("Content-Length", str(len(content)))
            self.send_header("X-Content-Type-Options", "nosniff")
            self.send_header("Cache-Control", "no-store")
            self.send_header("Allow", "GET, HEAD, POST")
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(content)

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = _respond

    def _answer(self) -> tuple[str, str]:
        endpoint = cast(Endpoint, self.server)
        body = self._body()
        self._check_host(endpoint.names)
        path, _, query_string = self.path.partition("?")
        if self.command not in ("GET", "HEAD", "POST"):
            raise _Refused(HTTPStatus.METHOD_NOT_ALLOWED, _READ_ONLY)
        if path not in (PATH, "/"):
            raise _Refused(HTTPStatus.NOT_FOUND, f"The endpoint is at {PATH}.")
        fields = self._fields(query_string, body)
        if not fields and self.command != "POST":
            return "text/turtle", _DESCRIPTION
        if "update" in fields:
            raise _Refused(HTTPStatus.FORBIDDEN, _READ_ONLY)
        if len(fields.get("query", ())) != 1:
            raise _Refused(HTTPStatus.BAD_REQUEST, "Give exactly one query.")
        dataset = {
            "default_graph": fields.get("default-graph-uri", []),
            "named_graphs": fields.get("named-graph-uri", []),
        }
        with endpoint.slots:
            answer = endpoint.ask(fields["query"][0], dataset if any(dataset.values()) else {})
        chosen = negotiate(self.headers.get("Accept"), graph=answer.form == "graph")
        if chosen is None:
            raise _Refused(HTTPStatus.NOT_ACCEPTABLE, "No accepted media type fits this query.")
        return chosen[0], serialise(answer, chosen[1])

    def _check_host(self, names: set[str]) -> None:
        """Refuse an unknown Host header, which prevents DNS rebinding."""
        own = {*names, self.connection.getsockname()[0]}
        with suppress(ValueError):
            if urlsplit(f"//{self.headers.get('Host', '')}").hostname in own:
                return
        raise _Refused(HTTPStatus.FORBIDDEN, "This Host is not allowed. See --allow-host.")

    def _body(self) -> bytes:
        length = self.headers.get("Content-Length", "0")
        if "Transfer-Encoding" in self.headers or not length.isdecimal():
            raise _Refused(HTTPStatus.LENGTH_REQUIRED, "Send a Content-Length.")
        if float(length) > _MAX_BODY:
            raise _Refused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "The query is too long.")
        return self.rfile.read(int(length))

    def _fields(self, query_string: str, body: bytes) -> dict[str, list[str]]:
        media = self.headers.get_content_type() if self.command == "POST" else None
        try:
            if media == "application/x-www-form-urlencoded":
                query_string += "&" + body.decode()
            fields = parse_qs(query_string, errors="strict")
            if media in ("application/sparql-query", "application/sparql-update"):
                fields.setdefault(media.rpartition("-")[2], []).append(body.decode("utf-8-sig"))
            elif media not in (None, "application/x-www-form-urlencoded"):
                raise _Refused(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "Send application/sparql-query.")
        except UnicodeDecodeError:
            raise _Refused(HTTPStatus.BAD_REQUEST, "The request is not UTF-8.") from None
        return fields


def _status(error: Exception) -> HTTPStatus:
    if isinstance(error, _Refused):
        return error.status
    if isinstance(error, InvalidQueryError):
        return HTTPStatus.BAD_REQUEST
    stopped = isinstance(error, QueryStoppedError)
    return HTTPStatus.SERVICE_UNAVAILABLE if stopped else HTTPStatus.INTERNAL_SERVER_ERROR
