"""A table with the keys that the other panes have."""

from rich.text import Text
from textual.binding import Binding
from textual.widgets import DataTable

from .filter import Filter
from .typed_app import app_of


class FilteredTable(DataTable[Text]):
    """A subclass implements `apply_filter`.

    Attributes:
        filter_text: Only rows that contain all of its words are shown.
    """

    KEYS_TITLE = "In the table"
    BINDINGS = [
        Binding("j", "cursor_down", show=False),
        Binding("k", "cursor_up", show=False),
        Binding("l", "cursor_right", "Next column", show=False),
        Binding("h", "cursor_left", "Previous column", show=False),
        Binding("g", "scroll_top", show=False),
        Binding("G", "scroll_bottom", show=False),
        Binding("slash", "filter", "filter", tooltip="Filter the rows"),
        Binding("escape", "unfilter", "clear filter"),
    ]

    filter_text = ""

    def apply_filter(self) -> None:
        """Show the rows that match `filter_text`."""
        raise NotImplementedError

    def matches(self, row_text: str) -> bool:
        """Return whether a row's text has all words of the filter."""
        folded = row_text.casefold()
        return all(word in folded for word in self.filter_text.casefold().split())

    def set_filter(self, words: str) -> None:
        """Set the filter."""
        self.filter_text = words.strip()
        self.apply_filter()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Pass `esc` on to the panes while there is no filter."""
        return action != "unfilter" or bool(self.filter_text)

    def action_filter(self) -> None:
        """Ask for words that a row must contain."""
        app_of(self).push_screen(Filter(self.filter_text, self.set_filter))

    def action_unfilter(self) -> None:
        """Show all rows."""
        self.set_filter("")
