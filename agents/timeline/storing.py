"""Writes accounts to the graph as events, and the conflicts between their dates."""

from collections.abc import Iterator, Sequence

from ...ontology.records import Account, Timeline, TimelineEvent
from ...ontology.text import shortened
from ...store.views.timelines import AccountView, EventView, timeline_views
from ..context import Context
from ..engines.records import DraftConflict, DraftSide
from ..searcher.storing import store_page
from ..text.agreement import same_time
from .accounts import DraftAccount

_POINT = 100  # Characters of an event that name the conflict on its date.


def store_event(
    context: Context, timeline: Timeline, event: str | None, drafts: Sequence[DraftAccount]
) -> None:
    """Add accounts to an event, or make a new event of them."""
    graph = context.graph
    with graph.transaction():
        earlier = len(graph.linking(Account, "event", event)) if event else 0
        for position, draft in enumerate(drafts, earlier):
            extract, dating = draft.extract, draft.dating
            document = store_page(graph, extract.page, context.run_id)
            statement = graph.create_statement(
                extract.text,
                [graph.create_evidence(document, *span) for span in extract.spans],
                structure=extract.structure,
                speaker=extract.speaker,
                entities=extract.entities,
            )
            event = event or graph.mint("event", timeline.id, statement)
            account = Account(
                id=graph.mint("account", timeline.id, statement),
                event=graph.ensure_node(TimelineEvent(id=event, timeline=timeline.id)),
                statement=statement,
                position=position,
                time=dating and dating.time,
                date_text=dating and dating.words,
                relative_to=dating and dating.relative_to,
            )
            graph.ensure_node(account)


def date_conflicts(context: Context) -> Iterator[DraftConflict]:
    """Yield a conflict of each event's different dates."""
    for event in (one for view in timeline_views(context.graph) for one in view.events):
        if len(sides := _dates(event)) > 1:
            point = shortened(event.text, _POINT)
            drafts = (
                DraftSide(str(side[0].account.time), tuple(one.statement.id for one in side))
                for side in sides
            )
            yield DraftConflict(point=point, query="", kind="fact", sides=tuple(drafts))


def _dates(event: EventView) -> list[list[AccountView]]:
    """Group the dated accounts by their date. A vague one joins the first that it fits."""
    sides: list[list[AccountView]] = []
    dated = (one for one in event.accounts if one.account.time)
    for one in sorted(dated, key=lambda one: -len(one.account.time or "")):
        same = (side for side in sides if same_time(side[0].account.time, one.account.time))
        if side := next(same, None):
            side.append(one)
        else:
            sides.append([one])
    return sides
