import socket
import subprocess
import sys
from types import SimpleNamespace

import httpx
import pytest
from SPARQLWrapper import CSV, GET, JSON, POST, POSTDIRECTLY, RDFXML, XML, SPARQLWrapper
from SPARQLWrapper.SPARQLExceptions import QueryBadFormed

from graphresearcher.ontology.errors import GraphResearcherError
from graphresearcher.store import Workspace
from graphresearcher.store.sparql.endpoint import Endpoint
from graphresearcher.store.sparql.runner import run_query
from tests.support.linked import RUNAWAY, listener, serving, written

TEXTS = 'SELECT ?label { ?side gr:label ?label FILTER CONTAINS(?label, "€4") }'
GRAPH = "CONSTRUCT WHERE { ?side gr:label ?label }"


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def endpoint(known):
    def ask(text, dataset):
        return run_query(known, None, text, timeout=0.2 if text == RUNAWAY else 60, dataset=dataset)

    with Endpoint(ask, "127.0.0.1", 0, ["Desk.example"]) as endpoint, serving(endpoint):
        yield endpoint


def wrapped(url, text, format=JSON, method=GET, directly=False):
    client = SPARQLWrapper(url, returnFormat=format)
    client.setQuery(text)
    client.setMethod(method)
    if directly:
        client.setRequestMethod(POSTDIRECTLY)
    return client.queryAndConvert()


@pytest.mark.parametrize(("method", "directly"), [(GET, False), (POST, False), (POST, True)])
def test_sparqlwrapper_asks_in_all_three_ways(endpoint, method, directly):
    found = wrapped(endpoint.url, TEXTS, JSON, method, directly)["results"]["bindings"]
    assert [row["label"]["value"] for row in found] == ["€412 million"]


def test_sparqlwrapper_reads_each_format(endpoint):
    assert "<boolean>true<" in wrapped(endpoint.url, "ASK {}", XML).toxml()
    assert wrapped(endpoint.url, TEXTS, CSV).decode() == "label\r\n€412 million\r\n"
    assert len(wrapped(endpoint.url, GRAPH, RDFXML)) == len(wrapped(endpoint.url, GRAPH, XML)) == 2
    with pytest.raises(QueryBadFormed, match="line 1"):
        wrapped(endpoint.url, "SELECT ?s { ?s")


@pytest.mark.parametrize(
    ("text", "accept", "media"),
    [
        (TEXTS, "*/*", "application/sparql-results+json"),
        (TEXTS, "text/csv;q=0.5, text/tab-separated-values", "text/tab-separated-values"),
        (GRAPH, "*/*", "text/turtle"),
        (GRAPH, "text/turtle;q=0, application/*", "application/n-triples"),
    ],
)
def test_the_format_follows_accept(endpoint, text, accept, media):
    reply = httpx.get(endpoint.url, params={"query": text}, headers={"Accept": accept})
    assert reply.headers["Content-Type"] == f"{media}; charset=utf-8"
    assert "€412 million" in reply.text


@pytest.mark.parametrize(
    ("status", "method", "details"),
    [
        (403, "POST", {"data": {"update": "DROP ALL"}}),
        (403, "POST", {"content": "DROP ALL", "type": "application/sparql-update"}),
        (400, "POST", {"data": {"query": "DROP ALL"}}),
        (405, "PUT", {"content": "<a:a> <a:b> <a:c> ."}),
        (405, "DELETE", {}),
        (400, "GET", {"params": {"query": ["ASK {}", "ASK {}"]}}),
        (400, "POST", {"content": b"ASK {} \xff", "type": "application/sparql-query"}),
        (415, "POST", {"json": {"query": "ASK {}"}}),
        (406, "GET", {"params": {"query": "ASK {}"}, "headers": {"Accept": "image/png"}}),
        (400, "GET", {"params": {"query": "ASK {}", "default-graph-uri": "no iri"}}),
        (503, "GET", {"params": {"query": RUNAWAY}}),
    ],
)
def test_what_is_refused(endpoint, status, method, details):
    given = {name: value for name, value in details.items() if name != "type"}
    if "type" in details:
        given["headers"] = {"Content-Type": details["type"]}
    reply = httpx.request(method, endpoint.url, **given)
    assert (reply.status_code, reply.headers["Content-Type"][:10]) == (status, "text/plain")


def test_service_is_refused(endpoint):
    with listener() as server:
        reply = httpx.get(endpoint.url, params={"query": f"ASK {{ SERVICE <{server.url}> {{}} }}"})
    assert (reply.status_code, server.requests) == (400, [])


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:1", 200), ("desk.example", 200), ("localhost.evil.example", 403), ("[", 403)],
)
def test_the_host_is_checked(endpoint, host, status):
    reply = httpx.get(endpoint.url, params={"query": TEXTS}, headers={"Host": host})
    assert reply.status_code == status
    assert ("412" in reply.text) == (status == 200)


@pytest.mark.parametrize("method", ["GET", "OPTIONS"])
def test_no_web_page_is_let_in(endpoint, method):
    headers = {"Origin": "https://evil.example", "Access-Control-Request-Method": "POST"}
    reply = httpx.request(method, endpoint.url, params={"query": "ASK {}"}, headers=headers)
    assert not [name for name in reply.headers if name.startswith("access-control")]


def test_a_port_in_use_is_named(endpoint):
    with pytest.raises(GraphResearcherError, match="--port"):
        Endpoint(endpoint.ask, *endpoint.server_address)


def test_the_command_serves_on_loopback_and_follows_the_workspace():
    first = written()
    command = [sys.executable, "-m", "graphresearcher.tui", "serve", "--all", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().strip()
            assert url.startswith("http://127.0.0.1:")
            text = "SELECT ?question { ?request gr:question ?question }"
            assert len(wrapped(url, text)["results"]["bindings"]) == 1
            written(lambda stage: None, "Another?")
            with Workspace().open(first.graph.id):
                assert len(wrapped(url, text)["results"]["bindings"]) == 2
            one = {"query": text, "default-graph-uri": f"urn:uuid:{first.graph.id}"}
            assert len(httpx.get(url, params=one).json()["results"]["bindings"]) == 1
        finally:
            server.terminate()


@pytest.mark.parametrize(("platform", "reused"), [("win32", False), ("linux", True)])
def test_on_windows_a_busy_port_is_not_shared(monkeypatch, platform, reused):
    monkeypatch.setattr(f"{Endpoint.__module__}.sys", SimpleNamespace(platform=platform))
    with Endpoint(None, "127.0.0.1", 0) as server:
        assert bool(server.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)) == reused
