"""A research whose every node is known, and servers for the tests of linked data."""

import socket
import subprocess
import sys
import threading
import time
import uuid
from contextlib import contextmanager, suppress
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from graphresearcher.ontology.records import SearchRun
from graphresearcher.ontology.structure import Structure
from graphresearcher.ontology.values import PartialDate
from graphresearcher.store import Line, Workspace
from graphresearcher.store.sparql.answers import cell_text
from graphresearcher.store.sparql.runner import run_query
from tests.support.staged import Stage

HIGH = "The bridge cost €412 million."
AGAIN = "Auditors put the bill at €412 million."
LOW = "The bridge cost €365 million."
OPENED = "It opened on 17 September 2023."
RUST = "The cables are rusting, said Ilse Brandvold."
TOLL = "The toll is four euros."
AWKWARD = 'a\n"""b\\"\t\'\'\' <x> &amp; @en ^^ # {} 😀 桥 שלום \\u0041 \U000e0041 e\n\\"'
RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l . ?m ?o ?p }"


def bridge(stage):
    """One conflict, one copied story, one witness in two outlets, and a revised section."""
    graph = stage.graph
    stage.source("audit", "Audit", "State Audit", "2024-05-02", 0.9, f"😀 First. {HIGH} Last.")
    stage.source("wire", "Wire", "Wire", "2024-05", 0.7, f"{AGAIN} {RUST}")
    stage.source("post", "Post", "Post", "2999-05-04", 0.6, AGAIN)
    stage.source("radio", "Radio", "Radio", "2999", 0.6, f"{RUST} {TOLL}")
    stage.source("blog", "=1+1", None, None, 0.2, f"{LOW} {OPENED}\n{AWKWARD}")
    graph.update_node(stage.sources["post"], copy_of=stage.sources["wire"])
    cost = stage.cost = stage.query("What did it cost?")
    paid = stage.query("Who paid?", 0.0, "blocked")
    stage.query("Is it safe?", 0.0, "pending")
    for query, outcome, found in ((cost, "found", stage.sources.values()), (paid, "empty", ())):
        search = SearchRun(
            id=graph.mint(outcome),
            backend="local",
            words=f"words {outcome}",
            outcome=outcome,
            found_source=tuple(found),
        )
        graph.add_edge(query, "searched_by", graph.add_node(search))

    def say(source, words, relevance=0.9, **parts):
        start = stage.texts[source].index(words)
        quote = graph.create_evidence(stage.documents[source], start, start + len(words))
        return graph.create_statement(
            words,
            [quote],
            query=cost,
            relevance=relevance,
            structure=Structure(**parts),
            speaker="Ilse Brandvold" if words == RUST else None,
            entities=["Varn bridge"] if "bridge" in words else [],
        )

    high = say("audit", HIGH, attribute="final cost", value=Decimal(412_000_000), unit="EUR")
    low = say("blog", LOW, attribute="cost", value=Decimal("365000000.123456789"), unit="EUR")
    again, copy = say("wire", AGAIN, 0.8), say("post", AGAIN)
    rust, echo = say("wire", RUST, standing="alleged"), say("radio", RUST)
    opened = say("blog", OPENED, attribute="opening", value=PartialDate("2023-09-17"))
    toll = say("radio", TOLL, 0.3, time=PartialDate("2022"))
    graph.update_node(copy, duplicate_of=again)
    graph.update_node(echo, duplicate_of=rust)
    sides = [("€412 million", [high, again, copy]), ("€365 million", [low])]
    stage.conflict = graph.create_conflict("The cost", "fact", sides, query=cost)
    graph.create_ruling(stage.conflict, "prefer", side=1, author="agent")
    stage.section("Draft", 0, [Line(TOLL, (toll,))], "answer")
    lines = [Line(HIGH, (high,), style="quote"), Line("It opened in 2023.", (opened,))]
    stage.section("Answer", 0, [*lines, Line("Brandvold alleges rust.", (echo,))], "answer")
    graph.create_report_section(
        "Where sources disagree",
        1,
        [Line(LOW, (low,), "process", "quote")],
        role="disagreements",
        request=stage.request,
        discloses=[stage.conflict],
    )
    graph.replace_edges(stage.request, "considered", [high, low, again, copy, rust, echo, opened])
    stage.high, stage.toll = high, toll


def written(script=bridge, question="What did the bridge cost?", workspace=None):
    """Write a research into the workspace, and return its Stage, which has the ids."""
    stages = []

    def fill(graph):
        stages.append(Stage(graph, question))
        script(stages[0])

    (workspace or Workspace()).adopt(str(uuid.uuid4()), fill).close()
    return stages[0]


def rows(text, *columns, workspace=None, research=None, **options):
    """The answer as people read it. With one column, its cells."""
    answer = run_query(workspace or Workspace(), research, text, **options)
    places = [answer.columns.index(name) for name in columns or answer.columns]
    found = [tuple(cell_text(row[place]) for place in places) for row in answer.rows]
    return [row[0] for row in found] if len(places) == 1 else found


@contextmanager
def listener(status=404, body="", **headers):
    """A loopback server that gives one reply to anything, and keeps all `requests`."""

    class Handler(BaseHTTPRequestHandler):
        def reply(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            server.requests.append(self)
            self.send_response(status)
            for name, value in {"Content-Length": len(body), **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode())

        do_GET = do_POST = do_PUT = reply

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
        with serving(server):
            yield server


@contextmanager
def serving(server):
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield
    finally:
        server.shutdown()


@contextmanager
def oxigraph(folder):
    """Run the real Oxigraph server, and give its address."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = free.getsockname()
    program = Path(sys.executable).with_name("oxigraph")
    command = [program, "serve", "--location", folder, "--bind", "{}:{}".format(*address)]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as server:
        try:
            while True:
                assert server.poll() is None, "The Oxigraph server did not start."
                with suppress(ConnectionRefusedError), socket.create_connection(address):
                    break
                time.sleep(0.02)
            yield "http://{}:{}".format(*address)
        finally:
            server.terminate()
