"""The keys that control a run, and the status text that describes it."""

from textual.binding import Binding
from textual.content import Content
from textual.screen import Screen

from ...agents.session.plans import outline_text, replace_outline
from ...agents.session.session import Session
from ...ontology.errors import UsageError
from ...ontology.plurals import counted
from ...store.views.progress import Progress
from ..dialogs.base import Prompt
from ..dialogs.outline import OutlineDialog
from ..jobs import JobRunner
from ..messages import Edited
from ..widgets.activity import event_line
from ..widgets.badges import STOP_REASON
from ..widgets.footer import StatusLine
from ..widgets.text import BAD, MUTED, WARN, clip, hint, join, text
from ..widgets.typed_app import app_of
from ..worker.protocol import Steering

_REASON = 200  # The most characters of an error in the status line. The log has all of it.


class RunControls(Screen[None]):
    """The base of ResearchScreen that pauses, stops, resumes and extends the research."""

    KEYS_TITLE = "The run"
    BINDINGS = [
        Binding("c", "accept_plan", "accept plan", tooltip="Accept the plan, and start searching"),
        Binding("o", "outline", "outline", tooltip="Change the outline, its queries and lengths"),
        Binding("c", "resume", "continue", tooltip="Resume, or try again after a failure"),
        Binding("p", "pause", "pause", tooltip="Pause the agents"),
        Binding("p", "proceed", "continue", tooltip="Continue after a pause"),
        Binding("w", "write", "write now", tooltip="Stop searching and write the report now"),
        Binding("f", "ask", "follow up", tooltip="Ask a follow-up question"),
        Binding("R", "search_again", "Refresh: search again and show what changed", show=False),
    ]

    progress: Progress | None = None
    has_work = False
    plan_estimate = ""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.jobs = JobRunner(session)

    def start_search(self) -> None:
        """Start the agents on all pending work, unless they are running."""
        if not self.jobs.job:
            self.jobs.start("search")
        self.post_message(Edited())

    def status_text(self, tab: str) -> Content:
        """Return the run's state and the key for the next step, as seen from a tab."""
        jobs, control, progress = self.jobs, self.session.control, self.progress
        if jobs.job and control.reviewing:
            keys = "`a` adds, `e` rewords, `s` skips" + ", `o` edits the outline" * self._outlined
            estimate = f" ({self.plan_estimate})" if self.plan_estimate else ""
            return hint(f"Review the plan{estimate}: {keys}. `c` accepts it.", WARN)
        if jobs.job and control.paused:
            return hint("Paused. `p` continues, and `w` writes the report now.", WARN)
        if jobs.job:
            last = event_line(jobs.events[-1]) if jobs.events else text("Starting…", MUTED)
            return clip(last, self.size.width - 2)
        if progress is None:
            return Content()
        run = progress.run
        if reason := jobs.failure or (run and run.status == "failed" and run.error):
            return join(clip(text(f"✗ {reason}", BAD), _REASON), hint("`c` tries again."), by=" ")
        if progress.summary.status == "interrupted":
            return hint("This research was interrupted. `c` resumes it.", WARN)
        if self.has_work:
            return hint("Some changes are not yet in the report. `c` updates it.", WARN)
        waiting = tab != "Conflicts" and progress.summary.open_conflicts
        return join(
            run and run.stop_reason and f"The search ended: {STOP_REASON[run.stop_reason]}.",
            hint(f"`2` shows {counted(waiting, 'open conflict')}.", MUTED) if waiting else None,
            by=" ",
            style=MUTED,
        )

    @property
    def _outlined(self) -> bool:
        return self.session.graph.requests()[-1].form == "report"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enable each action only in the run state that it applies to."""
        control, busy = self.session.control, self.jobs.job is not None
        searching = self.jobs.job == "search" and not control.stopping
        left = self.has_work or bool(self.jobs.failure)
        return {
            "accept_plan": busy and control.reviewing,
            "outline": busy and control.reviewing and self._outlined,
            "resume": not busy and left,
            "pause": searching and not (control.paused or control.reviewing),
            "proceed": busy and control.paused,
            "write": searching,
            "ask": not busy,
            "search_again": not busy,
        }.get(action, True)

    def _steer(self, method: Steering) -> None:
        self.jobs.steer(method)
        self.query_one(StatusLine).flash()  # An earlier message would hide the new state.

    def action_accept_plan(self) -> None:
        """Accept the plan."""
        self._steer("proceed")
        self.start_search()

    def action_outline(self) -> None:
        """Let the user change the outline of the plan under review."""

        def save(outline: str) -> None:
            replace_outline(self.session.graph, outline)
            self.post_message(Edited())

        app_of(self).push_screen(OutlineDialog(outline_text(self.session.graph), save))

    def action_resume(self) -> None:
        """Resume all pending work."""
        self.jobs.failure = None
        self.start_search()

    def action_pause(self) -> None:
        """Let the calls under way finish, and start no more."""
        self._steer("pause")
        self.post_message(Edited())

    def action_proceed(self) -> None:
        """Continue after a pause."""
        self.action_accept_plan()

    def action_write(self) -> None:
        """Stop searching and write the report."""
        self._steer("stop")
        self.start_search()

    def action_ask(self) -> None:
        """Ask for a follow-up question."""

        def ask(question: str) -> None:
            if not question:
                raise UsageError("Type a question.")
            self.session.ask(question)
            self.start_search()

        about = "It is answered from this graph first, and only what is missing is searched."
        app_of(self).push_screen(Prompt("Follow-up question", ask, about=about))

    def action_search_again(self) -> None:
        """Run the queries again without the cache."""
        self.session.refresh()
        self.start_search()
