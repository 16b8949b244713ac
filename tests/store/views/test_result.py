from graphresearcher.ontology.records import Account, TimelineEvent
from graphresearcher.store import Workspace
from graphresearcher.store.views.result import read_result
from tests.support.reports import LATE, state


def test_a_timeline_without_events_is_not_answered_by_those_of_another():
    with Workspace().create() as graph:
        bridge, _ = (
            graph.create_timeline(graph.create_user_request(subject), subject)
            for subject in ("The bridge", "The ferry")
        )
        [late] = state(graph, "https://a.example/", LATE)
        event = graph.add_node(TimelineEvent(id=graph.mint("event"), timeline=bridge))
        graph.add_node(Account(id=graph.mint("account"), event=event, statement=late, position=0))
        result = read_result(graph)
    assert (result.answered, result.follow_ups[0].answered) == (True, False)
