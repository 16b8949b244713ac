"""A timeline as a section of the report. Code writes it, so a ruling changes it at once."""

from dataclasses import replace
from pathlib import Path

from ...ontology.records import Account, TimelineEvent, UserRequest
from ...store import GraphManager, Line
from ...store.phrases import Phrasebook
from ...store.views.timelines import EventView, TimelineView
from ..text.agreement import same_time

_CITED = 3  # The accounts that an event cites.


def timeline_section(graph: GraphManager, view: TimelineView) -> tuple[str, list[Line]]:
    """Return the title and the lines: a table of the dated events, then a list of the others."""
    language = graph.require(view.timeline.request, UserRequest).language
    say = Phrasebook(Path(__file__).with_name("phrases.toml"), language)
    dated = [event for event in view.events if event.date]
    rows = [[Line(say(name), kind="process") for name in ("date", "event", "dated_by")]]
    rows += [
        [
            Line(str(one.date), kind="process"),
            _event_line(one),
            Line(_basis(one, say), kind="process"),
        ]
        for one in dated
    ]
    lines = [
        replace(line, style="cell", row=row, column=column)
        for row, cells in enumerate(rows if dated else ())
        for column, line in enumerate(cells)
    ]
    if undated := [_event_line(event) for event in view.events if not event.date]:
        lines.append(Line(say("undated"), kind="process", style="heading", block=1))
        lines += [replace(line, style="item", block=2) for line in undated]
    return say("title"), lines or [Line(say("none"), kind="process")]


def record_events(graph: GraphManager, view: TimelineView) -> None:
    """Repeat on each event what it says now, for SPARQL."""
    from_view = {event.id: event for event in view.events}
    for stored in graph.linking(TimelineEvent, "timeline", view.timeline.id):
        event = from_view.get(stored.id)
        text, time = (event.text, event.date) if event else (None, None)
        if (stored.text, stored.time) != (text, time):
            graph.update_node(stored.id, text=text, time=time)


def _event_line(event: EventView) -> Line:
    """Cite the leading account, the one that dates the event, and others as room allows."""
    ids = [one.statement.id for one in event.accounts]
    cited = tuple(dict.fromkeys([ids[0], event.dating.statement, *ids]))[:_CITED]
    is_quote = event.text in event.accounts[0].statement.quoted
    when = event.dating.date_text
    return Line(
        event.text,
        cited,
        checked_by="verbatim" if is_quote else "exact",
        highlight=when if when and when in event.text else None,
    )


def _basis(event: EventView, say: Phrasebook) -> str:
    def words(account: Account) -> str:
        name = "relative" if account.relative_to else "stated"
        return say(name, words=account.date_text, date=account.relative_to)

    accounts = (one.account for one in event.accounts if event.conflict and one.account.time)
    others = sorted({str(one.time) for one in accounts if not same_time(one.time, event.date)})
    disputed = [say("disputed", dates=", ".join(others))] if others else []
    return "; ".join([words(event.dating), *disputed])
