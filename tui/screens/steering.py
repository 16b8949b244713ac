"""The keys that steer a research's agents, and the line that says how things stand."""

from textual.binding import Binding
from textual.content import Content
from textual.screen import Screen

from ...agents.session.session import Session
from ...ontology.errors import UsageError
from ...ontology.plurals import counted
from ...store.views.progress import Progress
from ..messages import Edited
from ..widgets.activity import said
from ..widgets.owner import app_of
from ..widgets.signs import STOP_REASON
from ..widgets.text import BAD, MUTED, WARN, clip, hint, join, text
from ..work import Work
from .dialogs import Prompt

_REASON = 200  # Cells of a failure's reason that leave room for its key. The log has all.


class Steering(Screen[None]):
    """The part of the desk that pauses, stops, resumes and extends the research."""

    KEYS_TITLE = "The run"
    BINDINGS = [
        Binding("c", "accept_plan", "accept plan", tooltip="Accept the plan, and start searching"),
        Binding("c", "resume", "continue", tooltip="Resume, or try again after a failure"),
        Binding("p", "pause", "pause", tooltip="Pause the agents"),
        Binding("p", "proceed", "go on", tooltip="Go on after a pause"),
        Binding("w", "write", "write now", tooltip="Stop searching and write the report now"),
        Binding("f", "ask", "follow up", tooltip="Ask a follow-up question"),
        Binding("R", "search_again", "Refresh: search again and show what changed", show=False),
    ]

    progress: Progress | None = None
    has_work = False

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.work = Work(session)

    def began(self) -> None:
        """Have the agents work on a run whose end the user will want to see."""
        if not self.work.job:
            self.work.start("search")
        self.post_message(Edited())

    def standing(self, tab: str) -> Content:
        """Say how things stand, and which key moves them on from a tab."""
        work, control, progress = self.work, self.session.control, self.progress
        if work.job and control.reviewing:
            return hint("Review the plan: `a` adds, `e` rewords, `s` skips. `c` accepts it.", WARN)
        if work.job and control.paused:
            return hint("Paused. `p` goes on, and `w` writes the report now.", WARN)
        if work.job:
            last = said(work.events[-1]) if work.events else text("Starting…", MUTED)
            return clip(last, self.size.width - 2)
        if progress is None:
            return Content()
        run = progress.run
        if reason := work.failure or (run and run.status == "failed" and run.error):
            return join(clip(text(f"✗ {reason}", BAD), _REASON), hint("`c` tries again."), by=" ")
        if progress.summary.status == "interrupted":
            return hint("This research was interrupted. `c` resumes it.", WARN)
        if self.has_work:
            return hint("Some changes are not yet in the report. `c` works them in.", WARN)
        waiting = tab != "Conflicts" and progress.summary.open_conflicts
        return join(
            run and run.stop_reason and f"The search ended: {STOP_REASON[run.stop_reason]}.",
            hint(f"`2` shows {counted(waiting, 'open conflict')}.", MUTED) if waiting else None,
            by=" ",
            style=MUTED,
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Offer each key only in the state that it is for."""
        control, busy = self.session.control, self.work.job is not None
        searching = self.work.job == "search" and not control.stopping
        left = self.has_work or bool(self.work.failure)
        return {
            "accept_plan": busy and control.reviewing,
            "resume": not busy and left,
            "pause": searching and not (control.paused or control.reviewing),
            "proceed": busy and control.paused,
            "write": searching,
            "ask": not busy,
            "search_again": not busy,
        }.get(action, True)

    def action_accept_plan(self) -> None:
        """Accept the plan."""
        self.session.control.proceed()
        self.began()

    def action_resume(self) -> None:
        """Do all that is outstanding."""
        self.work.failure = None
        self.began()

    def action_pause(self) -> None:
        """Let the calls under way finish, and start no more."""
        self.session.control.pause()
        self.post_message(Edited())

    def action_proceed(self) -> None:
        """Go on after a pause."""
        self.action_accept_plan()

    def action_write(self) -> None:
        """End the search."""
        self.work.stop()
        self.began()

    def action_ask(self) -> None:
        """Ask for a follow-up question."""

        def ask(question: str) -> None:
            if not question:
                raise UsageError("Type a question.")
            self.session.ask(question)
            self.began()

        about = "It is answered from this graph first, and only what is missing is searched."
        app_of(self).push_screen(Prompt("Follow-up question", ask, about=about))

    def action_search_again(self) -> None:
        """Run the queries again, past the cache."""
        self.session.refresh()
        self.began()
