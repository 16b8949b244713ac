"""The sources, with their quality and what depends on each."""

from functools import partial

from textual import on
from textual.binding import Binding

from ...agents.editing.corrections import SOURCE_FIELDS, correct_source
from ...ontology.errors import UsageError
from ...ontology.plurals import counted
from ...ontology.records import Node
from ...store.views.sources import excerpt, source_views
from ..dialogs.base import Prompt
from ..dialogs.forms import FormDialog
from ..dialogs.modals import QuoteDialog
from ..jobs import JobRunner
from ..loader import Loader
from ..widgets.card import Card
from ..widgets.columns import Columns
from ..widgets.rows import Chosen, Moved
from ..widgets.sources import DISTRUSTED, SourceRows, details, impact
from ..widgets.typed_app import app_of
from .base import TabView


class SourcesTab(TabView):
    """Lists the sources, and shows which sentences depend on each."""

    KEYS_TITLE = "Sources"
    LEGEND = [DISTRUSTED]
    BINDINGS = [
        Binding("i", "impact", "impact", tooltip="Show what would lose its support"),
        Binding("d", "distrust", "distrust", tooltip="Distrust this source"),
        Binding("d", "trust", "trust again", tooltip="Trust it again"),
        Binding("D", "explain", "Distrust it, with a note", show=False),
        Binding("e", "correct", "correct", tooltip="Correct its title, authors, date or address"),
        Binding("enter", "read", "read", tooltip="Read its stored text", priority=True),
    ]

    def __init__(self, jobs: JobRunner) -> None:
        super().__init__(jobs)
        self.sources = SourceRows("Sources", "Each source will be listed here as it is found.")
        self._card = Card("Details", "A source's quality, date and copies will be shown here.")
        self.columns = Columns(self.sources, self._card, panes=[self.sources, self._card])
        self._loader = Loader(self, self.sources.update)
        self._impact = False

    def reload(self) -> None:
        """Read the sources."""
        self._loader.request(partial(source_views, self.graph))

    def go_to(self, node: Node) -> None:
        """Select a source."""
        self.sources.select_key(node.id)
        self.columns.go(self.sources)

    @on(Moved)
    def _describe(self) -> None:
        view = self.sources.current
        entries = (impact if self._impact else details)(view) if view else ()
        name = view and (view.source.title or view.source.publisher)
        self._card.set_title(f"What depends on: {name or 'it'}" if self._impact else "Details")
        self._card.describe((view and view.source.id, self._impact), *entries)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enable either distrusting the selected source or trusting it again."""
        view = self.sources.current
        if view and action in ("distrust", "explain", "trust"):
            return bool(view.distrust) == (action == "trust")
        return bool(view)

    def action_impact(self) -> None:
        """Switch between the source's details and its dependent sentences."""
        hidden = not self._card.display
        self._impact = hidden or not self._impact
        self._describe()
        if hidden:
            self.columns.go(self._card)

    def action_distrust(self, note: str = "") -> None:
        """Set aside all of the source's statements."""
        if view := self.sources.current:
            self.editor.reject(view.source.id, note or None)
            gone = counted(view.statements, "statement")
            copies = " Its copies still count." if view.copies else ""
            self.edited(f"Distrusted: {gone} set aside.{copies} `z` undoes it.")

    def action_explain(self) -> None:
        """Ask why the source is distrusted."""
        about = "Why? The note is kept with your ruling."
        app_of(self).push_screen(Prompt("Distrust this source", self.action_distrust, about=about))

    def action_trust(self) -> None:
        """Undo the distrust."""
        if view := self.sources.current:
            self.editor.restore(view.source.id)
            self.edited("Trusted again. Updating the report.")

    def action_correct(self) -> None:
        """Ask for the source's details."""
        if not (view := self.sources.current):
            return

        def save(values: list[str]) -> None:
            typed = dict(zip(SOURCE_FIELDS, values, strict=True))
            changed = {field: value for field, value in typed.items() if value != shown[field]}
            if correct_source(self.graph, view.source.id, changed):
                self.edited("The source is corrected. `z` undoes it.")

        shown = {field: str(getattr(view.source, field) or "") for field in SOURCE_FIELDS}
        fields = {label: shown[field] for field, label in SOURCE_FIELDS.items()}
        about = "Separate authors with ;. Write the date as 2024, 2024-05 or 2024-05-02."
        app_of(self).push_screen(FormDialog("Correct this source", fields, save, about=about))

    @on(Chosen)
    def _chosen(self) -> None:
        app_of(self).simulate_key("enter")

    def action_read(self) -> None:
        """Show the stored text."""
        view = self.sources.current
        if not (view and view.document):
            raise UsageError("No text of this source is stored.")
        app_of(self).push_screen(QuoteDialog(self.graph, [excerpt(self.graph, view.document.id)]))


TAB = SourcesTab
