"""An open research: its tabs, kept current while the agents write."""

from collections.abc import Callable
from functools import partial
from importlib import import_module

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container

from ...agents.session.session import Session
from ...ontology.errors import UsageError
from ...ontology.records import Evidence, Ruling
from ...store.result import ChangeResult
from ...store.views.places import place_of
from ...store.views.progress import Progress, progress
from ...store.views.result import latest_changes
from ...store.views.statements import quote
from ..feed import GROUP, Feed
from ..messages import Edited, GoHome, Jump, Say
from ..tabs.base import Tab
from ..widgets.activity import Activity
from ..widgets.footer import KeyBar, StatusLine
from ..widgets.header import Headline, TabBar
from ..widgets.owner import app_of
from ..widgets.text import GOOD, WARN, hint, text
from ..work import Job
from .sheets import Changes, Reading, log_page
from .steering import Steering

TABS = ("Research", "Conflicts", "Report", "SPARQL", "Sources")
_TAB_OF = {
    "Query": "Research",
    "Statement": "Research",
    "Conflict": "Conflicts",
    "ReportSection": "Report",
    "Sentence": "Report",
    "Source": "Sources",
}
_TICK = 0.25  # Seconds. The commits of one tick are shown together.
_AMID_KEYS = 8  # Ticks between two readings while the user keeps pressing keys.


class Desk(Steering):
    """Owns the session until it is closed."""

    CSS_PATH = "desk.tcss"
    AUTO_FOCUS = ""
    KEYS_TITLE = "The research"
    BINDINGS = [
        *(Binding(str(n), f"tab({t!r})", f"Go to {t}", show=False) for n, t in enumerate(TABS, 1)),
        Binding("z", "undo", "Undo your last ruling", show=False),
        Binding("Z", "redo", "Redo it", show=False),
        Binding("C", "changes", "Show what the last refresh found", show=False),
        Binding("L", "log", "Show the notices and the agents' log", show=False),
        Binding("H", "home", "Close this research and go home", show=False),
    ]

    def __init__(self, session: Session, touches: Callable[[], int], *, resume: bool) -> None:
        super().__init__(session)
        self.tabs: dict[str, Tab] = {}
        self._resume = resume
        self._touches = touches
        self._untouched: int | None = None
        self._headline, self._bar = Headline(self.work), TabBar(TABS)
        self._body, self._activity, self._status = Container(id="tabs"), Activity(), StatusLine()
        self._feed = Feed(self, self._show)
        self._offered: object = None
        self._ticks = self._last_touch = 0

    def compose(self) -> ComposeResult:
        """Lay out the screen."""
        yield from (self._headline, self._bar, self._body, self._activity, self._status, KeyBar())

    async def on_mount(self) -> None:
        """Show the report of a finished research, and otherwise the work."""
        graph = self.session.graph
        begun = self._resume or any(run.status == "running" for run in graph.runs()[-1:])
        done = graph.sections() and not (begun or self.session.unfinished)
        await self.action_tab("Report" if done else "Research")
        self._reload()
        self.set_interval(_TICK, self._tick)
        if begun:
            self.call_after_refresh(self.began)

    def on_unmount(self) -> None:
        """Stop the agents and give up the research."""
        self.work.close()

    def began(self) -> None:
        """Remember that the user has done nothing since, to lead them on when it ends."""
        super().began()
        self._untouched = self._touches()

    async def action_tab(self, name: str) -> None:
        """Show a tab. It is built when it is first needed."""
        if name not in self.tabs:
            module = import_module(f"..tabs.{name.lower()}", __package__)
            self.tabs[name] = module.TAB(self.work)
            await self._body.mount(self.tabs[name])
        for other, tab in self.tabs.items():
            tab.display = other == name
        self._activity.set_class(name != "Research", "-away")
        self._bar.active = name
        self._bar.refresh()
        self._status.flash()
        self._status.stand(self.standing(name))
        self.tabs[name].enter()
        self.tabs[name].reload()

    async def _tick(self) -> None:
        news, job = self.work.news(), self.work.finished()
        if news or job or self.work.job:
            self._activity.hear(news, working=self.work.job == "search")
            self._stand()
        for warning in [one for one in news if one.warning][-1:]:
            self._status.flash(text(f"! {warning.message}", WARN))
        if job or (self._is_due() and self.work.changed):
            self._reload()
        if job:
            await self._ended(job)

    def _is_due(self) -> bool:
        """Say whether to read again: never during a reading, and between keys only now and then."""
        reading = any(one.group == GROUP and not one.is_finished for one in self.workers)
        touched, self._last_touch = self._last_touch != self._touches(), self._touches()
        self._ticks += not reading
        return not reading and self._ticks >= (_AMID_KEYS if touched else 1)

    @on(Edited)
    def _edited(self) -> None:
        self._stand()
        self._reload()

    def _reload(self) -> None:
        self.work.changed, self._ticks = False, 0
        session, idle = self.session, not self.work.job
        self._feed.request(lambda: (progress(session.graph), idle and session.has_work))
        self.tabs[self._bar.active].reload()

    def _show(self, read: tuple[Progress, bool]) -> None:
        self.progress, self.has_work = read
        self._headline.progress = self._bar.progress = self.progress
        self._bar.refresh()
        self._stand()

    def _stand(self) -> None:
        self._headline.refresh()
        self._status.stand(self.standing(self._bar.active))
        control = self.session.control
        state = (self.work.job, self.has_work, control.paused, control.reviewing, control.stopping)
        if state != self._offered:
            self._offered = state
            self.refresh_bindings()

    async def _ended(self, job: Job) -> None:
        self.has_work = False
        if self.work.failure:
            self._status.flash()
        if self.work.failure or self.work.job or job == "report":
            return
        still, self._untouched = self._untouched == self._touches(), None
        refreshed = self.session.graph.runs()[-1].kind == "refresh"
        if still and refreshed:
            self.action_changes()
        elif still:
            await self.action_tab("Report")
            self.tabs["Report"].arrive(self.session.graph.requests()[-1])
        else:
            words = (
                "Refreshed. `C` shows what changed." if refreshed else "The report is ready: `3`"
            )
            self._status.flash(hint(words, GOOD))

    @on(Jump)
    async def _jump(self, message: Jump) -> None:
        graph = self.session.graph
        node = place_of(graph, message.node)
        if isinstance(node, Evidence):
            app_of(self).push_screen(Reading(graph, [quote(graph, node.id)]))
        elif node and (name := _TAB_OF.get(type(node).__name__)):
            await self.action_tab(name)
            self.tabs[name].arrive(node)
        else:
            what = (
                f"a node of the class {type(node).__name__}" if node else "another research's node"
            )
            self.post_message(Say(text(f"No tab shows {what}."), failed=True))

    def action_undo(self) -> None:
        """Take back the last ruling, and show what it was about."""
        self._revised(self.session.editor.undo, "Undone. `Z` redoes it.", "undo")

    def action_redo(self) -> None:
        """Put it in force again."""
        self._revised(self.session.editor.redo, "Redone.", "redo")

    def _revised(self, revise: Callable[[], Ruling | None], done: str, verb: str) -> None:
        if not (ruling := revise()):
            raise UsageError(f"There is no ruling to {verb}.")
        tab = self.tabs[self._bar.active]
        target = place_of(self.session.graph, ruling.target)
        if target and _TAB_OF.get(type(target).__name__) == self._bar.active:
            tab.arrive(target)
        tab.edited(done)

    def action_changes(self) -> None:
        """Show what the last refresh found."""
        graph = self.session.graph
        if not any(run.kind == "refresh" for run in graph.runs()):
            raise UsageError("This research has not been refreshed. R searches again.")

        def show(changes: tuple[ChangeResult, ...]) -> None:
            app_of(self).push_screen(Changes(changes, lambda node: self.post_message(Jump(node))))

        Feed(self, show).request(partial(latest_changes, graph))

    def action_log(self) -> None:
        """Show the notices and the log."""
        run = self.progress and self.progress.run
        notices = [
            self.work.failure or (run and run.error),
            *(self.progress.notices if self.progress else ()),
        ]
        app_of(self).push_screen(log_page([one for one in notices if one], list(self.work.events)))

    def action_home(self) -> None:
        """Leave the research. A run that is under way can be resumed."""
        self.post_message(GoHome())
