"""`publish` against a real Virtuoso. VIRTUOSO names its program, such as /usr/bin/virtuoso-t."""

import os
import socket
import subprocess

import httpx
import pytest

from graphresearcher.store import Workspace
from tests.support.linked import written

PROGRAM = os.environ.get("VIRTUOSO")
pytestmark = pytest.mark.skipif(not PROGRAM, reason="Set VIRTUOSO to the path of virtuoso-t.")

SETTINGS = """\
[Database]
DatabaseFile = virtuoso.db
[Parameters]
ServerPort = 127.0.0.1:{}
DisableUnixSocket = 1
[HTTPServer]
ServerPort = 127.0.0.1:{}
ServerThreads = 4
"""


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    """The address of a new server on loopback, with the login that every new one has."""
    folder = tmp_path_factory.mktemp("virtuoso")
    with socket.create_server(("127.0.0.1", 0)) as a, socket.create_server(("127.0.0.1", 0)) as b:
        ports = [one.getsockname()[1] for one in (a, b)]
    (folder / "virtuoso.ini").write_text(SETTINGS.format(*ports))
    command = [PROGRAM, "+foreground", "+configfile", "virtuoso.ini"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert any("Server online at" in line for line in server.stderr)
            yield f"http://dba:dba@127.0.0.1:{ports[1]}"
        finally:
            server.kill()


def fetched(url, research, media="text/turtle"):
    where, headers = {"graph": f"urn:uuid:{research}"}, {"Accept": media}
    return httpx.get(f"{url}/sparql-graph-crud", params=where, headers=headers, trust_env=False)


def test_publishing_again_replaces_that_graph_alone(command, url):
    stage, other = written(), written().graph.id
    for research in (other, stage.graph.id):
        assert command("publish", f"{url}/sparql-graph-crud-auth", "--id", research).status == 0
    with Workspace().open(stage.graph.id) as graph:
        graph.update_node(stage.cost, text="What was the price?")
    assert command("publish", f"{url}/sparql-graph-crud-auth", "--id", graph.id).status == 0
    changed = fetched(url, graph.id).text
    assert "What was the price?" in changed and "What did it cost?" not in changed
    assert "What did it cost?" in fetched(url, other).text


@pytest.mark.parametrize("media", ["text/turtle", "application/n-triples"])
def test_what_it_gives_back_passes_the_audit(command, url, tmp_path, media):
    research = written().graph.id
    assert command("publish", f"{url}/sparql-graph-crud-auth").status == 0
    (tmp_path / "back.ttl").write_bytes(fetched(url, research, media).content)
    ran = command("audit", str(tmp_path / "back.ttl"))
    assert ran.status == 0, ran.out


def test_a_wrong_address_or_login_is_named(command, url):
    written()
    assert "/sparql-graph-crud-auth for Virtuoso" in command("publish", f"{url}/sparql").err
    wrong = url.replace(":dba@", ":wrong@")
    assert "Put a login" in command("publish", f"{wrong}/sparql-graph-crud-auth").err
