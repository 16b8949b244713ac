"""The two lines at the top of an open research: its progress, and its tabs."""

from collections.abc import Sequence

from textual.content import Content
from textual.reactive import reactive
from textual.style import Style

from ...ontology.plurals import counted
from ...store.views.progress import Progress
from ..jobs import JobRunner
from .badges import RUN_STATUS
from .label import CachedLabel
from .text import BLANK, KEY, MUTED, PRIMARY, WARN, join, left_right, text

_SPINNER = "◐◓◑◒"
_QUESTION = 28  # The least width of the question.


class ResearchHeader(CachedLabel):
    """The question, and the state, round, sources, tokens, cost and time."""

    progress: Progress | None = None

    def __init__(self, jobs: JobRunner) -> None:
        super().__init__()
        self._jobs = jobs

    def content(self) -> Content:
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


class TabBar(CachedLabel):
    """The numbered tabs, and the count of notices. Each can be clicked.

    Textual's Tabs restyles, lays out and animates on each change, which made a switch too slow.
    """

    active = reactive("")
    _counts = reactive((0, 0, False))

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self._names = names

    def show_counts(self, progress: Progress) -> None:
        """Show the numbers of open conflicts and of notices, and the Grid tab if there is one."""
        self._counts = (progress.summary.open_conflicts, len(progress.notices), progress.has_grid)

    def content(self) -> Content:
        """Draw the tabs on the left, and the notices on the right."""
        conflicts, notices, has_grid = self._counts
        tabs: list[Content] = []
        for number, name in enumerate(self._names, 1):
            count = f" ({conflicts})" if name == "Conflicts" and conflicts else ""
            tab = _clickable(text(f" {number} {name}{count} "), f"tab({name!r})")
            if name == self.active:
                tabs.append(tab.stylize("bold reverse $primary"))
            elif name != "Grid" or has_grid:
                tabs.append(tab)
        label = text("L", KEY) + text(f" {counted(notices, 'notice')}", WARN)
        right = _clickable(label, "log") if notices else BLANK
        return left_right(join(*tabs, by=" "), right, self.size.width)


def _clickable(label: Content, action: str) -> Content:
    return label.stylize(Style.from_meta({"@click": f"screen.{action}"}))
