"""The two lines at the top of an open research: its progress, and its tabs."""

from collections.abc import Sequence

from textual.content import Content
from textual.style import Style
from textual.widget import Widget

from ...ontology.plurals import counted
from ...store.views.progress import Progress
from ..work import Work
from .signs import RUN_STATUS
from .text import KEY, MUTED, PRIMARY, WARN, join, spread, text

_SPINNER = "◐◓◑◒"
_QUESTION = 28  # Cells that the question keeps when the figures need room.


class Headline(Widget):
    """The question, and the state, round, sources, tokens, cost and time."""

    progress: Progress | None = None

    def __init__(self, work: Work) -> None:
        super().__init__()
        self._work = work

    def render(self) -> Content:
        """Draw the line. The least needed figures give way first."""
        if not self.progress:
            return Content()
        summary, usage = self.progress.summary, self.progress.usage
        tokens = usage.input_tokens + usage.output_tokens
        figures = [
            self._state(self.progress),
            counted(summary.sources, "source"),
            tokens and f"{f'{tokens / 1000:,.0f}k' if tokens >= 1000 else tokens} tokens",
            usage.cost_usd is not None and f"${usage.cost_usd:.{2 + (usage.cost_usd < 0.01)}f}",
            self._work.job and "{}:{:02}".format(*divmod(int(self._work.seconds), 60)),
            summary.engine,
        ]
        shown = [one for one in figures if isinstance(one, Content | str)]
        while len(shown) > 1 and join(*shown).cell_length > self.size.width - _QUESTION:
            shown.pop()
        right = "  " + join(*shown, style=MUTED)
        return spread(text(summary.question, "bold"), right, self.size.width)

    def _state(self, progress: Progress) -> Content:
        work, run = self._work, progress.run
        control = work.session.control
        if not work.job:
            return RUN_STATUS["failed" if work.failure else progress.summary.status].both
        if control.reviewing or control.paused:
            return text("‖ plan review" if control.reviewing else "‖ paused", WARN)
        if work.job == "report" or (run and run.stop_reason):
            doing = "writing"
        elif run and run.round:
            doing = f"round {run.round}/{max(run.round, work.session.settings.rounds)}"
        else:
            doing = "planning"
        return text(f"{_SPINNER[int(work.seconds * 4) % 4]} {doing}", PRIMARY)


class TabBar(Widget):
    """The tabs with their keys, each of which can be clicked."""

    ALLOW_SELECT = False

    progress: Progress | None = None
    active = ""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self._names = names

    def on_mount(self) -> None:
        """Keep the tabs from being styled as links."""
        self.auto_links = False

    def render(self) -> Content:
        """Draw the tabs, and how many notices there are."""
        conflicts = self.progress.summary.open_conflicts if self.progress else 0
        tabs: list[Content] = []
        for number, name in enumerate(self._names, 1):
            count = f" ({conflicts})" if name == "Conflicts" and conflicts else ""
            if name == self.active:
                label = text(f" {number} {name}{count} ", "bold reverse $primary")
            else:
                label = text(f" {number} ", MUTED) + name + text(f"{count} ", WARN)
            tabs.append(label.stylize(Style.from_meta({"@click": f"screen.tab({name!r})"})))
        notices = Content()
        if count := len(self.progress.notices) if self.progress else 0:
            notices = text("L", KEY) + text(f" {counted(count, 'notice')}", WARN)
        click = Style.from_meta({"@click": "screen.log"})
        return spread(join(*tabs, by=" "), notices.stylize(click), self.size.width)
