from dataclasses import replace

from graphresearcher.agents.engines.records import DraftConflict, DraftSide
from tests.agents.engines.llm.cases import ECHO, HIGH, STORY, inquiry

KNOWN = DraftConflict(
    id="c1",
    point="The cost",
    query="q1",
    kind="fact",
    sides=(DraftSide("€412 million", ("high",)), DraftSide("€365 million", ("low",))),
)


def conflict(*sides, **fields):
    return {"conflicts": [{"sides": [{"statements": side} for side in sides]} | fields]}


async def test_twins_stand_on_one_side(rig):
    (dispute,) = await rig().engine.judge(STORY)
    assert dispute.sides == (
        DraftSide("€412 million", ("high", "echo")),
        DraftSide("€365 million", ("low",)),
    )
    assert (dispute.query, dispute.id) == ("q1", None)


async def test_one_answer_needs_no_call(rig):
    made = rig()
    assert await made.engine.judge(inquiry(HIGH, ECHO)) == []
    assert not made.server.requests


async def test_a_conflict_needs_two_sides_with_statements_of_their_own(rig):
    assert await rig(judge=conflict([1], [1, 44])).engine.judge(STORY) == []


async def test_the_preferred_side_survives_the_loss_of_another(rig):
    reply = conflict([44], [1], [2], proposal="Prefer", preferred=3, kind="Source quality")
    (dispute,) = await rig(judge=reply).engine.judge(STORY)
    assert dispute.kind == "source_quality"
    assert dispute.sides[dispute.preferred].statements == ("low",)


async def test_preferring_a_side_that_does_not_exist_leaves_it_open(rig):
    reply = conflict([1], [2], proposal="prefer", preferred=9, kind="numerical")
    (dispute,) = await rig(judge=reply).engine.judge(STORY)
    assert (dispute.kind, dispute.proposal, dispute.preferred) == ("fact", "open", None)


async def test_a_known_conflict_keeps_its_id(rig):
    made = rig(judge=conflict([1], [2], known=1))
    (dispute,) = await made.engine.judge(replace(STORY, conflicts=(KNOWN,)))
    assert dispute.id == "c1"
    assert "€412 million [1] against €365 million [2]" in made.model.asked[0].text
