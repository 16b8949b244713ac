import psutil
import pytest

from tests.support.pilot import using
from tests.support.staged import LOW, staged

TITLES = "SELECT ?title { ?source a gr:Source; gr:title ?title } ORDER BY ?title"
ENDLESS = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"


@pytest.fixture
async def user():
    async with using(staged()) as user:
        await user.press("4")
        yield user


async def test_terms_and_variables_are_completed(user):
    await user.press("e", "f7")
    await user.type("SEL")
    await user.press("tab")
    await user.type(" ?dispute { ?d")
    await user.press("tab")
    await user.type(" a gr:Confl")
    await user.press("tab", "}", "ctrl+r")
    assert user.editor.text == "SELECT ?dispute { ?dispute a gr:Conflict}"
    assert "2 rows" in user.screen


async def test_an_error_puts_the_cursor_at_its_place(user):
    await user.run_query("SELECT ?s {\n  ?s a gr:Source .\n  ?s ?p }")
    assert "line 3" in user.pane("#outcome")
    assert user.editor.has_focus and user.editor.cursor_location[0] == 2
    await user.run_query("DELETE WHERE { ?s ?p ?o }")
    assert user.pane("#outcome").startswith("✗") and len(user.graph.queries()) == 4


async def test_enter_jumps_to_the_node_of_a_row(user):
    for pattern, place, words in [
        ('a gr:Conflict; gr:text "The opening day"', "#point", "The opening day"),
        ('a gr:Query; gr:text "Who paid for it?"', "#about", "nothing reliable found"),
        (f'a gr:Statement; gr:text "{LOW}"', "ResearchTab Passage", "The toll will stay"),
        ('a gr:Source; gr:title "My bridge diary"', "SourcesTab Card", "anonymous"),
    ]:
        await user.press("4")
        await user.run_query(f"SELECT ?node {{ ?node {pattern} }}")
        await user.press("enter")
        assert words in user.pane(place)


async def test_a_saved_query_runs_and_history_outlives_the_app():
    async with using(staged()) as user:
        await user.press("4")
        await user.run_query(TITLES)
        await user.press("escape", "escape", "/")
        await user.answer("conflict-sides")
        await user.press("enter")
        assert "€365 million" in user.pane("Results")
    async with using() as user:
        await user.press("enter")
        await user.sees("Outline")
        await user.press("4", "ctrl+o", "j", "enter")
        assert user.editor.text == TITLES and "6 rows" in user.screen


async def test_an_agents_queries_are_listed_under_its_name(user):
    assert "For analysts" in user.pane("#library")
    await user.press("/")
    await user.answer("asked reporter")
    listed = user.pane("#library")
    assert "Asked by the Reporter" in listed and "current-sections" in listed
    assert "pending-queries" not in listed


async def test_results_are_filtered_copied_and_saved(user, tmp_path):
    await user.run_query(TITLES)
    await user.press("/")
    await user.answer("bill")
    await user.press("j", "y")
    assert "2 rows" in user.screen and user.app.clipboard == "The bill is in"
    await user.press("s", "enter", "enter")
    lines = (tmp_path / "results.csv").read_text(encoding="utf-8").splitlines()
    assert lines[:2] == ["title", "Audit of the Varn bridge"] and len(lines) == 7


async def test_the_end_of_a_long_result_is_one_key_away(user):
    numbers = " ".join(map(str, range(1000, 1700)))
    await user.run_query(f"SELECT ?n {{ VALUES ?n {{ {numbers} }} }} ORDER BY ?n")
    await user.press("G", "y")
    assert user.app.clipboard == "1699"
    await user.until(lambda: "1699" in user.pane("Results"))
    await user.run_query(TITLES)
    assert "Audit of the Varn bridge" in user.pane("Results")


async def test_escape_ends_a_runaway_query(user):
    others = set(psutil.Process().children())
    await user.paste_query(ENDLESS)
    user.send("ctrl+r")
    await user.until(lambda: set(psutil.Process().children()) - others, settle=False)
    await user.press("escape")
    assert "cancelled" in user.pane("#outcome")
    assert not set(psutil.Process().children()) - others
