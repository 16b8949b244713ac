from dataclasses import replace

import pytest

from graphresearcher.agents.engines.records import (
    Assignment,
    Claim,
    DraftConflict,
    DraftSentence,
    DraftSide,
)
from tests.agents.engines.llm.cases import (
    BRIEF,
    ECHO,
    HIGH,
    LOW,
    OPENED,
    STORY,
    inquiry,
    statement,
)

SECTION = Assignment(brief=BRIEF, title="Cost", statements=(HIGH, ECHO, LOW, OPENED))
"""Twins are worded apart, so it is shown as [1] high, [2] echo, [3] low, [4] opened."""


def said(text, *cites, **fields):
    return {"text": text, "cites": cites} | fields


async def test_an_outline_has_each_statement_in_one_place(rig):
    sections = [{"title": "Again", "statements": [1]}, {"title": "More", "statements": [1, 3, 9]}]
    outline = await rig(outline={"answer": [1, 2], "sections": sections}).engine.outline(STORY)
    assert outline.answer == ("high", "echo", "low")
    assert [(h.title, h.queries, h.statements) for h in outline.sections] == [
        ("More", ("q1",), ("opened",))
    ]


async def test_without_statements_nothing_is_answered_or_asked(rig):
    made = rig()
    assert (await made.engine.outline(inquiry())).answer == ()
    assert not made.server.requests


async def test_a_sentence_goes_with_its_invented_citation(rig):
    sentences = [
        said("It cost €412 million [1].", 1),
        said("It was free.", 8),
        said("Nobody knows."),
        said("The sums differ.", 1, 3, inference=True),
    ]
    drafts = await rig(write={"paragraphs": [{"sentences": sentences}]}).engine.write(SECTION)
    assert [(d.text, d.statements, d.kind) for d in drafts] == [
        ("It cost €412 million.", ("high",), "finding"),
        ("The sums differ.", ("high", "low"), "inference"),
    ]


async def test_only_the_header_and_labels_of_a_table_cite_nothing(rig):
    rows = [
        {"cells": [said("The Courier"), said("€365 million", 3), said("final"), said("extra", 1)]},
        {"cells": [said("Nobody"), said("free")]},
    ]
    table = {"columns": ["Source", "Cost", "State"], "rows": rows}
    cells = await rig(write={"paragraphs": [], "table": table}).engine.write(SECTION)
    assert [(c.row, c.column, c.kind, c.statements) for c in cells] == [
        *((0, column, "process", ()) for column in range(3)),
        (1, 0, "process", ()),
        (1, 1, "finding", ("low",)),
        (1, 2, "finding", ("low",)),
    ]


async def test_failed_sentences_are_rewritten_one_for_one(rig):
    first = DraftSentence(text="It was free.", statements=("high",))
    second = DraftSentence(text="€1", statements=("low",), style="cell", block=1, row=1, column=1)
    made = rig(rewrite={"rewrites": [said("€365 million", sentence=2), said("x", sentence=7)]})
    faults = ((first, "unsupported"), (second, "the quotes lack the figure"))
    drafts = await made.engine.write(replace(SECTION, faults=faults))
    assert drafts == [first, replace(second, text="€365 million")]
    assert "the quotes lack the figure" in made.model.asked[0].text


async def test_claims_get_their_verdicts_in_order(rig):
    made = rig()
    claims = [Claim(HIGH.text, (HIGH,)), Claim("It is red.", ()), Claim(HIGH.text, (LOW, OPENED))]
    checked = await made.engine.check(claims)
    assert [c.verdict for c in checked] == ["supported", "unsupported", "contradicted"]
    assert (checked[0].supporting, checked[2].contradicting) == (("high",), ("low",))
    assert len(made.server.requests) == 1


async def test_a_claim_is_not_supported_by_the_quotes_of_another(rig):
    checks = [{"claim": n, "verdict": "supported", "supporting": [1]} for n in (1, 2)]
    made = rig(check={"checks": checks})
    checked = await made.engine.check([Claim(HIGH.text, (HIGH,)), Claim(HIGH.text, (OPENED,))])
    assert checked[0].verdict == "supported"
    assert checked[1].verdict != "supported"
    assert made.warnings


async def test_many_claims_are_checked_in_batches(rig):
    made = rig()
    statements = [statement(f"s{n}", f"Pier {n} cost €{n} million.") for n in range(1, 31)]
    checked = await made.engine.check([Claim(s.text, (s,)) for s in statements])
    assert [c.supporting for c in checked] == [(s.id,) for s in statements]
    assert [len(asked.numbered(r"Claim (\d+) (.*)")) for asked in made.model.asked] == [15, 15]


async def test_a_rewrite_may_turn_an_inference_into_a_finding_but_not_the_reverse(rig):
    drafts = [
        DraftSentence(text="x", statements=("high",), kind=k) for k in ("inference", "finding")
    ]
    rewrites = [said("It cost", sentence=1), said("It cost", sentence=2, inference=True)]
    faults = tuple((draft, "unsupported") for draft in drafts)
    again = await rig(rewrite={"rewrites": rewrites}).engine.write(replace(SECTION, faults=faults))
    assert [draft.kind for draft in again] == ["finding", "finding"]


async def test_a_quote_inside_another_is_shown_once(rig):
    def quoting(id, text, start):
        one = statement(id, text)
        return replace(one, quotes=(replace(one.quotes[0], start=start, end=start + len(text)),))

    part, whole = quoting("part", "It cost €4.", 12), quoting("whole", "It is 2020. It cost €4.", 0)
    made = rig()
    await made.engine.write(replace(SECTION, statements=(part, whole, quoting("more", "Red.", 30))))
    assert list(made.model.asked[0].quotes().values()) == [whole.text, "Red."]


async def test_a_writer_sees_no_figure_of_a_side_that_it_cannot_cite(rig):
    sides = (DraftSide("€412 million", ("high",)), DraftSide("€365 million", ("low",)))
    dispute = DraftConflict(point="The cost", query="q1", kind="fact", sides=sides)
    made = rig()
    await made.engine.write(replace(SECTION, statements=(HIGH,), conflicts=(dispute,)))
    assert "The cost (fact): [1] against other sources" in made.model.asked[0].text
    assert "365" not in made.model.asked[0].text


async def test_a_section_knows_what_the_opening_tells_but_cannot_cite_it(rig):
    made = rig()
    await made.engine.write(replace(SECTION, statements=(OPENED,), answer=(HIGH, ECHO)))
    (asked,) = made.model.asked
    assert asked.text.count("€412 million") == 1
    assert list(asked.quotes().values()) == [OPENED.text]


@pytest.mark.parametrize(
    ("proposal", "chosen", "answer"),
    [("open", 2, ("low", "high")), ("prefer", 2, ("low",)), ("open", 3, ("opened",))],
)
async def test_an_answer_gives_every_side_of_an_open_contradiction(rig, proposal, chosen, answer):
    sides = (DraftSide("€412 million", ("high", "echo")), DraftSide("€365 million", ("low",)))
    dispute = DraftConflict(
        point="The cost", query="q1", kind="fact", sides=sides, proposal=proposal
    )
    made = rig(outline={"answer": [chosen]})
    assert (await made.engine.outline(replace(STORY, conflicts=(dispute,)))).answer == answer
