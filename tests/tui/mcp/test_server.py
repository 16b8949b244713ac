import asyncio
import json
import os
import sys

import pytest
import rdflib
from mcp import Client, StdioServerParameters

from graphresearcher.store import Workspace
from tests.support.assistant import ask, connect, refusal
from tests.support.commands import assert_sound
from tests.support.reports import RIVAL, bridge, state
from tests.support.research import QUESTION, write_document
from tests.support.servers import TavilyServer, error

SECRET = "The Varn bridge cost €999 million."
TEXTS = "SELECT ?text { ?document a gr:Document ; gr:text ?text }"


@pytest.fixture
def stored():
    Workspace().create("bridge", bridge).close()


async def test_an_assistant_researches_reads_queries_and_checks_over_stdio(docs, model):
    arguments = ["-m", "graphresearcher.tui", "mcp", "--docs", "~/docs"]
    home = dict.fromkeys(("HOME", "USERPROFILE"), str(docs.parent))
    server = StdioServerParameters(command=sys.executable, args=arguments, env=os.environ | home)
    steps = []

    async def progress(step, total, message):
        steps.append((step, message))

    # The two runs share the two ways of opening a connection between them.
    async with Client(server, mode="auto" if model else "legacy") as client:
        assert str(docs) in client.instructions
        done = await ask(client, "research", progress, question=QUESTION, name="varn")
        assert done["answered"] and done["open_conflicts"] == 1
        assert "17 September 2023" in done["report"]
        assert [step for step, _ in steps] == list(range(1, len(steps) + 1))
        assert {"Searcher", "Reporter"} <= {message.partition(":")[0] for _, message in steps}

        [listed] = (await ask(client, "list_researches"))["result"]
        assert (listed["id"], listed["status"]) == (done["id"], "done")
        assert listed["engine"] == ("llm" if model else "offline")
        assert await ask(client, "read_report", id="varn") == done["report"]
        assert json.loads(await ask(client, "read_report", format="json"))["id"] == done["id"]

        found = await ask(client, "list_conflicts", id=done["id"][:8])
        assert [one["ruling"] for one in found["conflicts"]] == [None]
        assert {one["quote"] for one in found["evidence"]} == {
            f"The Varn bridge cost €{amount} million." for amount in (365, 412)
        }
        count = await ask(client, "sparql", query="SELECT (COUNT(*) AS ?n) { ?c a gr:Conflict }")
        assert count == {"columns": ["n"], "rows": [["1"]], "total": 1}

        draft = "The Varn bridge opened on 17 September 2023. Penguins nest in Zanzibar."
        checked = await ask(client, "check_draft", draft=draft)
        assert [one["verdict"] for one in checked["claims"]] == ["supported", "unsupported"]
        assert checked["claims"][0]["evidence"] == [one["id"] for one in checked["evidence"]]
    assert_sound("varn")


async def test_the_vocabulary_is_turtle_and_names_the_saved_queries(docs, stored):
    async with connect(docs) as client:
        text = await ask(client, "read_vocabulary")
        resource = await client.read_resource("graphresearcher://vocabulary")
        assert text.startswith(resource.contents[0].text) and "#   who-said-what: " in text
        assert "Ada Brandt" in (await ask(client, "sparql", query="who-said-what"))["rows"][0]
    conflict = rdflib.URIRef("https://w3id.org/graphresearcher/ns#Conflict")
    assert (conflict, rdflib.RDF.type, rdflib.OWL.Class) in rdflib.Graph().parse(data=text)


async def test_rows_and_cells_are_cut_to_fit_an_assistant(docs, stored):
    Workspace().create("long", lambda graph: state(graph, "https://a.example/", "a" * 2500)).close()
    async with connect(docs) as client:
        [[long]] = (await ask(client, "sparql", query=TEXTS, id="long"))["rows"]
        assert long.startswith("a" * 2000 + "… [500 more")
        query = f"{TEXTS} ORDER BY ?text"
        some = await ask(client, "sparql", query=query, all=True, limit=1)
        assert (some["rows"], some["total"]) == ([[RIVAL]], 3)


async def test_nothing_records_a_ruling(docs, stored):
    update = 'INSERT DATA { <urn:x> a gr:Ruling ; gr:author "person" ; gr:verdict "both" }'
    async with connect(docs) as client:
        tools = (await client.list_tools()).tools
        writers = {one.name for one in tools if not one.annotations.read_only_hint}
        assert writers == {"check_draft", "start_check", "research"} | {
            f"{verb}_research" for verb in ("start", "resume", "interrupt")
        }
        assert "Updates are refused" in await refusal(client, "sparql", query=update)
        await ask(client, "research", question=QUESTION)
        authors = "SELECT DISTINCT ?author { ?ruling a gr:Ruling ; gr:author ?author }"
        assert (await ask(client, "sparql", query=authors, all=True))["rows"] == [["agent"]]


async def test_bad_calls_are_explained_and_change_nothing(docs, stored):
    with TavilyServer() as elsewhere:
        remote = f"SELECT * {{ SERVICE <{elsewhere.url}> {{ ?s ?p ?o }} }}"
        async with connect(docs) as client:
            for tool, arguments, message in [
                ("read_report", {"id": "nothing"}, "No research matches"),
                ("list_conflicts", {"id": "../bridge"}, "No research matches"),
                ("sparql", {"query": TEXTS, "id": "nothing"}, "No research matches"),
                ("sparql", {"query": TEXTS, "id": "bridge", "all": True}, "not both"),
                ("sparql", {"query": "SELECT ?x {"}, "line 1"),
                ("sparql", {"query": remote}, "SERVICE"),
                ("research", {"question": " "}, "question"),
                ("research", {"question": QUESTION, "name": "bridge"}, "bridge"),
                ("check_draft", {"draft": ""}, "makes no claim"),
            ]:
                assert message in await refusal(client, tool, **arguments)
        assert not elsewhere.requests
    assert [one.name for one in Workspace().list_researches()] == ["bridge"]


async def test_no_path_leads_out_of_the_folders(docs, tmp_path):
    private = tmp_path / "docs-private"
    private.mkdir()
    write_document(private, "secret.md", "Secret", "Nobody", "2024-06-01", SECRET)
    (docs / "folder").symlink_to(private)
    (docs / "file.md").symlink_to(private / "secret.md")
    ways = [str(private), "..", "../docs-private", "folder", "folder/..", "file.md", "no.md", "\0"]
    async with connect(docs) as client:
        for way in ways:
            for tool, text in [("research", "question"), ("check_draft", "draft")]:
                message = await refusal(client, tool, docs=[way], **{text: SECRET})
                assert "not in the folders given with --docs" in message
        assert Workspace().list_researches() == []
        done = await ask(client, "research", question=QUESTION)
        assert "links that lead out" in done["notices"][0]
        texts = str(await ask(client, "sparql", query=TEXTS))
        assert "€412" in texts and "€999" not in texts


async def test_researches_in_parts_of_the_folders_run_side_by_side(docs, monkeypatch):
    with TavilyServer() as web:
        monkeypatch.setenv("TAVILY_BASE_URL", web.url)
        async with connect(docs) as client:
            parts = ("audit.md", str(docs / "gazette.md"))
            calls = (ask(client, "research", question=QUESTION, docs=[one]) for one in parts)
            reports = [done["report"] for done in await asyncio.gather(*calls)]
        assert not web.requests
    assert [("€412" in one, "€365" in one) for one in reports] == [(True, False), (False, True)]


async def test_a_failed_research_says_how_to_go_on(docs, serve_model):
    serve_model(plan=lambda asked, reply: error(401, "Wrong key"))
    async with connect(docs) as client:
        message = await refusal(client, "research", question=QUESTION)
    [failed] = Workspace().list_researches()
    assert "OPENAI_API_KEY" in message and f"resume --id {failed.id[:8]}" in message


async def test_a_cancelled_research_stops_and_can_be_resumed(docs, serve_model, command, gate):
    serve_model(extract=gate)
    async with connect(docs) as client:
        call = asyncio.create_task(ask(client, "research", question=QUESTION))
        assert await asyncio.to_thread(gate.reached.wait, 60)
        call.cancel()
        await asyncio.wait([call])
    gate.open()
    assert [one.status for one in Workspace().list_researches()] == ["interrupted"]
    assert (await asyncio.to_thread(command, "resume", "--json")).json["answered"]


def test_a_missing_folder_stops_the_server_from_starting(command):
    ran = command("mcp", "--docs", "nowhere")
    assert (ran.status, ran.out) == (2, "") and "nowhere does not exist" in ran.err
