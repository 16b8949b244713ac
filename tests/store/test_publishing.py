import socket
from base64 import b64encode
from contextlib import contextmanager
from hashlib import md5
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.request import parse_http_list, parse_keqv_list

import httpx
import pytest
from pyoxigraph import RdfFormat, parse

from graphresearcher.store import Workspace
from tests.support.linked import listener, oxigraph, serving, written


@pytest.fixture(autouse=True)
def stage(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):  # Where .netrc is looked for.
        monkeypatch.setenv(name, str(tmp_path))
    return written()


def stored(research):
    with Workspace().read(research) as graph:
        return {quad.triple for quad in graph.reader.match(None, None, None)}


def published(url, name):
    headers = {"Accept": "application/n-triples"}
    reply = httpx.get(f"{url}/store", params={"graph": name}, headers=headers, trust_env=False)
    return {quad.triple for quad in parse(reply.content, RdfFormat.N_TRIPLES)}


def test_publishing_again_replaces_that_graph_alone(command, stage, tmp_path):
    first, other = stage.graph.id, written().graph.id
    with oxigraph(tmp_path / "server") as url:
        named = command("publish", f"{url}/store", "--id", other, "--graph", "urn:team:a#b")
        assert named.out == "urn:team:a#b\n"
        assert command("publish", f"{url}/store", "--id", first).out == f"urn:uuid:{first}\n"
        before = published(url, f"urn:uuid:{first}")
        assert before == stored(first)
        with Workspace().open(first) as graph:
            graph.update_node(stage.cost, text="What was the price?")
        assert command("publish", f"{url}/store/", "--id", first).status == 0
        assert published(url, f"urn:uuid:{first}") == stored(first) != before
        assert published(url, "urn:team:a#b") == stored(other)
        wrong = command("publish", f"{url}/query")
        assert wrong.status == 1 and "Graph Store address" in wrong.err


@pytest.mark.parametrize("netrc", [False, True])
def test_a_login_is_sent_and_never_shown(command, tmp_path, netrc):
    (tmp_path / ".netrc").write_text("machine 127.0.0.1 login ann password secret")
    (tmp_path / ".netrc").chmod(0o600)
    with listener(401) as server:
        ran = command("publish", server.url.replace("//", "//" if netrc else "//bo:secret@"))
    login = b64encode(b"ann:secret" if netrc else b"bo:secret").decode()
    assert server.requests[-1].headers["Authorization"] == f"Basic {login}"
    assert ran.status == 1 and "401" in ran.err and "secret" not in ran.err


@contextmanager
def imitation(held, *, by_name, password=None):
    """A store that answers as RDF4J does: 200 for any graph. `held` maps graph names to text."""

    def digest(*parts):
        return md5(":".join(parts).encode()).hexdigest()

    class Handler(BaseHTTPRequestHandler):
        def logged_in(self):
            scheme, _, rest = self.headers.get("Authorization", "").partition(" ")
            if scheme != "Digest":
                return False
            sent = parse_keqv_list(parse_http_list(rest))
            ends = digest("bo", "r", password), digest(self.command, self.path)
            return sent["response"] == digest(
                ends[0], "n", sent["nc"], sent["cnonce"], "auth", ends[1]
            )

        def reply(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
            name = httpx.URL(self.path).params["graph"] if by_name else None
            allowed = not password or self.logged_in()
            if allowed and self.command == "PUT":
                held[name] = body
            self.send_response(200 if allowed else 401)
            if not allowed and "Basic" not in self.headers.get("Authorization", ""):
                self.send_header("WWW-Authenticate", 'Digest realm="r", nonce="n", qop="auth"')
            self.end_headers()
            if allowed and self.command == "GET":
                self.wfile.write(held.get(name, "@prefix a: <urn:a> .").encode())

        do_GET = do_PUT = reply

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server, serving(server):
        yield f"http://127.0.0.1:{server.server_port}/proxied"


@pytest.mark.parametrize(
    "content", ["<urn:a> <urn:b> <urn:c> .\n" * 20_000, '{"a": 1}'], ids=["rdf", "json"]
)
def test_an_address_that_ignores_graph_names_is_sent_nothing(command, content):
    held = {None: content}
    with imitation(held, by_name=False) as url:
        ran = command("publish", url)
    assert (ran.status, held) == (1, {None: content}) and "Nothing was sent" in ran.err


def test_an_empty_store_that_ignored_the_name_is_no_success(command):
    with imitation({}, by_name=False) as url:
        ran = command("publish", url)
    assert (ran.status, ran.out) == (1, "") and "not as a named graph" in ran.err


@pytest.mark.parametrize(("password", "status"), [("secret", 0), ("wrong", 1)])
def test_digest_authentication(command, stage, password, status):
    held = {}
    with imitation(held, by_name=True, password="secret") as url:
        ran = command("publish", url.replace("//", f"//bo:{password}@"))
    assert (ran.status, [*held]) == (status, [] if status else [f"urn:uuid:{stage.graph.id}"])


@pytest.mark.parametrize("number", ["412000000", "4.12e8"])
def test_a_decimal_that_comes_back_as_another_number_passes_the_audit(command, tmp_path, number):
    exported = command("export").out
    changed = exported.replace('"412000000"^^xsd:decimal', number)
    assert changed != exported
    (tmp_path / "back.ttl").write_text(changed, encoding="utf-8")
    assert command("audit", str(tmp_path / "back.ttl")).status == 0


def test_a_redirect_is_not_followed(command):
    with listener() as elsewhere, listener(307, Location=elsewhere.url) as server:
        ran = command("publish", server.url)
    assert (ran.status, elsewhere.requests) == (1, []) and elsewhere.url in ran.err


def test_a_login_page_is_no_success(command):
    with listener(200, "<!DOCTYPE html><form>") as server:
        ran = command("publish", server.url)
    assert (ran.status, ran.out) == (1, "") and "a web page" in ran.err


def test_a_store_that_is_not_running(command):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        ran = command("publish", "http://{}:{}/store".format(*deaf.getsockname()))
    assert ran.status == 1 and "Is the store running?" in ran.err


@pytest.mark.parametrize(
    "arguments", ["{}?default", "{} --graph=no-iri", "store.ttl", "{}/repositories/a/statements"]
)
def test_wrong_usage_sends_nothing(command, arguments):
    with listener(204) as server:
        assert command("publish", *arguments.format(server.url).split()).status == 2
    assert server.requests == []


def test_an_unusable_proxy_is_explained_without_its_password(command, monkeypatch):
    with listener(204) as server:
        monkeypatch.setenv("all_proxy", server.url.replace("http://", "nonsense://bo:secret@"))
        monkeypatch.setenv("no_proxy", "")
        # The same server, spelt so that it is not known for this machine.
        ran = command("publish", server.url.replace("127.0.0.1", "127.1"))
    assert ran.status == 2 and "ALL_PROXY" in ran.err and "secret" not in ran.err
