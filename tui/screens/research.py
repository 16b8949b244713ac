"""The screen of an open research: its tabs, updated while the agents write."""

from collections.abc import Callable
from functools import partial
from importlib import import_module

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding

from ...agents.editing.corrections import revert
from ...agents.session.plans import expected_use
from ...agents.session.session import Session
from ...ontology.errors import UsageError
from ...ontology.records import Evidence
from ...store.result import ChangeResult
from ...store.views.owners import owner_of
from ...store.views.progress import Progress, progress
from ...store.views.result import latest_changes
from ...store.views.statements import quote
from ..dialogs.modals import ChangesDialog, QuoteDialog, log_dialog
from ..jobs import Job
from ..loader import GROUP, Loader
from ..messages import Edited, GoHome, Jump, ShowMessage
from ..tabs.base import TabView
from ..widgets.activity import Activity
from ..widgets.footer import KeyBar, StatusLine
from ..widgets.header import ResearchHeader, TabBar
from ..widgets.text import GOOD, WARN, hint, text
from ..widgets.typed_app import app_of
from .run_controls import RunControls

TABS = ("Research", "Conflicts", "Report", "SPARQL", "Sources", "Grid")
_TAB_OF = {
    "Query": "Research",
    "Statement": "Research",
    "Conflict": "Conflicts",
    "ReportSection": "Report",
    "Sentence": "Report",
    "Source": "Sources",
    "GridCell": "Grid",
}
_TICK = 0.25  # Seconds. The commits of one tick are shown together.
_TICKS_WHILE_TYPING = 8  # Ticks between reloads while the user keeps pressing keys.


class ResearchScreen(RunControls):
    """Shows a research in tabs, and closes its session when it is removed."""

    CSS_PATH = "research.tcss"
    AUTO_FOCUS = ""
    BLANK = True
    KEYS_TITLE = "The research"
    BINDINGS = [
        *(Binding(str(n), f"tab({t!r})", f"Go to {t}", show=False) for n, t in enumerate(TABS, 1)),
        Binding("z", "undo", "Undo your last ruling or edit", show=False),
        Binding("Z", "undo(True)", "Redo it", show=False),
        Binding("C", "changes", "Show what the last refresh found", show=False),
        Binding("L", "log", "Show the notices and the agents' log", show=False),
        Binding("H", "home", "Close this research and go home", show=False),
    ]

    def __init__(self, session: Session, input_count: Callable[[], int], *, resume: bool) -> None:
        super().__init__(session)
        self.tabs: dict[str, TabView] = {}
        self._active = ""
        self._resume = resume
        self._input_count = input_count
        self._input_count_at_start: int | None = None
        self._header, self._bar = ResearchHeader(self.jobs), TabBar(TABS)
        self._activity, self._status = Activity(), StatusLine()
        self._loader = Loader(self, self._show)
        self._binding_state: object = None
        self._ticks = self._last_input_count = 0

    def compose(self) -> ComposeResult:
        """Lay out the screen."""
        yield from (self._header, self._bar, self._activity, self._status, KeyBar())

    async def on_mount(self) -> None:
        """Open a comparison at its grid, a finished research at its report, others at Research."""
        graph = self.session.graph
        begun = self._resume or any(run.status == "running" for run in graph.runs()[-1:])
        done = graph.sections() and not (begun or self.session.unfinished)
        is_comparison = graph.grids() and not graph.queries()
        await self.action_tab("Grid" if is_comparison else "Report" if done else "Research")
        self._reload()
        self.set_interval(_TICK, self._tick)
        if begun:
            self.call_after_refresh(self.start_search)

    def on_unmount(self) -> None:
        """Stop the agents and close the session."""
        self.jobs.close()

    def start_search(self) -> None:
        """Open the report when the run ends, unless the user has pressed a key."""
        super().start_search()
        self._input_count_at_start = self._input_count()

    async def action_tab(self, name: str) -> None:
        """Show a tab. It is built when it is first needed."""
        if name == "Grid" and not self.session.graph.grids():
            raise UsageError("This research has no grid. `graphresearcher compare` makes one.")
        if name not in self.tabs:
            module = import_module(f"..tabs.{name.lower()}", __package__)
            self.tabs[name] = module.TAB(self.jobs)
            self.tabs[name].display = False
            await self.mount(self.tabs[name], after=self._bar)
        for each, tab in self.tabs.items():
            tab.display = each == name
        self._activity.set_class(name != "Research", "-away")
        self._active = self._bar.active = name
        self._status.flash()
        self._status.set_status(self.status_text(name))
        self.tabs[name].take_focus()
        self.tabs[name].reload()

    async def _tick(self) -> None:
        new_events, job = self.jobs.new_events(), self.jobs.finished()
        if new_events or job or self.jobs.job:
            self._activity.add_events(new_events, working=self.jobs.job == "search")
            self._update_status()
        for warning in [one for one in new_events if one.warning][-1:]:
            self._status.flash(text(f"! {warning.message}", WARN))
        if job or (self._is_due() and self.jobs.changed):
            self._reload()
        if job:
            await self._job_ended(job)

    def _is_due(self) -> bool:
        """Return whether to reload: never during a load, and less often while the user types."""
        reading = any(one.group == GROUP and not one.is_finished for one in self.workers)
        touched = self._last_input_count != self._input_count()
        self._last_input_count = self._input_count()
        self._ticks += not reading
        return not reading and self._ticks >= (_TICKS_WHILE_TYPING if touched else 1)

    @on(Edited)
    def _edited(self) -> None:
        self._update_status()
        self._reload()

    def _reload(self) -> None:
        self.jobs.changed, self._ticks = False, 0
        session, idle = self.session, not self.jobs.job

        def read() -> tuple[Progress, bool, str]:
            graph = session.graph
            # The estimate loads the price list, which takes half a second.
            estimate = expected_use(graph, session.settings) if session.control.reviewing else ""
            return progress(graph), idle and session.has_work, estimate

        self._loader.request(read)
        self.tabs[self._active].reload()

    def _show(self, read: tuple[Progress, bool, str]) -> None:
        self.progress, self.has_work, self.plan_estimate = read
        self._header.progress = self.progress
        self._bar.show_counts(self.progress)
        self._update_status()

    def _update_status(self) -> None:
        self._header.refresh()
        self._status.set_status(self.status_text(self._active))
        control = self.session.control
        state = (self.jobs.job, self.has_work, control.paused, control.reviewing, control.stopping)
        if state != self._binding_state:
            self._binding_state = state
            self.jobs.changed |= control.reviewing  # Have the plan's estimate read.
            self.refresh_bindings()

    async def _job_ended(self, job: Job) -> None:
        self.has_work = False
        if self.jobs.failure:
            self._status.flash()
        if self.jobs.failure or self.jobs.job or job == "report":
            return
        no_input = self._input_count_at_start == self._input_count()
        self._input_count_at_start = None
        refreshed = self.session.graph.runs()[-1].kind == "refresh"
        if no_input and refreshed:
            self.action_changes()
        elif no_input and self._active != "Grid":
            await self.action_tab("Report")
            self.tabs["Report"].go_to(self.session.graph.requests()[-1])
        else:
            words = (
                "Refreshed. `C` shows what changed." if refreshed else "The report is ready: `3`"
            )
            self._status.flash(hint(words, GOOD))

    @on(Jump)
    async def _jump(self, message: Jump) -> None:
        graph = self.session.graph
        node = owner_of(graph, message.node)
        if isinstance(node, Evidence):
            app_of(self).push_screen(QuoteDialog(graph, [quote(graph, node.id)]))
        elif node and (name := _TAB_OF.get(type(node).__name__)):
            await self.action_tab(name)
            self.tabs[name].go_to(node)
        else:
            what = (
                f"a node of the class {type(node).__name__}" if node else "another research's node"
            )
            self.post_message(ShowMessage(text(f"No tab shows {what}."), failed=True))

    def action_undo(self, redo: bool = False) -> None:
        """Undo the last ruling or edit, or redo it, and select what it was about."""
        graph, editor = self.session.graph, self.session.editor
        ruling, step = graph.next_ruling(redo=redo), graph.next_step(redo=redo)
        if step and (not ruling or (step[0].created or ruling.created) >= ruling.created):
            # An undo brings back what was removed, and a redo what was placed.
            edits = revert(graph, redo=redo)
            back = [one.about for one in edits if one.kind == ("place" if redo else "remove")]
            about = next(iter(back), None)
        elif ruling := editor.redo() if redo else editor.undo():
            about = ruling.target
        else:
            raise UsageError(f"There is no ruling or edit to {'redo' if redo else 'undo'}.")
        tab = self.tabs[self._active]
        target = about and owner_of(graph, about)
        if target and _TAB_OF.get(type(target).__name__) == self._active:
            tab.go_to(target)
        tab.edited("Redone." if redo else "Undone. `Z` redoes it.")

    def action_changes(self) -> None:
        """Show what the last refresh found."""
        graph = self.session.graph
        if not any(run.kind == "refresh" for run in graph.runs()):
            raise UsageError("This research has not been refreshed. R searches again.")

        def show(changes: tuple[ChangeResult, ...]) -> None:
            app_of(self).push_screen(
                ChangesDialog(changes, lambda node: self.post_message(Jump(node)))
            )

        Loader(self, show).request(partial(latest_changes, graph))

    def action_log(self) -> None:
        """Show the notices and the log."""
        run = self.progress and self.progress.run
        notices = [
            self.jobs.failure or (run and run.error),
            *(self.progress.notices if self.progress else ()),
        ]
        app_of(self).push_screen(
            log_dialog([one for one in notices if one], list(self.jobs.events))
        )

    def action_home(self) -> None:
        """Close the research. An unfinished run can be resumed later."""
        self.post_message(GoHome())
