"""The form for a new research."""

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
from ...agents.session.places import Places
from ...agents.settings import Settings
from ...ontology.errors import UsageError
from .choice import Choice
from .suggesters import BackendSuggester, PathSuggester

_LIMITS = "site:a.org -site:b.com since:30d until:2026"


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
        self._folders = _input("Folders or files, with commas between them", PathSuggester())
        self._web = Choice("only without folders", "always", value="only without folders")
        self._search = _input("Such as wikipedia, or a page's address", BackendSuggester())
        self._limits = _input(f"Such as {_LIMITS}")
        self._depth = Choice("quick", "standard", "deep", value=settings.depth)
        self._plan = Choice("start at once", "review it first", value="start at once")
        self._length = _input("Words; empty for what the depth gives")
        self._outline = _input("A file with your own headings", PathSuggester())
        self._style = _input("How to write: audience, tone, tables")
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
            self._fields |= {"Length": self._length, "Outline": self._outline, "Style": self._style}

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

    def report_settings(self) -> Settings:
        """Return the settings with length, outline and style too, or raise UsageError."""
        settings, outline = self.settings, self._outline.value.strip()
        words = re.sub(r"[\s,.']|words?", "", self._length.value)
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


def _input(placeholder: str, suggester: Suggester | None = None) -> Input:
    return Input(placeholder=placeholder, compact=True, suggester=suggester, select_on_focus=False)


def _words(typed: str) -> list[str]:
    """Split at spaces, and at commas that are not part of an address."""
    words = (one.strip(",") for one in typed.split())
    return [part for one in words for part in ([one] if "/" in one else one.split(",")) if part]
