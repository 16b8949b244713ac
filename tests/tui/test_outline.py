"""A long report's outline in the app."""

import pytest

from graphresearcher.agents.config import load_settings
from graphresearcher.agents.session.plans import expected_use
from graphresearcher.agents.session.session import Session
from tests.support.model import report_plan
from tests.support.pilot import using
from tests.support.research import QUESTION
from tests.tui.test_steering import start

MINE = "# Money (250 words)\n- How much did the Varn bridge cost?\n# Verdict (analysis, 100 words)"


async def test_the_outline_is_reviewed_changed_and_filled(docs, serve_model):
    server = serve_model(plan=report_plan)
    async with using(start(docs, review_plan=True), size=(80, 24)) as user:
        await user.sees("1,200 words, about")
        await user.sees("§ Assessment", "#queries")
        await user.press("o")
        area = user.app.screen.query_one("TextArea")
        assert "# Timeline (timeline, 200 words)" in area.text
        assert area.size.height > 12, "It fills the screen, unlike a sentence's dialog."
        area.text = "no heading"
        await user.press("ctrl+s")
        await user.sees("Begin the outline with a heading")
        area.text = MINE
        await user.press("ctrl+s")
        await user.sees("350 words, about")
        await user.press("c")
        await user.rests()
        await user.press("1")
        await user.sees(" found", "#queries")
        assert [one.title for one in user.graph.sections()][:3] == ["Summary", "Money", "Verdict"]
        assert "when did it open?" not in server.model.of("extract")[0].queries().values()


@pytest.mark.parametrize("budget", [{"max_cost": 0.02}, {"max_tokens": 2000}])
def test_the_expected_cost_is_within_the_budget(docs, serve_model, budget):
    serve_model()
    settings = load_settings(input_price=10, output_price=10, words=900, **budget)
    with Session.start(settings, QUESTION, docs=[docs]) as session:
        session.graph.update_node(session.graph.requests()[0].id, form="report", length=900)
        assert expected_use(session.graph, settings).endswith("$0.02")
