from dataclasses import replace

from graphresearcher.agents.engines.records import QueryView, ReportOptions
from tests.agents.engines.llm.cases import HIGH, QUESTION, STORY, inquiry


async def test_a_plan_keeps_to_its_breadth_and_ranks_its_queries(rig):
    reply = {"language": "de-DE", "goal": "null", "queries": [{"text": t} for t in "a bcd"]}
    plan = await rig(plan=reply).engine.plan(QUESTION, 2, [], ReportOptions())
    assert [query.text for query in plan.queries] == ["a", "b"]
    assert plan.queries[0].priority > plan.queries[1].priority
    assert (plan.brief.language, plan.brief.goal) == ("de", None)


async def test_a_language_that_is_no_code_is_detected(rig):
    made = rig(plan={"language": "German", "queries": []})
    plan = await made.engine.plan(
        "Was hat die Brücke gekostet, und wer hat sie bezahlt?", 2, [], ReportOptions()
    )
    assert plan.brief.language == "de"


async def test_the_chosen_language_holds_even_when_the_model_fails(rig):
    made = rig(language="ja", plan="Sorry.")
    assert (await made.engine.plan(QUESTION, 2, [], ReportOptions())).brief.language == "ja"
    assert ": ja" in made.model.asked[0].text


async def test_a_follow_up_is_planned_from_what_is_known(rig):
    made = rig()
    await made.engine.plan("Who paid?", 2, [HIGH], ReportOptions())
    assert made.model.asked[0].statements() == {1: HIGH.text}


async def test_a_child_query_names_its_statement(rig):
    child = {"text": "Does the sum include the roads?", "statement": 2}
    reply = {"appraisals": [{"query": "1", "coverage": 60, "children": [child]}]}
    (appraisal,) = await rig(assess=reply).engine.assess(STORY, ["q1"])
    assert (appraisal.query, appraisal.coverage) == ("q1", 0.6)
    assert appraisal.children[0].target == "low"


async def test_nothing_found_covers_nothing_whatever_the_model_says(rig):
    reply = {"appraisals": [{"query": 1, "coverage": 1, "conclusion": "It was free."}]}
    (appraisal,) = await rig(assess=reply).engine.assess(inquiry(), ["q1"])
    assert (appraisal.coverage, appraisal.conclusion) == (0, None)


async def test_a_query_that_the_model_skips_is_appraised_offline(rig):
    made = rig(assess={"appraisals": [{"query": 1, "coverage": 0.77}]})
    more = replace(
        STORY, queries=(*STORY.queries, QueryView(id="q2", text="Who paid?", origin="plan"))
    )
    first, second = await made.engine.assess(more, ["q1", "q2"])
    assert (first.coverage, second.query) == (0.77, "q2")
    assert "incomplete" in made.warnings[0]
