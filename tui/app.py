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
from .messages import GoHome, Open, Say
from .preferences import Preferences
from .priority import favour_the_screen, key_answered, key_pressed
from .themes import INK, PAPER
from .widgets.footer import StatusLine
from .widgets.text import text

if TYPE_CHECKING:
    from ..agents.session.session import Session

_PALETTE = "Find a command by name"
_TOUCHES = (events.Key, events.MouseDown, events.MouseScrollDown, events.MouseScrollUp)


class ResearchApp(App[None]):
    """Holds what all screens share.

    Attributes:
        touches: How many keys and clicks there have been.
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
        # With the terminal's own colours, Textual sends none at all. Otherwise it sends greys.
        super().__init__(ansi_color=colourless or None)
        self.settings = settings
        self.touches = 0
        self._preferences = Preferences(settings.home)
        self._first = session and Open(session, resume)
        self.register_theme(INK)
        self.register_theme(PAPER)
        chosen = "ansi-dark" if colourless else self._preferences.theme
        self.theme = self._theme_at_start = chosen if chosen in self.available_themes else INK.name

    def get_default_screen(self) -> Screen[None]:
        """Start at home. It lies beneath an open research."""
        from .screens.home import Home

        return Home(self.settings, covered=bool(self._first))

    async def on_mount(self) -> None:
        """Open the research that was given."""
        self.theme_changed_signal.subscribe(self, lambda _: self._keep_theme())
        if self._first:
            await self._open(self._first)

    def _keep_theme(self) -> None:
        if self.theme != self._theme_at_start:
            self._theme_at_start = ""
            self._preferences.remember_theme(self.theme)

    @on(Open)
    async def _open(self, message: Open) -> None:
        from .screens.desk import Desk

        await self.push_screen(Desk(message.session, lambda: self.touches, resume=message.resume))

    @on(GoHome)
    async def _go_home(self) -> None:
        while len(self.screen_stack) > 1:
            await self.pop_screen()
        self.screen.post_message(events.ScreenResume())

    @on(Say)
    def _say(self, message: Say) -> None:
        lines = (line for screen in self.screen_stack[::-1] for line in screen.query(StatusLine))
        if line := next(lines, None):
            line.flash(message.content, failed=message.failed)

    async def on_event(self, event: events.Event) -> None:
        """Count what the user does, and put it before the agents' work."""
        if isinstance(event, _TOUCHES) and not event.is_forwarded:
            self.touches += 1
            key_pressed()
        await super().on_event(event)

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """Run what a key stands for. If it is refused, say why and carry on."""
        try:
            return await super().run_action(action, default_namespace, namespaces)
        except GraphResearcherError as error:
            self.post_message(Say(text(str(error)), failed=True))
            return True
        finally:
            self.call_after_refresh(key_answered)

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        """Offer each key that works now as a command."""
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
        """Show the keys of what is on the screen."""
        from .screens.help import Help

        if not isinstance(self.screen, ModalScreen):
            self.push_screen(Help(self.screen))


def launch(settings: Settings, session: "Session | None" = None, *, resume: bool = False) -> None:
    """Show the app until the user quits. It closes the session.

    A run that has just been begun starts by itself, and with `resume` so does an unfinished one.
    """
    app = ResearchApp(settings, session, resume=resume)

    async def run() -> None:
        if threading.current_thread() is threading.main_thread():
            loop = asyncio.get_running_loop()
            signal.signal(
                signal.SIGTERM, lambda _signal, _frame: loop.call_soon_threadsafe(app.exit)
            )
        await app.run_async()

    favour_the_screen()
    asyncio.run(run())
    if app.return_code:
        raise GraphResearcherError("The app stopped on the error above. The research is saved.")
