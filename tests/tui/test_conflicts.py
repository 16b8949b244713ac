import pytest

from graphresearcher.store.views.conflicts import conflict_views
from tests.support.pilot import NARROW, using
from tests.support.staged import HIGH, LOW, bridge, staged


def verdicts(user):
    """The person's verdict on each conflict, the worst first, with the side that it prefers."""
    return [
        (one.ruling.verdict, (side := one.preferred(one.ruling)) and side.label)
        if one.ruling
        else None
        for one in conflict_views(user.graph)
    ]


@pytest.fixture
async def user():
    async with using(staged()) as user:
        await user.press("2")
        yield user


async def test_each_key_rules_at_once_and_moves_on(user):
    await user.press("j", "space")
    assert verdicts(user) == [("prefer", "€365 million"), None]
    assert "The opening day" in user.pane("#point") and "1 left" in user.pane("#point")
    await user.press("a")
    assert verdicts(user)[1] == ("prefer", "17 September")
    assert "None is left open" in user.status
    await user.press("x", "h", "b")
    assert verdicts(user) == [("both", None), ("neither", None)]


async def test_moving_and_skipping_rule_nothing(user):
    for key, point in zip("lhsGg", ["day", "cost", "day", "day", "cost"], strict=True):
        await user.press(key)
        assert point in user.pane("#point")
    await user.press("j", "k", "k", "enter")
    assert LOW in user.pane("Passage")
    await user.press("escape", "i")
    assert HIGH in user.screen and "One figure counts the ramps." in user.screen
    await user.press("escape", "y")
    assert LOW in user.app.clipboard and "https://gazette.example/story" in user.app.clipboard
    assert verdicts(user) == [None, None]


async def test_a_note_stays_with_the_ruling(user):
    await user.press("n")
    await user.answer("Asked the [b]auditor")
    assert "2 left" in user.pane("#point")
    await user.press("space", "h")
    assert "Your note Asked the [b]auditor" in user.pane("#verdict")
    assert "prefer side 1" in user.pane("#verdict") and "set aside" in user.pane("#sides")


async def test_the_report_follows_a_ruling_its_undo_and_its_redo(user):
    before = user.wording()
    await user.press("z")
    assert "no ruling or edit to undo" in user.status
    await user.press("space")
    await user.rests()
    ruled = user.wording()
    assert LOW not in ruled["Answer"] and HIGH in ruled["Answer"]
    assert ruled["Tolls"] == before["Tolls"]
    await user.press("z")
    await user.rests()
    assert "The final cost" in user.pane("#point") and verdicts(user) == [None, None]
    assert user.wording()["Answer"] == before["Answer"]
    await user.press("Z", "3")
    await user.rests()
    assert user.wording()["Answer"] == ruled["Answer"]
    assert "The gap is the ramps" not in user.pane("#report")


async def test_a_side_that_has_no_room_is_reached():
    def three_sides(stage):
        bridge(stage)
        query = stage.query("How long is it?")
        sides = []
        for length in ("700 m", "800 m", "900 m"):
            stage.source(length[:3], "Length", "Survey", "2024", 0.5, f"It is {length} long.")
            sides.append((length, [stage.statement(length[:3], f"It is {length} long.", query)]))
        stage.graph.create_conflict("The length", "fact", sides, severity=1, query=query)

    async with using(staged(three_sides), NARROW) as user:
        await user.press("2")
        assert "900 m" not in user.screen and "1 more" in user.screen
        await user.press("j", "j")
        assert "It is 900 m long." in user.screen
        await user.press("space")
        assert verdicts(user)[0] == ("prefer", "900 m")


async def test_a_side_is_read_in_the_order_in_which_it_is_shown():
    def with_a_better_wire(stage):
        bridge(stage)
        rating = stage.graph.mint("assessment", stage.documents["wire"])
        stage.graph.update_node(rating, quality=1.0)

    async with using(staged(with_a_better_wire)) as user:
        await user.press("2", "y")
        assert user.screen.index("Fjord Wire") < user.screen.index("State Audit Office")
        assert "Fjord Wire" in user.app.clipboard.splitlines()[0]
