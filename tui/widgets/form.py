"""The form for a new research, and what it will use."""

import os
from dataclasses import replace
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.suggester import Suggester
from textual.widgets import Input, Static

from ...agents.settings import OPENAI_URL, Settings, bare_url
from .card import GAP, Entry, paragraph, table
from .choice import Choice
from .text import MUTED, hint, join, site, text


class PathSuggester(Suggester):
    """Completes the last path of a list."""

    def __init__(self) -> None:
        super().__init__(use_cache=False, case_sensitive=True)

    async def get_suggestion(self, value: str) -> str | None:
        """Complete the value with the first matching file name."""
        folder, start = os.path.split(os.path.expanduser(value.rpartition(",")[2].lstrip()))
        try:
            names = os.listdir(folder or ".")
        except (OSError, ValueError):
            return None
        fitting = (one for one in names if one.startswith(start) and (start or one[0] != "."))
        if not (name := min(fitting, default="")) or not name.isprintable():
            return None
        return value + name[len(start) :] + os.sep * os.path.isdir(os.path.join(folder, name))


class NewResearch(Vertical):
    """Question, folders, web, depth and plan review."""

    KEYS_TITLE = "In the form"
    BINDINGS = [
        Binding("enter", "screen.start", "start", tooltip="Start the research", priority=True),
        Binding("tab,down", "cycle(1)", "next field"),
        Binding("escape", "screen.back", "list", tooltip="Go to the list of researches"),
        Binding("shift+tab,up", "cycle(-1)", "Previous field", show=False),
    ]

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.border_title = "New research"
        self._settings = settings
        self.question = Input(placeholder="What do you want to find out?", compact=True)
        self._folders = Input(
            placeholder="Folders or files, with commas between them",
            compact=True,
            suggester=PathSuggester(),
            select_on_focus=False,
        )
        self._web = Choice("only without folders", "always", value="only without folders")
        self._depth = Choice("quick", "standard", "deep", value=settings.depth)
        self._plan = Choice("start at once", "review it first", value="start at once")
        self._fields = {
            "Question": self.question,
            "Folders": self._folders,
            "Web": self._web,
            "Depth": self._depth,
            "Plan": self._plan,
        }

    def compose(self) -> ComposeResult:
        """Put each field beside its label."""
        for label, field in self._fields.items():
            with Horizontal(id="first" if field is self.question else None):
                yield Static(label, classes="label")
                yield field

    @property
    def settings(self) -> Settings:
        """The settings with the chosen depth."""
        return replace(self._settings, depth=self._depth.value)

    @property
    def docs(self) -> tuple[Path, ...]:
        """The folders and files. A name with a comma in it is taken whole if it exists."""
        typed = self._folders.value.strip()
        names = [typed] if os.path.exists(os.path.expanduser(typed)) else typed.split(",")
        return tuple(Path(os.path.expanduser(one.strip())) for one in names if one.strip())

    @property
    def web(self) -> bool:
        """Whether the web is searched."""
        return self._web.value == "always" or not self.docs

    @property
    def review_plan(self) -> bool:
        """Whether the first queries wait to be accepted."""
        return self._plan.value == "review it first"

    def action_cycle(self, by: int) -> None:
        """Go to the next field, or the one before."""
        fields = list(self._fields.values())
        at = next((n for n, field in enumerate(fields) if field.has_focus), 0)
        self.screen.set_focus(fields[(at + by) % len(fields)])

    def describe_setup(self) -> list[Entry]:
        """Describe the engine and search that will be used, and how to enable others."""
        settings, more = self.settings, list[str]()
        if settings.chosen_engine == "llm":
            server = site(bare_url(settings.openai_base_url or OPENAI_URL))
            engine = ("llm", f"{settings.model} at {server}, which is sent passages of the sources")
        else:
            engine = ("offline", "needs no key or model, and reports in quotes")
            more.append("For prose set `OPENAI_API_KEY`, or `OPENAI_BASE_URL` for a local model.")
        if not self.web:
            search = ("your files", "nothing goes to a search service")
        else:
            key = "with your key" if settings.tavily_api_key else "keyless, so rate-limited"
            search = ("your files and the web" if self.docs else "the web", f"Tavily, {key}")
            if not settings.tavily_api_key:
                more.append("For web search without that limit set `TAVILY_API_KEY`.")
        if not self.docs:
            more.append("Folders may hold Markdown, text, HTML, PDF and docx files.")
        rounds = "1 round" if settings.rounds == 1 else f"up to {settings.rounds} rounds"
        return [
            table(
                ("Engine", join(text(engine[0], "bold"), engine[1], by=": ")),
                ("Search", join(text(search[0], "bold"), search[1], by=": ")),
                ("Depth", f"{settings.breadth} first queries, {rounds}"),
            ),
            GAP,
            *(paragraph(hint(one, MUTED)) for one in more),
            paragraph(hint("`graphresearcher doctor` shows the settings and tries them.", MUTED)),
        ]
