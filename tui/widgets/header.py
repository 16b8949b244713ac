"""The two lines at the top of an open research: its progress, and its tabs."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Static, Tab, Tabs

from ...ontology.plurals import counted
from ...store.views.progress import Progress
from ..jobs import JobRunner
from .badges import RUN_STATUS
from .text import KEY, MUTED, PRIMARY, WARN, join, left_right, text

_SPINNER = "◐◓◑◒"
_QUESTION = 28  # The least width of the question.


class ResearchHeader(Widget):
    """The question, and the state, round, sources, tokens, cost and time."""

    progress: Progress | None = None

    def __init__(self, jobs: JobRunner) -> None:
        super().__init__()
        self._jobs = jobs

    def render(self) -> Content:
        """Draw the line, dropping the least important figures if it is too long."""
        if not self.progress:
            return Content()
        summary, usage = self.progress.summary, self.progress.usage
        tokens = usage.input_tokens + usage.output_tokens
        figures = [
            self._state(self.progress),
            counted(summary.sources, "source"),
            tokens and f"{f'{tokens / 1000:,.0f}k' if tokens >= 1000 else tokens} tokens",
            usage.cost_usd is not None and f"${usage.cost_usd:.{2 + (usage.cost_usd < 0.01)}f}",
            self._jobs.job and "{}:{:02}".format(*divmod(int(self._jobs.seconds), 60)),
            summary.engine,
        ]
        shown = [one for one in figures if isinstance(one, Content | str)]
        while len(shown) > 1 and join(*shown).cell_length > self.size.width - _QUESTION:
            shown.pop()
        right = "  " + join(*shown, style=MUTED)
        return left_right(text(summary.question, "bold"), right, self.size.width)

    def _state(self, progress: Progress) -> Content:
        jobs, run = self._jobs, progress.run
        control = jobs.session.control
        if not jobs.job:
            return RUN_STATUS["failed" if jobs.failure else progress.summary.status].both
        if control.reviewing or control.paused:
            return text("‖ plan review" if control.reviewing else "‖ paused", WARN)
        if jobs.job == "report" or (run and run.stop_reason):
            doing = "writing"
        elif run and run.round:
            doing = f"round {run.round}/{max(run.round, jobs.session.settings.rounds)}"
        else:
            doing = "filling" if progress.has_grid else "planning"
        return text(f"{_SPINNER[int(jobs.seconds * 4) % 4]} {doing}", PRIMARY)


class TabBar(Horizontal):
    """The numbered tabs, and the count of notices."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self._labels = {name: Tab(f"{n} {name}", id=name) for n, name in enumerate(names, 1)}
        self._conflicts = self._labels["Conflicts"].label
        self._labels["Grid"].display = False
        self.tabs = Tabs(*self._labels.values())
        self.tabs.can_focus = False
        self._notices = Static()
        self._counts = (0, 0)

    def compose(self) -> ComposeResult:
        """Put the notices to the right of the tabs."""
        yield from (self.tabs, self._notices)

    def show_counts(self, progress: Progress) -> None:
        """Show the numbers of open conflicts and of notices, and the Grid tab if there is one."""
        self._labels["Grid"].display = progress.has_grid
        conflicts, notices = counts = (progress.summary.open_conflicts, len(progress.notices))
        if counts == self._counts:
            return
        self._counts = counts
        count = f" ({conflicts})" if conflicts else ""
        self._labels["Conflicts"].label = self._conflicts + count
        label = text("L", KEY) + text(f" {counted(notices, 'notice')}", WARN)
        click = Style.from_meta({"@click": "screen.log"})
        self._notices.auto_links = False
        self._notices.update(label.stylize(click) if notices else "")
