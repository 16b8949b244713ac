import pytest
from pyoxigraph import Store

from graphresearcher.agents.engines.llm.sparql import write_query
from graphresearcher.ontology.errors import GraphResearcherError

GOOD = "SELECT ?s\nWHERE { ?s ?p [] }"


def parse(query):
    try:
        Store().query(query)
    except SyntaxError as problem:
        return str(problem)
    return None


async def ask(made):
    return await write_query(made.services.model, "List the conflicts", "gr:Conflict", parse)


async def test_the_request_and_the_vocabulary_give_a_query(rig):
    made = rig()
    assert "a gr:Conflict" in await ask(made)
    assert "Vocabulary:\ngr:Conflict" in made.model.asked[0].text


@pytest.mark.parametrize(
    "reply", [GOOD, f"<think>ASK ?</think>Here:\n```sparql\n{GOOD}\n```\nDone."]
)
async def test_a_query_outside_of_json_will_do(rig, reply):
    assert await ask(rig(sparql=lambda *_: reply)) == GOOD


async def test_a_broken_query_is_mended_once_from_its_error(rig):
    def hook(asked, reply):
        return {"query": f"```sparql\n{GOOD}\n```" if asked.line("Its error") else "SELECT {"}

    assert await ask(rig(sparql=hook)) == GOOD


async def test_a_query_that_stays_broken_is_shown_in_the_error(rig):
    made = rig(sparql={"query": "SELECT nothing"})
    with pytest.raises(GraphResearcherError, match="SELECT nothing"):
        await ask(made)
    assert len(made.server.requests) == 2
