from graphresearcher.store.views.sources import source_views
from tests.support.pilot import using
from tests.support.staged import staged


async def test_a_retracted_paper_is_flagged_in_the_report_and_proposed_for_distrust():
    session = staged()
    paper = source_views(session.graph)[0].source.id
    session.graph.update_node(paper, retracted=True, venue="Journal of Spans", preprint=True)
    session.graph.create_ruling(paper, "reject", note="It has been retracted.", author="agent")
    async with using(session) as user:
        await user.press("3")
        assert "[RETRACTED]" in user.screen
        await user.press("5")
        card = " ".join(user.pane("Card").split())
        assert "RETRACTED, Journal of Spans, a preprint" in card
        assert "Distrust it with d" in card
