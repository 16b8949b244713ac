"""The full-screen app: the home screen, and one open research at a time."""

import asyncio
import os
import signal
import threading
from collections.abc import Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from textual import events, on
from textual.actions import ActionParseResult
from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import ModalScreen, Screen

from ..agents.settings import Settings
from ..ontology.errors import GraphResearcherError
from .key_order import KeyOrder
from .messages import GoHome, OpenResearch, ShowMessage
from .preferences import Preferences
from .themes import INK, PAPER
from .widgets.footer import StatusLine

if TYPE_CHECKING:
    from ..agents.session.session import Session

_PALETTE = "Find a command by name"
_USER_INPUT = (events.Key, events.MouseDown, events.MouseScrollDown, events.MouseScrollUp)


class ResearchApp(App[None]):
    """The state and keys that all screens share.

    Attributes:
        input_count: The number of key presses and mouse actions so far.
    """

    TITLE = "GraphResearcher"
    CSS_PATH = ["app.tcss", "screens/home.tcss"]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (100, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]
    KEYS_TITLE = "Everywhere"
    BINDINGS = [
        Binding("question_mark,f1", "help", "help", tooltip="Show the keys"),
        Binding("q", "quit", "quit", tooltip="Quit. A run that is under way can be resumed"),
        Binding("ctrl+q", "quit", "quit", tooltip="Quit, also from a text field", priority=True),
        Binding("ctrl+c", "quit", show=False),
        Binding("ctrl+p,colon", "command_palette", _PALETTE, show=False),
        Binding("T", "change_theme", "Choose a theme", show=False),
    ]

    def __init__(
        self, settings: Settings, session: "Session | None" = None, *, resume: bool = False
    ) -> None:
        colourless = bool(os.environ.get("NO_COLOR"))
        # Under NO_COLOR, Textual still sends greys unless it is in ANSI mode.
        super().__init__(ansi_color=colourless or None)
        self.settings = settings
        self.input_count = 0
        self._key_order = KeyOrder(self)
        self._preferences = Preferences(settings.home)
        self._initial = session and OpenResearch(session, resume)
        self.register_theme(INK)
        self.register_theme(PAPER)
        chosen = "ansi-dark" if colourless else self._preferences.theme
        self.theme = self._theme_at_start = chosen if chosen in self.available_themes else INK.name

    def get_default_screen(self) -> Screen[None]:
        """Start on the home screen. An open research is pushed on top of it."""
        from .screens.home import Home

        return Home(self.settings, covered=bool(self._initial))

    async def on_mount(self) -> None:
        """Open the research that was given."""
        self.theme_changed_signal.subscribe(self, lambda _: self._keep_theme())
        if self._initial:
            await self._open(self._initial)

    def _keep_theme(self) -> None:
        if self.theme != self._theme_at_start:
            self._theme_at_start = ""
            self._preferences.remember_theme(self.theme)

    @on(OpenResearch)
    async def _open(self, message: OpenResearch) -> None:
        from .screens.research import ResearchScreen

        message.session.graph.reader.before_read = self._key_order.reads.wait
        await self.push_screen(
            ResearchScreen(message.session, lambda: self.input_count, resume=message.resume)
        )

    @on(GoHome)
    async def _go_home(self) -> None:
        while len(self.screen_stack) > 1:
            await self.pop_screen()
        self.screen.post_message(events.ScreenResume())

    @on(ShowMessage)
    def _show_message(self, message: ShowMessage) -> None:
        lines = (line for screen in self.screen_stack[::-1] for line in screen.query(StatusLine))
        if line := next(lines, None):
            line.flash(message.content, failed=message.failed)

    async def on_event(self, event: events.Event) -> None:
        """Keep keys in order, and count user input."""
        is_typed = isinstance(event, events.Key | events.Paste) and not event.is_forwarded
        if is_typed and not self._key_order.admits(event):
            return
        if isinstance(event, _USER_INPUT) and not event.is_forwarded:
            self.input_count += 1
        await super().on_event(event)

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """Run a key's action, and show an expected error in the status line."""
        try:
            return await super().run_action(action, default_namespace, namespaces)
        except GraphResearcherError as error:
            self.post_message(ShowMessage.of_error(error))
            return True

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        """List the active key bindings in the command palette."""
        seen = {_PALETTE}
        for node, binding, enabled, _ in screen.active_bindings.values():
            moves = binding.action.startswith(("step", "page", "end", "cursor"))
            ours = type(node).__module__.startswith(__package__ or "")
            title = binding.tooltip or binding.description
            if title and enabled and ours and not moves and title not in seen:
                seen.add(title)
                run = partial(self.run_action, binding.action, node)
                yield SystemCommand(title, f"Key: {self.get_key_display(binding)}", run)

    def action_help(self) -> None:
        """Show the key bindings of the current screen."""
        from .screens.help import Help

        if not isinstance(self.screen, ModalScreen):
            self.push_screen(Help(self.screen))


def launch(settings: Settings, session: "Session | None" = None, *, resume: bool = False) -> None:
    """Run the app until the user quits, then close the session.

    A new run starts automatically. With `resume`, an unfinished one does too.
    """
    app = ResearchApp(settings, session, resume=resume)

    async def run() -> None:
        if threading.current_thread() is threading.main_thread():
            loop = asyncio.get_running_loop()
            signal.signal(
                signal.SIGTERM, lambda _signal, _frame: loop.call_soon_threadsafe(app.exit)
            )
        await app.run_async()

    asyncio.run(run())
    if app.return_code:
        raise GraphResearcherError("The app stopped on the error above. The research is saved.")
