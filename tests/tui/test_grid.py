"""The Grid tab, driven by keys."""

from pathlib import Path

import pytest

from graphresearcher.agents.config import load_settings
from graphresearcher.agents.session.places import Places
from graphresearcher.agents.session.session import Session
from graphresearcher.ontology.records import SearchRun
from tests.support.grids import COST, OPENING, RIVAL, ROWS, GridModel, write_bridges
from tests.support.pilot import NARROW, using
from tests.support.research import write_document


def comparison(tmp_path, rows=ROWS, columns=(COST,)):
    places = Places.of([write_bridges(tmp_path / "docs")])
    return Session.compare(load_settings(), "Bridges", rows, columns, places)


def order(user):
    table = user.pane("GridTable")
    return sorted((row.split()[0] for row in ROWS if row in table), key=table.index)


@pytest.fixture
async def user(tmp_path):
    async with using(comparison(tmp_path), resume=True) as user:
        await user.sees("not found", "GridTable")
        await user.rests()
        yield user


async def test_it_fills_live_with_the_quote_in_view(tmp_path, serve_model, gate, monkeypatch):
    monkeypatch.setattr("tests.support.commands.Scripted", GridModel)
    serve_model(cells=lambda asked, own: gate(asked, own) if "Osk" in asked.line("Row") else own)
    async with using(comparison(tmp_path), NARROW, resume=True) as user:
        await user.sees("2/3 cells")
        assert "waiting" in user.pane("GridTable")
        assert "The bridge cost €412 million." in user.pane("Passage")
        gate.open()
        await user.sees("€95 million", "GridTable")
        await user.press("down")
        assert "The Osk bridge cost" in user.pane("Passage") and "━" in user.pane("GridTable")


async def test_sorting_filtering_and_export(user):
    await user.press("s")
    assert order(user) == ["Osk", "Varn", "Lund"]
    assert "€412 million" in user.pane("#cell")
    await user.press("s")
    assert order(user) == ["Varn", "Osk", "Lund"]
    await user.press("/")
    await user.answer("not found")
    assert order(user) == ["Lund"]
    await user.press("escape", "e", "enter", "enter")
    await user.sees("Saved")
    assert "€95 million" in next(Path().glob("table-*.csv")).read_text(encoding="utf-8")


async def test_only_new_cells_are_researched(tmp_path):
    async with using(comparison(tmp_path, ROWS[:1]), resume=True) as user:
        await user.sees("€412 million", "GridTable")
        await user.press("A")
        await user.answer(OPENING)
        await user.sees("17 September 2023", "GridTable")
        await user.press("a")
        await user.answer("varn BRIDGE")
        assert "has that row already" in user.screen
        await user.press("escape", "a")
        await user.answer("Osk bridge")
        await user.sees("3 May 1998", "GridTable")
        await user.rests()
        assert len(user.graph.ids(SearchRun)) == 4
        assert "Osk bridge €95 million 3 May 1998" in user.wording()["Comparison"]


async def test_a_cell_is_rejected_searched_further_and_pinned(user):
    await user.press("x")
    await user.sees("set aside by you · €412 million", "#cell")
    assert "€412" not in user.pane("GridTable") + user.wording()["Comparison"]
    await user.press("z")
    await user.sees("€412 million", "GridTable")
    await user.press("down", "down", "F")
    await user.answer("bill")
    await user.press("enter")
    await user.answer("€8 million")
    assert "must be words of the passage" in user.screen
    await user.press("ctrl+u")
    await user.answer("€7 million")
    await user.sees("★ €7 million", "GridTable")
    await user.press("x", "up", "x", "m")
    await user.answer("When did it open?")
    await user.sees("3 May 1998", "GridTable")


async def test_a_refresh_marks_its_cells_and_a_conflict_is_a_key_away(user, tmp_path):
    write_document(tmp_path / "docs", *RIVAL)
    await user.press("R")
    await user.sees("What the last refresh found")
    await user.press("enter")
    await user.sees("was: €412 million", "#cell")
    assert "≠ ~" in user.pane("GridTable")
    await user.press("v")
    await user.sees("€365 million", "#sides")
