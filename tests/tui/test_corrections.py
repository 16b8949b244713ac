"""Distrusting a source, rejecting a statement, and pinning a passage."""

import pytest

from graphresearcher.ontology.records import Conflict
from tests.support.pilot import using
from tests.support.staged import HIGH, LOW, MISSED, bridge, staged


@pytest.fixture
async def user():
    async with using(staged()) as user:
        yield user


async def test_impact_tells_sole_support_from_shared(user):
    await user.press("5", "i")
    assert "Another source says the same" in user.screen and "Would lose" not in user.screen
    await user.press("j")
    assert "Would lose their support (3)" in user.screen and LOW in user.screen
    await user.press("i", "/")
    await user.answer("evening")
    assert "Copy of Fjord Wire" in user.pane("Card")


async def test_a_source_is_distrusted_and_trusted_again(user):
    before = user.wording()
    await user.press("5", "j", "D")
    await user.answer("Paid by the builder")
    await user.rests()
    assert "distrusted · Paid by the builder" in user.pane("Card")
    assert LOW not in user.wording()["Answer"] and "Ilse" not in str(user.wording())
    await user.press("1", "l", "j", "x")
    assert "Your ruling on its source" in user.status
    await user.press("5", "d")
    await user.rests()
    assert all(user.wording()[title] == words for title, words in before.items())
    await user.press("d")
    assert "Distrusted: 2 statements set aside" in user.status


async def test_a_statement_is_rejected_with_its_twins_and_restored(user):
    await user.press("1", "l")
    assert "2 independent sources, 1 copy" in user.pane("#evidence")
    await user.press("x")
    await user.rests()
    assert "set aside by you" in user.pane("#evidence") and len(user.graph.rejected()) == 3
    assert HIGH not in user.wording()["Answer"]
    await user.press("x")
    await user.rests()
    assert not user.graph.rejected() and HIGH in user.wording()["Answer"]


async def test_each_statement_opens_at_its_own_quote_whatever_agrees_with_it():
    def joined(stage):
        bridge(stage)
        graph = stage.graph
        (price,) = graph.search_nodes(Conflict, kind="scope")
        own = stage.statement("audit", MISSED, price.query, 0.9)
        graph.extend_conflict(price.id, [("", [own, *graph.sides(price.id)[0].members])])

    async with using(staged(joined)) as user:
        await user.press("1", "l", "j")
        assert "quote 1/4" in user.screen
        assert user.research.tabs["Research"].passage.quote.text == MISSED, user.screen


async def test_a_statement_leads_to_its_other_quotes_and_its_conflict(user):
    await user.press("1", "l")
    assert "quote 1/3" in user.screen
    await user.press("n", "n")
    assert "a copy · quote 3/3" in user.screen and "Evening Post" in user.screen
    await user.press("h", "j", "j", "l", "v")
    assert "The opening day" in user.pane("#point")


async def test_a_missed_passage_is_found_pinned_and_reported(user):
    await user.press("1", "F")
    await user.answer("zeppelin")
    assert "No stored document contains those words" in user.screen
    await user.press("ctrl+u")
    await user.answer("storm")
    assert f"┃{MISSED}" in user.screen
    await user.press("enter")
    await user.rests()
    assert f"{MISSED} pinned by you" in user.pane("#evidence")
    assert MISSED in " ".join(user.wording().values())
