import socket
from base64 import b64encode

import httpx
import pytest
from pyoxigraph import RdfFormat, parse

from graphresearcher.store import Workspace
from tests.support.linked import listener, oxigraph, written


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
        assert command("publish", f"{url}/store", "--id", first).status == 0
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
    assert server.requests[0].headers["Authorization"] == f"Basic {login}"
    assert ran.status == 1 and "401" in ran.err and "secret" not in ran.err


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


@pytest.mark.parametrize("arguments", ["{}?default", "{} --graph=no-iri", "store.ttl"])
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
