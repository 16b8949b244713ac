"""What holds on every screen."""

import re
from pathlib import Path

import pytest

from graphresearcher.store import Line
from graphresearcher.tui.widgets.pane import Pane
from tests.support.pilot import NARROW, WIDE, using
from tests.support.staged import HIGH, LOW, bridge, staged

ODD = "[sic] [/x] [@click=app.quit]$x 大桥 🌉"
RAW = f"{ODD}\x1b[31m\x1b]0;title\x07"


def odd(stage):
    graph, long = stage.graph, f"{ODD} " + "x" * 5000
    query, sides = stage.query(RAW, reason=RAW), []
    for name in "ab":
        stage.source(name, RAW, RAW, None, 0.5, f"{RAW}\n\n{long}")
        sides.append((RAW + name, [stage.statement(name, long, query, value=ODD, speaker=RAW)]))
    graph.create_analysis(RAW, graph.create_conflict(RAW, "fact", sides, query=query))
    stage.section(RAW, 0, [Line(ODD, tuple(sides[0][1]))], "answer")


@pytest.mark.parametrize("size", [NARROW, WIDE], ids=["narrow", "wide"])
async def test_odd_text_stays_text(size):
    async with using(staged(odd, question=RAW), size) as user:
        tour = "h|l enter|1|e|escape i|escape l|l|2|n|escape enter|escape space|5|i|H|d"
        for keys in tour.split("|"):
            await user.press(*keys.split())
            below_headline = user.screen.partition("\n")[2]
            assert "[sic] [/x]" in below_headline and "大桥 🌉" in below_headline, keys
            assert not re.search("[\x00-\x09\x0b-\x1f]", user.screen), keys
            assert {strip.cell_length for strip in user.strips} == {size[0]}, keys


async def test_odd_text_stays_text_in_results_and_filters():
    async with using(staged(odd)) as user:
        await user.press("1", "/")
        await user.answer("[/x]")
        assert "/[/x]" in user.screen and "[sic]" in user.pane("#queries")
        await user.press("4")
        await user.run_query(r'SELECT ?t ?raw { ?s gr:title ?t BIND("[/x]\u001b[2J" AS ?raw) }')
        assert ODD in user.pane("Results") and "\x1b" not in user.screen


async def test_every_empty_pane_says_what_will_appear_and_takes_every_key():
    def nothing(stage):
        stage.graph.update_node(stage.run, status="interrupted")

    async with using(staged(nothing)) as user:
        assert "interrupted. c resumes it" in user.status
        for tab in "1235":
            await user.press(tab, *"jkGgxbdsvniyo", "space", "enter", "escape")
            panes = [one for one in user.research.query(Pane) if one.region]
            assert panes and all(" will " in user.pane(one) for one in panes), user.screen


async def test_only_a_page_of_statements_is_read_and_the_filter_reaches_all():
    def many(stage):
        lines = [f"Pylon {number} stands." for number in range(100, 180)]
        stage.source("survey", "Survey", "Survey Office", "2024", 0.5, "\n".join(lines))
        query = stage.query("Which pylons stand?")
        for rank, line in enumerate(lines):
            stage.statement("survey", line, query, 1 - rank / 100)

    async with using(staged(many)) as user:
        await user.press("l")
        assert "1/30+" in user.screen
        await user.press("/")
        await user.answer("179")
        assert "┃Pylon 179 stands." in user.screen
        await user.press("escape", "g", "G", "G", "G")
        assert "80/80" in user.screen, user.screen


async def test_a_tiny_terminal_breaks_nothing():
    async with using(staged(), (12, 5)) as user:
        await user.press(*"n1l2j5i4?", "escape", "3")
        await user.pilot.resize_terminal(*NARROW)
        await user.sees(LOW)


async def test_zoom_and_a_narrow_terminal_show_one_pane():
    async with using(staged()) as user:
        await user.press("1", "l")
        assert "Queries" in user.screen
        await user.press("+")
        assert "Queries" not in user.screen and HIGH in user.screen
        await user.press("escape")
        assert "Queries" in user.screen
        await user.pilot.resize_terminal(99, 30)
        await user.until(lambda: "Queries" not in user.screen and HIGH in user.screen)


async def test_the_mouse_selects_tabs_rows_sides_and_keys():
    async with using(staged()) as user:
        await user.click("[2a]")
        assert LOW in user.pane("#cited")
        await user.click("Sources")
        await user.click("My bridge diary")
        assert "anonymous" in user.pane("SourcesTab Card")
        await user.click("Conflicts")
        await user.click("The opening day")
        await user.click("Side 2 of 2")
        await user.click("prefer  b both")
        assert "prefer side 2, 2 October" in user.status


async def test_the_palette_runs_a_key_by_its_name():
    async with using(staged()) as user:
        await user.press("2", ":")
        await user.type("neither side")
        await user.sees("Neither side holds")
        await user.press("enter")
        await user.sees("Ruled: neither holds")


async def test_a_chosen_theme_is_painted_and_kept():
    def paper(user):
        return user.style_at("Audit of the").bgcolor.triplet.red > 200

    async with using(staged()) as user:
        await user.press("5", "j")
        assert not paper(user)
        await user.press("T")
        await user.type("paper")
        await user.until(lambda: "gruvbox" not in user.screen and user.screen.count("paper") == 2)
        await user.press("enter")
        await user.until(lambda: user.app.screen is user.research and paper(user))
    async with using() as user:
        assert user.app.theme == "paper"


async def test_no_color_sends_no_colour_and_still_shows_the_tab(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with using(staged(bridge)) as user:
        for tab in ("1 Research", "2 Conflicts", "3 Report", "5 Sources", "4 SPARQL"):
            await user.press(tab[0])
            styles = [part.style for strip in user.strips for part in strip if part.style]
            colours = [colour for one in styles for colour in (one.color, one.bgcolor) if colour]
            assert all(colour.is_default for colour in colours) and user.style_at(tab).reverse


async def test_the_manual_names_every_key_of_the_help():
    manual = (Path(__file__).parents[2] / "docs/app.md").read_text(encoding="utf-8")
    async with using(staged()) as user:
        for tab in "12354":
            await user.press(tab)
            nodes = [user.app, *user.research.walk_children(with_self=True)]
            kinds = {kind for node in nodes for kind in type(node).__mro__}
            for kind in (one for one in kinds if "KEYS_TITLE" in vars(one)):
                for binding in (one for one in kind.BINDINGS if one.description):
                    key = binding.key.split(",")[0]
                    key = {"question_mark": "?", "slash": "/", "plus": "+", "escape": "esc"}.get(
                        key, key
                    )
                    assert f"`{key}`" in manual, binding
