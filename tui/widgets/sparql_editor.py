"""The SPARQL editor, with highlighting and completion of the vocabulary."""

import re
from functools import cache

from pygments.lexers.rdf import SparqlLexer  # pyright: ignore[reportMissingTypeStubs]
from pygments.token import Comment, Keyword, Literal, Name
from rich.style import Style
from rich.text import Text
from textual import on
from textual.binding import Binding
from textual.color import Color
from textual.widgets import TextArea

from ...ontology.node import properties
from ...ontology.records import CLASSES
from ...ontology.terms import PREFIXES, shorten
from .text import text
from .typed_app import app_of

_COLOURS = (
    (Keyword, "text-primary"),
    (Name.Function, "text-primary"),
    (Name.Variable, "text-accent"),
    (Name, "text-secondary"),
    (Literal, "text-success"),
)
_WORD = re.compile(r"[?$]\w*$|\w+:\w*$|\w{2,}$")
_KEYWORDS = (
    "SELECT WHERE FILTER OPTIONAL ORDER GROUP LIMIT OFFSET DISTINCT CONSTRUCT DESCRIBE VALUES "
    "HAVING UNION MINUS EXISTS COUNT CONTAINS"
)
_LISTED = 6
_LEXER = SparqlLexer()


@cache
def _terms() -> list[str]:
    iris = {*CLASSES, *(one.iri for kind in CLASSES.values() for one in properties(kind).values())}
    names = sorted(map(shorten, iris), key=lambda name: (len(name), name))
    return [*(f"{prefix}:" for prefix in PREFIXES), *names, *_KEYWORDS.split()]


def completions(query: str, word: str) -> list[str]:
    """Return the terms, keywords or query variables that start with a word."""
    candidates = re.findall(r"[?$]\w+", query) if word[0] in "?$" else _terms()
    return [one for one in dict.fromkeys(candidates) if one.startswith(word) and one != word]


class SparqlEditor(TextArea):
    """Shows the first completion after the cursor, and the others in its frame."""

    KEYS_TITLE = "In the editor"
    BINDINGS = [
        Binding("tab", "complete", "complete", tooltip="Take the completion"),
        Binding("ctrl+n", "other", "Offer the next completion", show=False),
    ]

    def __init__(self, query: str) -> None:
        self._completions: list[str] = []
        self._word = ""
        super().__init__(query, show_line_numbers=True, highlight_cursor_line=False)
        self.border_title = "Query"
        self.cursor_blink = False

    def get_line(self, line_index: int) -> Text:
        """Colour a line in the colours of the app's theme."""
        line = super().get_line(line_index)
        for start, token, words in _LEXER.get_tokens_unprocessed(line.plain + "\n"):
            name = next((name for kind, name in _COLOURS if token in kind), None)
            colour = name and Color.parse(app_of(self).theme_variables[name]).rich_color
            style = Style(color=colour or None, bold=token in Keyword, dim=token in Comment)
            line.stylize(style, start, start + len(words))
        return line

    @on(TextArea.SelectionChanged)
    def update_suggestion(self) -> None:
        """Suggest completions for the word before the cursor."""
        row, column = self.cursor_location
        line = self.document.get_line(row) if row < self.document.line_count else ""
        found = _WORD.search(line[:column][-80:])
        self._word = found.group() if found and not line[column : column + 1].isalnum() else ""
        self._completions = completions(self.text, self._word) if self._word else []
        self._show_completions()

    def _show_completions(self) -> None:
        self.suggestion = self._completions[0][len(self._word) :] if self._completions else ""
        self.border_subtitle = text("  ".join(self._completions[:_LISTED]))
        if self.is_mounted:
            self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Pass tab on to the panes while there is no suggestion."""
        return action not in ("complete", "other") or bool(self.suggestion)

    def action_complete(self) -> None:
        """Insert the suggestion."""
        self.insert(self.suggestion)

    def action_other(self) -> None:
        """Suggest the next completion."""
        self._completions = [*self._completions[1:], self._completions[0]]
        self._show_completions()
