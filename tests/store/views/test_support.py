from graphresearcher.store import Line, Workspace
from graphresearcher.store.views.sources import source_views
from graphresearcher.store.views.statements import statement_view, statement_views, support
from tests.support.reports import COST, state


def test_a_story_that_relays_a_report_counts_as_that_report():
    with Workspace().create() as graph:
        query = graph.create_query(graph.create_user_request("Cost?"), "Cost?")
        [report] = state(graph, "https://audit.example/", COST)
        [story] = state(graph, "https://wire.example/", COST, speaker="Ada Brandt")
        graph.update_node(story, duplicate_of=report)
        for one in (report, story):
            graph.match_statement(one, query, 1)

        def counts():
            [row] = graph.select("query-support", query=[query])
            counted = support(statement_views(graph, [report, story]))
            return str(counted), int(row["stories"]), len(graph.select("single-source-statements"))

        graph.create_report_section("Answer", 0, [Line("It was dear.", (report,))])
        assert counts() == ("2 independent sources", 2, 0)
        assert not source_views(graph)[0].dependents[0].alone
        graph.update_node(story, relays=statement_view(graph, report).story)
        assert counts() == ("1 source", 1, 1)
        assert source_views(graph)[0].dependents[0].alone
