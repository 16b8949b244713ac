"""The form for a new research, and what it will use."""

import os
import re
from dataclasses import replace
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.suggester import Suggester
from textual.widgets import Input, Static

from ...agents.headings import read_outline_file
from ...agents.meaning.catalog import can_install, models_folder
from ...agents.search import registry
from ...agents.session.places import Places
from ...agents.settings import OPENAI_URL, Settings, bare_url
from ...ontology.errors import UsageError
from ...ontology.plurals import counted
from .card import GAP, Entry, paragraph, table
from .choice import Choice
from .text import MUTED, hint, join, site, text

_LIMITS = "site:a.org -site:b.com since:30d until:2026"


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


class BackendSuggester(Suggester):
    """Completes the last name of a list of back ends."""

    def __init__(self) -> None:
        super().__init__(case_sensitive=True)

    async def get_suggestion(self, value: str) -> str | None:
        """Return the text with the first name that fits."""
        start = re.split(r"[\s,]", value)[-1]
        fitting = (name for name in registry.names() if start and name.startswith(start))
        return next((value + name[len(start) :] for name in fitting), None)


class NewResearch(Vertical):
    """Question, sources, depth and plan review, and with a model how to write."""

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
        self._search = Input(
            placeholder="Such as wikipedia, or a page's address",
            compact=True,
            suggester=BackendSuggester(),
            select_on_focus=False,
        )
        self._limits = Input(placeholder=f"Such as {_LIMITS}", compact=True, select_on_focus=False)
        self._depth = Choice("quick", "standard", "deep", value=settings.depth)
        self._words = Input(placeholder="Words; empty for what the depth gives", compact=True)
        self._outline = Input(
            placeholder="A file with your own headings",
            compact=True,
            suggester=PathSuggester(),
            select_on_focus=False,
        )
        self._style = Input(
            placeholder="How to write: audience, tone, tables", compact=True, select_on_focus=False
        )
        self._plan = Choice("start at once", "review it first", value="start at once")
        self._fields = {
            "Question": self.question,
            "Folders": self._folders,
            "Web": self._web,
            "Search": self._search,
            "Limits": self._limits,
            "Depth": self._depth,
            "Plan": self._plan,
        }
        if settings.chosen_engine == "llm":  # The offline engine only quotes.
            self._fields |= {"Length": self._words, "Outline": self._outline, "Style": self._style}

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

    def with_wishes(self) -> Settings:
        """Return the settings with length, outline and style too, or raise UsageError."""
        settings, outline = self.settings, self._outline.value.strip()
        words = re.sub(r"[\s,.']|words?", "", self._words.value)
        if words and not (words.isdecimal() and len(words) < 10):
            raise UsageError("Give the length as a number of words, such as 3000.")
        return replace(
            settings,
            words=int(words) if words else settings.words,
            outline=read_outline_file(Path(outline)) if outline else settings.outline,
            instructions=self._style.value.strip() or settings.instructions,
        )

    @property
    def docs(self) -> tuple[Path, ...]:
        """The folders and files. A name with a comma in it is taken whole if it exists."""
        typed = self._folders.value.strip()
        names = [typed] if os.path.exists(os.path.expanduser(typed)) else typed.split(",")
        return tuple(Path(os.path.expanduser(one.strip())) for one in names if one.strip())

    @property
    def places(self) -> Places:
        """The chosen sources and limits. Raises UsageError if they cannot be read."""
        limits: dict[str, list[str]] = {"site": [], "-site": [], "since": [], "until": []}
        for word in _words(re.sub(r": +", ":", self._limits.value)):
            name, _, value = word.partition(":")
            if name.lower() not in limits:
                raise UsageError(f"{word!r} is not a limit. Write them as {_LIMITS}")
            limits[name.lower()].append(value)
        sites, excluded, since, until = limits.values()
        wanted = _words(self._search.value)
        return Places.of(
            self.docs,
            web=self._web.value == "always",
            urls=[one for one in wanted if "/" in one],
            search=[one.lower() for one in wanted if "/" not in one],
            sites=sites,
            exclude_sites=excluded,
            since=since[-1] if since else None,
            until=until[-1] if until else None,
        )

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
        reading = (
            "local models, on this machine"
            if models_folder(settings)
            else "plain, by matching words"
        )
        if can_install(settings):
            reading = "plain, by matching words"
            more.insert(0, "`F2` installs the local models (800 MB), which read for meaning.")
        try:
            places = self.places
            registry.check(places.engines, settings)
        except UsageError as error:
            search = ("not yet valid", str(error))
        else:
            search = _describe(places, settings)
            if "tavily" in places.engines and not settings.tavily_api_key:
                more.append("For web search without that limit set `TAVILY_API_KEY`.")
        if not self.docs:
            more.append("Folders may hold PDFs, office files, mail, HTML and text.")
        rounds = "1 round" if settings.rounds == 1 else f"up to {settings.rounds} rounds"
        return [
            table(
                ("Engine", join(text(engine[0], "bold"), engine[1], by=": ")),
                ("Reading", reading),
                ("Search", join(text(search[0], "bold"), search[1], by=": ")),
                ("Depth", f"{settings.breadth} first queries, {rounds}"),
            ),
            GAP,
            *(paragraph(hint(one, MUTED)) for one in more),
            paragraph(hint("`graphresearcher doctor` shows the settings and tries them.", MUTED)),
        ]


def _words(typed: str) -> list[str]:
    """Split at spaces, and at commas that are not part of an address."""
    words = (one.strip(",") for one in typed.split())
    return [part for one in words for part in ([one] if "/" in one else one.split(",")) if part]


def _describe(places: Places, settings: Settings) -> tuple[str, str]:
    """Return what is searched, and by which services."""
    parts = {
        "your files": places.docs,
        counted(len(places.urls), "page"): places.urls,
        "the web": places.engines,
    }
    key = "with your key" if settings.tavily_api_key else "keyless, so rate-limited"
    services = (f"Tavily, {key}" if name == "tavily" else name for name in places.engines)
    return (
        " and ".join(part for part, chosen in parts.items() if chosen),
        "; ".join(services) or "nothing goes to a search service",
    )
