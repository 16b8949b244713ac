"""The sources, with their quality and what depends on each."""

from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding

from ...ontology.errors import UsageError
from ...ontology.plurals import counted
from ...ontology.records import Node
from ...store.views.sources import excerpt, source_views
from ..feed import Feed
from ..screens.dialogs import Prompt
from ..screens.sheets import Reading
from ..widgets.card import Card
from ..widgets.columns import Columns
from ..widgets.owner import app_of
from ..widgets.rows import Chosen, Moved
from ..widgets.sources import DISTRUSTED, SourceRows, details, impact
from ..work import Work
from .base import Tab


class SourcesTab(Tab):
    """Shows what a source holds up before the user distrusts it."""

    KEYS_TITLE = "Sources"
    LEGEND = [DISTRUSTED]
    BINDINGS = [
        Binding("i", "impact", "impact", tooltip="Show what would lose its support"),
        Binding("d", "distrust", "distrust", tooltip="Distrust this source"),
        Binding("d", "trust", "trust again", tooltip="Trust it again"),
        Binding("D", "explain", "Distrust it, with a note", show=False),
        Binding("enter", "read", "read", tooltip="Read its stored text", priority=True),
    ]

    def __init__(self, work: Work) -> None:
        super().__init__(work)
        self.sources = SourceRows("Sources", "Each source will be listed here as it is found.")
        self._card = Card("Details", "A source's quality, date and copies will be shown here.")
        self._columns = Columns(self.sources, self._card, panes=[self.sources, self._card])
        self._feed = Feed(self, self.sources.show)
        self._impact = False

    def compose(self) -> ComposeResult:
        """Lay out the two panes."""
        yield self._columns

    def enter(self) -> None:
        """Take the focus."""
        self._columns.go()

    def reload(self) -> None:
        """Read the sources."""
        self._feed.request(partial(source_views, self.graph))

    def arrive(self, node: Node) -> None:
        """Select a source."""
        self.sources.want(node.id)
        self._columns.go(self.sources)

    @on(Moved)
    def _describe(self) -> None:
        view = self.sources.current
        entries = (impact if self._impact else details)(view) if view else ()
        name = view and (view.source.title or view.source.publisher)
        self._card.entitle(f"What depends on: {name or 'it'}" if self._impact else "Details")
        self._card.describe((view and view.source.id, self._impact), *entries)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Offer to distrust a source, or to trust it again."""
        view = self.sources.current
        if view and action in ("distrust", "explain", "trust"):
            return bool(view.distrust) == (action == "trust")
        return bool(view)

    def action_impact(self) -> None:
        """Turn between the details and the sentences. A hidden pane is shown first."""
        hidden = not self._card.display
        self._impact = hidden or not self._impact
        self._describe()
        if hidden:
            self._columns.go(self._card)

    def action_distrust(self, note: str = "") -> None:
        """Set aside all that the source says."""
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
        """Let the source count again."""
        if view := self.sources.current:
            self.editor.restore(view.source.id)
            self.edited("Trusted again. The report follows.")

    @on(Chosen)
    def _chosen(self) -> None:
        app_of(self).simulate_key("enter")

    def action_read(self) -> None:
        """Show the stored text."""
        view = self.sources.current
        if not (view and view.document):
            raise UsageError("No text of this source is stored.")
        app_of(self).push_screen(Reading(self.graph, [excerpt(self.graph, view.document.id)]))


TAB = SourcesTab
