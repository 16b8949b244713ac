"""Conflict review: the sides next to each other, and one key for each decision."""

from functools import partial
from importlib import import_module
from itertools import chain

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from ...ontology.errors import UsageError
from ...ontology.records import Node
from ...ontology.values import Verdict
from ...store.views.conflicts import ConflictView, SideView, conflict_views
from ...store.views.findings import best_first
from ...store.views.records import Quote
from ..dialogs.base import Prompt
from ..dialogs.modals import DetailsDialog, QuoteDialog
from ..jobs import JobRunner
from ..loader import Loader
from ..messages import ShowMessage
from ..widgets.card import GAP, StaticCard
from ..widgets.conflicts import (
    DECIDED,
    MOOT,
    OPEN,
    REVIEW,
    ConflictRows,
    decision,
    heading,
    side_entries,
    verdict,
)
from ..widgets.desktop import copy, open_address
from ..widgets.passage import citation
from ..widgets.rows import Moved
from ..widgets.text import hint
from ..widgets.typed_app import app_of
from .base import TabView

_MAX_SIDES = 4  # The most sides shown at once.
_SIDE_WIDTH = 32  # The least width of one side.
_LISTED = "Conflicts will be listed here, the worst first."
_NO_SIDES = "This conflict was imported without its sides."
_NONE = (
    "No conflict has been found. Where sources answer the same question differently, "
    "their sides will be shown here."
)


class ConflictsTab(TabView, can_focus=True):
    """Has the focus itself, and routes keys to the conflict list or the marked side."""

    KEYS_TITLE = "Conflicts"
    LEGEND = [OPEN, DECIDED, REVIEW, MOOT]
    BINDINGS = [
        Binding("space", "rule('prefer')", "prefer", tooltip="Prefer the marked side"),
        Binding("b", "rule('both')", "both", tooltip="Both sides hold"),
        Binding("x", "rule('neither')", "neither", tooltip="Neither side holds"),
        Binding("a", "accept", "accept", tooltip="Accept the Verifier's proposal"),
        Binding("j,down,tab", "side(1)", "side", tooltip="Mark the next side"),
        Binding("k,up,shift+tab", "side(-1)", "Mark the previous side", show=False),
        Binding("l,right", "cycle(1)", "next", tooltip="Next conflict"),
        Binding("h,left", "cycle(-1)", "Previous conflict", show=False),
        Binding("z", "screen.undo", "undo", tooltip="Undo your last ruling"),
        Binding("r", "research", "research", tooltip="Research this conflict further"),
        Binding("n", "note", "note", tooltip="Write a note on this conflict"),
        Binding("s", "skip", "skip", tooltip="Skip to the next open conflict"),
        Binding("enter", "read", "read", tooltip="Read the marked side's quotes in their sources"),
        Binding("i", "inspect", "Show the verdict and all sides in full", show=False),
        Binding("g,home", "end(-1)", "First conflict", show=False),
        Binding("G,end", "end(1)", "Last conflict", show=False),
        Binding("J,pagedown,ctrl+d", "page(1)", "Scroll the marked side down", show=False),
        Binding("K,pageup,ctrl+u", "page(-1)", "Scroll it up", show=False),
        Binding("plus", "zoom", "Hide the list, or show it", show=False),
        Binding("slash", "filter", "Filter the conflicts", show=False),
        Binding("escape", "unfilter", show=False),
        Binding("y", "copy", "Copy the marked side's quotes", show=False),
        Binding("o", "open", "Open its first source", show=False),
    ]

    def __init__(self, jobs: JobRunner) -> None:
        super().__init__(jobs)
        self.conflicts = ConflictRows("Conflicts", _LISTED, id="conflict-list")
        self._point = StaticCard(id="point")
        self._side_cards = [StaticCard() for _ in range(_MAX_SIDES)]
        self._sides = Horizontal(*self._side_cards, id="sides")
        self._verdict = StaticCard("Verdict", id="verdict")
        self._loader = Loader(self, self._show)
        self._marked = 0
        self._first = 0
        self._shown_id: str | None = None
        self._has_selection = False

    def compose(self) -> ComposeResult:
        """Put the list beside the review."""
        yield Horizontal(self.conflicts, Vertical(self._point, self._sides, self._verdict))

    def on_mount(self) -> None:
        """Preload the code for rulings while the user reads."""
        preload = partial(import_module, "...agents.reporter.revising", __package__)
        self.call_after_refresh(self.run_worker, preload, thread=True)

    def take_focus(self) -> None:
        """Focus the tab."""
        self.screen.set_focus(self)

    def reload(self) -> None:
        """Read the conflicts."""
        self._loader.request(partial(conflict_views, self.graph))

    def go_to(self, node: Node) -> None:
        """Show a conflict."""
        self._has_selection = True
        self.conflicts.select_key(node.id)

    def _show(self, conflicts: list[ConflictView]) -> None:
        if conflicts and not self._has_selection:
            self._has_selection = True
            self.conflicts.select_key(next((one for one in conflicts if one.open), conflicts[0]).id)
        self.conflicts.show(conflicts)
        self._draw()

    @property
    def _side(self) -> SideView | None:
        conflict = self.conflicts.current
        return conflict.sides[self._marked] if conflict and conflict.sides else None

    @on(Moved)
    @on(events.Resize)
    def _draw(self) -> None:
        conflict, all_items = self.conflicts.current, self.conflicts.all_items
        left = f"{sum(one.open for one in all_items)} left"
        self.conflicts.set_title(f"Conflicts · {left}" if all_items else "Conflicts")
        if (conflict and conflict.id) != self._shown_id:
            self._shown_id, self._marked = conflict and conflict.id, 0
        sides = conflict.sides if conflict else ()
        place = f"{self.conflicts.position()}, {left}"
        self._point.describe(self._shown_id, *(heading(conflict, place) if conflict else ()))
        self._verdict.describe(self._shown_id, conflict and decision(conflict))
        self._point.display, self._verdict.display = bool(conflict), bool(self._verdict.items)
        width = self.size.width - self.conflicts.outer_size.width * self.conflicts.display
        visible = max(1, min(_MAX_SIDES, width // _SIDE_WIDTH, len(sides)))
        self._first = max(0, min(self._first, self._marked), self._marked - visible + 1)
        self._first = min(self._first, max(0, len(sides) - visible))
        nothing = self.conflicts.placeholder() if all_items else _NONE
        for index, card in enumerate(self._side_cards, self._first):
            card.display = index < self._first + visible
            card.set_class(index == self._marked, "-chosen")
            unseen = len(sides) - visible if index == self._first + visible - 1 else 0
            card.border_subtitle = hint(f"`j` {unseen} more") if unseen > 0 else ""
            if conflict and index < len(sides):
                card.set_title(f"Side {index + 1} of {len(sides)}")
                card.describe(sides[index].id, *side_entries(conflict, sides[index]))
            else:
                card.set_title("Sides")
                card.empty = _NO_SIDES if conflict else nothing
                card.describe(None)

    def on_click(self, event: events.Click) -> None:
        """Mark the side that was clicked."""
        for index, card in enumerate(self._side_cards, self._first):
            if self._side and event.screen_offset in card.region:
                self.action_side(index - self._marked)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enable only the actions that apply to the selected conflict."""
        conflict = self.conflicts.current
        if action in ("filter", "unfilter", "zoom"):
            return True
        if action == "accept":
            return bool(conflict and conflict.proposal and conflict.proposal.verdict != "open")
        needs_side = action in ("side", "read", "open", "page") or parameters == ("prefer",)
        return bool(self._side if needs_side else conflict)

    def action_side(self, by: int) -> None:
        """Mark another side."""
        if conflict := self.conflicts.current:
            self._marked = (self._marked + by) % len(conflict.sides)
            self._draw()

    def action_cycle(self, by: int) -> None:
        """Show the next conflict, or the one before."""
        self.conflicts.action_step(by)
        self._draw()

    def action_end(self, by: int) -> None:
        """Show the first conflict or the last."""
        self.action_cycle(by * len(self.conflicts.items))

    def action_page(self, by: int) -> None:
        """Scroll the marked side."""
        self._side_cards[self._marked - self._first].action_page(by)

    def _next_open(self) -> bool:
        rows, rulings = self.conflicts, self.graph.rulings()
        for step in range(1, len(rows.items)):
            other = rows.items[index := (rows.cursor + step) % len(rows.items)]
            # The list may not yet show a ruling that was made a moment ago.
            ruling = rulings.get(other.id)
            if other.open and (not ruling or ruling.verdict == "open" or ruling == other.ruling):
                self.action_cycle(index - rows.cursor)
                return True
        return False

    def action_skip(self) -> None:
        """Leave this conflict open."""
        if not self._next_open():
            self.post_message(ShowMessage(hint("No other conflict is open.")))

    def action_rule(self, choice: Verdict) -> None:
        """Rule on the conflict, keeping any earlier note."""
        if conflict := self.conflicts.current:
            side = self._side.position if self._side and choice == "prefer" else None
            self.editor.rule(conflict.id, choice, side)
            self._ruled(conflict)

    def action_accept(self) -> None:
        """Make the Verifier's proposal the user's ruling."""
        if conflict := self.conflicts.current:
            self.editor.accept_proposal(conflict.id)
            self._ruled(conflict)

    def _ruled(self, conflict: ConflictView) -> None:
        ruled = verdict(conflict, self.graph.rulings()[conflict.id]).replace("`", "'")
        onward = "" if self._next_open() else " None is left open, and `3` shows the report."
        self.edited(f"Ruled: {ruled}. `z` undoes it.{onward}")

    def action_research(self) -> None:
        """Start a query aimed at the conflict."""
        if conflict := self.conflicts.current:
            self.query_editor.research_conflict(conflict.id)
            self.edited("A query aimed at this conflict was added. `1` shows it.", "search")

    def action_note(self) -> None:
        """Ask for a note."""
        if not (conflict := self.conflicts.current):
            return

        def save(note: str) -> None:
            self.editor.note(conflict.id, note)
            self.edited("The note is saved.")

        note = (conflict.ruling and conflict.ruling.note) or ""
        app_of(self).push_screen(Prompt("Note", save, value=note, about=conflict.point))

    def _quotes(self) -> list[Quote]:
        statements = sorted(self._side.statements if self._side else (), key=best_first)
        quotes = [quote for one in statements for quote in one.said]
        if not quotes:
            raise UsageError("This side was imported without quotes.")
        return quotes

    def action_read(self) -> None:
        """Show the marked side's quotes in their sources."""
        app_of(self).push_screen(QuoteDialog(self.graph, self._quotes()))

    def action_inspect(self) -> None:
        """Show the whole conflict on one page."""
        if conflict := self.conflicts.current:
            sides = ((GAP, GAP, *side_entries(conflict, one)) for one in conflict.sides)
            top = [*self._point.all_items, GAP, *self._verdict.all_items]
            app_of(self).push_screen(DetailsDialog("This conflict", *chain(top, *sides)))

    def action_copy(self) -> None:
        """Copy the marked side's quotes."""
        copy(self, "\n".join(map(citation, self._quotes())))

    def action_open(self) -> None:
        """Open the marked side's first source."""
        open_address(self, self._quotes()[0].url)

    def action_filter(self) -> None:
        """Filter the conflicts."""
        self.conflicts.action_filter()

    def action_unfilter(self) -> None:
        """Show all conflicts, and their list."""
        self.conflicts.set_filter("")
        self.remove_class("-zoomed")
        self.call_after_refresh(self._draw)

    def action_zoom(self) -> None:
        """Give the sides the whole width, or bring the list back."""
        self.toggle_class("-zoomed")
        self.call_after_refresh(self._draw)


TAB = ConflictsTab
