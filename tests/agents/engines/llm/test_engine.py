import random
from dataclasses import replace

import pytest

from graphresearcher.agents.engines.llm.prompts import prompt
from graphresearcher.agents.engines.offline.engine import OfflineEngine
from graphresearcher.agents.engines.records import Assignment, Claim, ReportOptions
from graphresearcher.agents.meaning.plain import PlainMeaning
from graphresearcher.agents.middleware.errors import ModelError
from graphresearcher.agents.middleware.tokens import estimate
from tests.agents.engines.llm.cases import (
    BRIEF,
    HIGH,
    LOW,
    QUERY,
    QUESTION,
    STORY,
    inquiry,
    page,
    passages,
    statement,
)
from tests.support.servers import completion, error

PAGE = page("The Norvik bridge cost €412 million. The ferry still runs.")
STEPS = {
    "plan": lambda engine: engine.plan(QUESTION, 2, [], ReportOptions()),
    "extract": lambda engine: engine.extract(BRIEF, QUERY, passages(PAGE)),
    "judge": lambda engine: engine.judge(STORY),
    "assess": lambda engine: engine.assess(STORY, ["q1"]),
    "outline": lambda engine: engine.outline(STORY),
    "write": lambda engine: engine.write(Assignment(brief=BRIEF, title="", statements=(HIGH, LOW))),
    "check": lambda engine: engine.check([Claim(HIGH.text, (HIGH,))]),
}
FILLER = "as the harbour board wrote at some length in its yearly account of the works"
MANY = [statement(f"s{n}", f"Pier {n} cost €{n} million, {FILLER}.") for n in range(1, 301)]
LONG = page(" ".join(each.text for each in MANY))


async def offline(step):
    done = await STEPS[step](OfflineEngine(PlainMeaning()))
    return [replace(one, offline=True) for one in done] if step == "check" else done


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize("reply", ["{}", completion('{"statements": []}', "length")])
async def test_after_an_unusable_reply_the_offline_engine_does_the_step(rig, step, reply):
    made = rig(**{step: reply})
    assert await STEPS[step](made.engine) == await offline(step)
    (warning,) = made.warnings
    assert "no usable reply" in warning


@pytest.mark.parametrize("step", STEPS)
async def test_without_budget_the_offline_engine_does_the_step(rig, step):
    made = rig(settings={"max_tokens": 10})
    assert await STEPS[step](made.engine) == await offline(step)
    assert "budget" in made.warnings[-1]
    assert not made.server.requests


@pytest.mark.parametrize("step", STEPS)
async def test_a_wrong_key_stops_the_research(rig, step):
    made = rig(**{step: error(401, "Incorrect API key provided", code="invalid_api_key")})
    with pytest.raises(ModelError):
        await STEPS[step](made.engine)


@pytest.mark.parametrize("step", STEPS)
async def test_the_example_in_each_prompt_has_the_fields_of_its_schema(rig, step):
    def fields(schema):
        for name, field in schema.get("properties", {}).items():
            yield name
            yield from fields(field)
        for part in (*schema.get("anyOf", ()), *filter(None, [schema.get("items")])):
            yield from fields(part)

    made = rig()
    await STEPS[step](made.engine)
    names = set(fields(made.server.requests[0].body["response_format"]["json_schema"]["schema"]))
    assert names
    assert {name for name in names if f'"{name}":' not in prompt(step)} == set()
    assert not made.warnings


async def test_prompts_depend_on_content_and_not_on_ids_or_order(rig):
    async def prompts(seed):
        statements = [replace(s, id=f"{seed}-{s.id}", twin=f"{seed}-{s.id}") for s in MANY[:20]]
        given = passages(LONG)[:20]
        for items in (statements, given):
            random.Random(seed).shuffle(items)
        made, story = rig(), inquiry(*statements)
        await made.engine.extract(BRIEF, QUERY, given)
        await made.engine.judge(story)
        await made.engine.assess(story, ["q1"])
        await made.engine.outline(story)
        return made.model.asked

    assert await prompts(1) == await prompts(2)


async def test_every_prompt_fits_a_context_of_8000_tokens(rig):
    made, story = rig(settings={"context_tokens": 8000}), inquiry(*MANY)
    await made.engine.plan(QUESTION, 2, MANY, ReportOptions())
    await made.engine.extract(BRIEF, QUERY, passages(LONG))
    await made.engine.judge(story)
    await made.engine.assess(story, ["q1"])
    await made.engine.outline(story)
    await made.engine.write(Assignment(brief=BRIEF, title="Piers", statements=tuple(MANY)))
    await made.engine.check([Claim(s.text, tuple(MANY[n::10])) for n, s in enumerate(MANY[:10])])
    assert not made.warnings
    for request in made.server.requests:
        allowance = request.body.get("max_completion_tokens") or request.body["max_tokens"]
        assert estimate(request.prompt) + allowance <= 8000


def overflowing(asked, reply):
    too_long = error(400, "Too long", code="context_length_exceeded")
    return too_long if len(asked.text) > 2500 else reply


async def test_a_refused_prompt_is_split_and_no_sentence_is_lost(rig):
    roomy, tight = rig(), rig(extract=overflowing)
    for made in (roomy, tight):
        await made.engine.extract(BRIEF, QUERY, passages(LONG)[:40])
    accepted = [asked for asked in tight.model.asked if len(asked.text) <= 2500]
    shown = [text for asked in accepted for text in asked.numbered().values()]
    assert shown == list(roomy.model.asked[0].numbered().values())
    assert len(set(tight.model.asked)) == len(tight.model.asked) > len(accepted) > 1
    assert not tight.warnings


async def test_a_refused_prompt_is_trimmed_to_its_most_relevant_statements(rig):
    made = rig(outline=overflowing)
    outline = await made.engine.outline(inquiry(*MANY, HIGH))
    assert "high" in outline.answer
    assert not made.warnings


async def test_a_prompt_that_can_never_fit_goes_to_the_offline_engine(rig):
    made = rig(judge=error(400, "Too long", code="context_length_exceeded"))
    assert await made.engine.judge(STORY) == await OfflineEngine(PlainMeaning()).judge(STORY)
    assert "too large" in made.warnings[-1]
