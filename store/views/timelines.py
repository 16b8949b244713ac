"""Timelines as they read now. A ruling takes effect here at once."""

from dataclasses import dataclass

from ...ontology.records import Account, Timeline, TimelineEvent
from ...ontology.values import PartialDate
from ..graph import Graph
from .conflicts import conflict_view
from .records import Quote, StatementView
from .statements import statement_view


@dataclass(frozen=True)
class AccountView:
    """An account of an event, with its statement."""

    account: Account
    statement: StatementView


@dataclass(frozen=True)
class EventView:
    """An event with its usable accounts, the leading one first.

    Attributes:
        conflict: The conflict on its date, while that is open.
    """

    id: str
    accounts: tuple[AccountView, ...]
    conflict: str | None = None

    @property
    def text(self) -> str:
        """What happened."""
        return self.accounts[0].statement.text

    @property
    def dating(self) -> Account:
        """The account that dates it: the most exact of those that agree with the first dated."""
        dated = [one.account for one in self.accounts if one.account.time]
        agreeing = (one for one in dated if str(one.time).startswith(str(dated[0].time)))
        return max(agreeing, key=lambda one: len(one.time or ""), default=self.accounts[0].account)

    @property
    def date(self) -> PartialDate | None:
        """When it happened, as exactly as its sources tell."""
        return self.dating.time

    @property
    def quotes(self) -> tuple[Quote, ...]:
        """The quotes of all its accounts."""
        return tuple(quote for one in self.accounts for quote in one.statement.quotes)


@dataclass(frozen=True)
class TimelineView:
    """A timeline with its events in order, the undated last."""

    timeline: Timeline
    events: tuple[EventView, ...]


def event_view(graph: Graph, event: str) -> EventView:
    """Read an event. It has no accounts if all have been set aside."""
    accounts = sorted(graph.linking(Account, "event", event), key=lambda one: one.position)
    views = (AccountView(one, statement_view(graph, one.statement)) for one in accounts)
    usable = tuple(one for one in views if one.statement.usable)
    conflicts = sorted({conflict for one in usable for conflict in one.statement.conflicts})
    return EventView(
        event, usable, next((c for c in conflicts if conflict_view(graph, c).open), None)
    )


def timeline_view(graph: Graph, timeline: Timeline) -> TimelineView:
    """Read one timeline. Events of one day keep the order in which they were first reported."""

    def order(event: EventView) -> tuple[object, ...]:
        first = min((q.published or "9999", q.url, q.start) for q in event.quotes)
        return event.date is None, event.date or "", first

    stored = graph.linking(TimelineEvent, "timeline", timeline.id)
    events = (event_view(graph, one.id) for one in stored)
    return TimelineView(timeline, tuple(sorted((one for one in events if one.accounts), key=order)))


def timeline_views(graph: Graph) -> list[TimelineView]:
    """Read all timelines."""
    return [timeline_view(graph, one) for one in graph.timelines()]
