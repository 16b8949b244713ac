"""What the agents are doing."""

from collections.abc import Iterable
from typing import get_args

from textual.content import Content

from ...agents.events import Agent, Event
from .label import CachedLabel
from .text import MUTED, PRIMARY, WARN, clip, text

_WAITING: dict[Agent, str] = {
    "Orchestrator": "will plan the queries and score them",
    "Searcher": "will search, and cut quotes from what it finds",
    "Verifier": "will merge copies, find conflicts and check sentences",
    "Reporter": "will write the report from the graph",
}


def event_line(event: Event, *, latest: bool = True) -> Content:
    """Format an agent's event as one line."""
    name = text(event.agent.ljust(14), f"bold {PRIMARY}" if latest else MUTED)
    if event.warning:
        return name + text(f"! {event.message}", WARN)
    return name + text(event.message, "" if latest else MUTED)


class Activity(CachedLabel):
    """Shows each agent's latest event."""

    BORDER_TITLE = "Agents"

    def __init__(self) -> None:
        super().__init__()
        self._last = {agent: Event(agent, words) for agent, words in _WAITING.items()}
        self._active: Agent | None = None

    def add_events(self, events: Iterable[Event], *, working: bool) -> None:
        """Record new events. The pane is visible only while the agents search."""
        for event in events:
            self._last[event.agent], self._active = event, event.agent
        self.set_class(working, "-working")
        self.refresh()

    def content(self) -> Content:
        """Draw the four lines."""
        lines = (event_line(self._last[one], latest=one == self._active) for one in get_args(Agent))
        return Content("\n").join(clip(line, self.size.width) for line in lines)
