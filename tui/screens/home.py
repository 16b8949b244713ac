"""The home screen: past researches, and the form for a new one."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Input, Static

from ...agents.meaning.catalog import can_install
from ...agents.settings import Settings
from ...ontology.errors import GraphResearcherError, UsageError
from ...ontology.plurals import counted
from ...ontology.terms import short_id
from ...store import Summary, Workspace
from ..dialogs.base import Confirm
from ..installer import install_models
from ..loader import Loader
from ..messages import OpenResearch, ShowMessage
from ..widgets.badges import CONFLICT, RUN_STATUS
from ..widgets.card import StaticCard
from ..widgets.choice import Choice
from ..widgets.columns import Columns
from ..widgets.footer import KeyBar, StatusLine
from ..widgets.form import NewResearch
from ..widgets.rows import Chosen, Rows
from ..widgets.setup_summary import setup_summary
from ..widgets.text import BLANK, MUTED, PRIMARY, WARN, clip, first_lines, join, text, wrap
from ..widgets.typed_app import app_of

if TYPE_CHECKING:
    from ...agents.session.session import Session

_SECONDS = 2  # Between reloads of the list, which other processes can change.


class Researches(Rows[Summary]):
    """The researches of the workspace, newest first."""

    KEYS_TITLE = "In the list"
    BINDINGS = [
        Binding("enter", "choose", "open", tooltip="Open this research"),
        Binding("n", "screen.new", "new", tooltip="Fill in the form for a new research"),
        Binding("c", "screen.resume", "resume", tooltip="Resume this research"),
        Binding("d", "screen.delete", "delete", tooltip="Delete this research"),
    ]

    def key_of(self, item: Summary) -> str:
        """Return the research's id."""
        return item.id

    def text_of(self, item: Summary) -> str:
        """Return the id, the name and the question."""
        return join(short_id(item.id), item.name, item.question, by=" ").plain

    def draw(self, item: Summary, width: int) -> list[Content]:
        """Show the question above its status."""
        badge, conflicts = RUN_STATUS[item.status], item.open_conflicts
        details = join(
            badge.word,
            text(f"{CONFLICT} {counted(conflicts, 'open conflict')}", WARN) if conflicts else None,
            counted(item.sources, "source"),
            item.created[:10],
            item.name or short_id(item.id),
            style=MUTED,
        )
        question = wrap(item.question or "(no question)", width, badge.glyph + " ")
        return [*first_lines(question, 3, width), clip("  " + details, width), BLANK]


class Home(Screen[None]):
    """Opens, resumes, deletes and starts researches."""

    AUTO_FOCUS = ""
    BINDINGS = [Binding("f2", "install_models", "get models", tooltip="Install the local models")]

    def __init__(self, settings: Settings, *, covered: bool = False) -> None:
        super().__init__()
        self._settings = settings
        self._workspace = Workspace(settings.home, settings.cache)
        self._covered = covered
        self._opening = self._installing = False
        self._list = Researches(
            "Researches", "Your researches will be listed here. `n` starts the first."
        )
        self._form = NewResearch(settings)
        self._setup = StaticCard("What it will use")
        start = Vertical(self._form, self._setup, id="start")
        self._columns = Columns(self._list, start, panes=[self._list, self._form.question])
        self._loader = Loader(self, self._list.show)

    def compose(self) -> ComposeResult:
        """Lay out the screen."""
        name = text("GraphResearcher", f"bold {PRIMARY}")
        yield Static(join(name, "every finding leads to a verbatim quote", style=MUTED), id="brand")
        yield self._columns
        yield StatusLine()
        yield KeyBar()

    def on_mount(self) -> None:
        """Start in the list, or in the form if the list is empty, and keep the list current."""
        self._columns.go()
        if not self._covered:
            # Not on a thread: keys that are typed meanwhile would miss the form.
            self._list.show(summaries := self._workspace.list_researches())
            if not summaries:
                self.action_new()
        self._show_setup()
        self.set_interval(_SECONDS, self.on_screen_resume)

    def on_screen_resume(self) -> None:
        """Reload the list, unless a research is open."""
        if self.is_active:
            self._loader.request(self._workspace.list_researches)

    @on(Input.Changed)
    @on(Choice.Changed)
    def _show_setup(self) -> None:
        self._setup.describe(None, *setup_summary(self._form))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enable only the actions that apply to the selected research."""
        current = self._list.current
        if action == "install_models":
            return can_install(self._settings) and not self._installing
        if action == "resume":
            return bool(current and current.status in ("interrupted", "failed"))
        return action != "delete" or bool(current)

    def action_install_models(self) -> None:
        """Install the local models, and show the progress. The app can be used meanwhile."""

        async def install() -> None:
            status = self.query_one(StatusLine)
            failure = await install_models(self._settings, lambda line: status.flash(text(line)))
            status.flash(text(failure or "The local models are installed."), failed=bool(failure))
            self._installing = False
            self._show_setup()
            self.refresh_bindings()

        self._installing = True
        self.refresh_bindings()
        self.run_worker(install)

    def action_new(self) -> None:
        """Go to the form."""
        self._columns.go(self._form.question)

    def action_back(self) -> None:
        """Go to the list."""
        self._columns.go(self._list)

    def action_start(self) -> None:
        """Begin the research that the form describes."""
        form = self._form
        settings, question = form.report_settings(), form.question.value
        places, review = form.places, form.review_plan
        if not question.strip():
            self.action_new()
            raise UsageError("Type a question first.")
        self._open(
            lambda cls: cls.start(settings, question, places, review_plan=review),
            new=True,
        )

    @on(Chosen)
    def _chosen(self) -> None:
        self.action_resume(resume=False)

    def action_resume(self, *, resume: bool = True) -> None:
        """Open the selected research, and resume its run."""
        if chosen := self._list.current:
            self._open(lambda cls: cls.open(self._settings, chosen.id), resume=resume)

    def _open(
        self, make: "Callable[[type[Session]], Session]", *, resume: bool = False, new: bool = False
    ) -> None:
        def load() -> "Session":
            from ...agents.session.session import Session

            return make(Session)

        async def wait() -> None:
            try:
                session = await asyncio.to_thread(load)
            except GraphResearcherError as error:
                self.post_message(ShowMessage.of_error(error))
            else:
                self.query_one(StatusLine).flash()
                self._list.select_key(session.graph.id)
                self._columns.go(self._list)
                if new:
                    self._form.question.clear()
                self.post_message(OpenResearch(session, resume))
            self._opening = False

        if not self._opening:
            self._opening = True
            self.query_one(StatusLine).flash(text("Opening…", MUTED))
            self.run_worker(wait)

    def action_delete(self) -> None:
        """Delete the research under the cursor, after asking."""
        if not (chosen := self._list.current):
            return

        def delete() -> list[Summary]:
            self._workspace.delete(chosen.id)
            return self._workspace.list_researches()

        question = f"“{chosen.question}”\n\nIts graph, rulings and report are deleted for good."
        app_of(self).push_screen(
            Confirm("Delete this research?", question),
            lambda agreed: Loader(self, self._list.show).request(delete) if agreed else None,
        )
