"""Walks through the least certain sentences, each with its quotes, for the user to sign off."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.binding import Binding

from ...ontology.plurals import counted
from ...ontology.values import CheckMethod
from ...store import GraphManager
from ...store.views.report import SentenceView
from ..widgets.card import GAP, StaticCard, paragraph, table
from ..widgets.passage import Passage
from ..widgets.text import WARN, join, text
from .base import FullScreenDialog

_METHODS: dict[CheckMethod | None, str] = {
    "verbatim": "it is the quote, word for word",
    "exact": "its figures, dates and names, by code",
    "plain": "its figures, dates, names and wording, by code. No model read it",
    "local_models": "its figures, dates and names by code, its meaning by a local model",
    "model": "its figures, dates and names by code, its meaning by the language model",
    None: "how is not recorded",
}


class ReviewDialog(FullScreenDialog):
    """Calls `sign_off` with the id of each approved sentence, and `show` to leave for one."""

    BINDINGS = [
        Binding("space", "sign_off", "sign off"),
        Binding("s,l,right", "cycle_sentence(1)", "skip"),
        Binding("h,left", "cycle_sentence(-1)", "Previous sentence", show=False),
        Binding("enter", "show", "edit it"),
    ]

    def __init__(
        self,
        graph: GraphManager,
        waiting: Sequence[SentenceView],
        sign_off: Callable[[str, int], object],
        show: Callable[[str], object],
    ) -> None:
        super().__init__()
        self._waiting, self._index = list(waiting), 0
        self._sign_off, self._show = sign_off, show
        self._card = StaticCard(id="reviewed")
        self._passage = Passage(graph, "This sentence cites nothing. It is shown as your own.")

    def content(self) -> ComposeResult:
        """Put the sentence above its quote."""
        yield from (self._card, self._passage)

    def on_mount(self) -> None:
        """Show the first sentence."""
        self.action_cycle_sentence(0)

    def action_cycle_sentence(self, by: int) -> None:
        """Show the next sentence or the previous one."""
        self._index = (self._index + by) % len(self._waiting)
        one = self._waiting[self._index]
        cautions = (
            "it is an inference" if one.kind == "inference" else None,
            "it rests on an open conflict" if one.contested else None,
            "it has one independent source" if one.single_source else None,
        )
        checked = bool(one.citations) and one.flag != "unchecked"
        self._card.set_title(f"Sign off · {counted(len(self._waiting), 'sentence')} left")
        self._card.describe(
            one.id,
            paragraph(text(one.text, "bold")),
            GAP,
            table(
                ("Flagged", one.flag_note and text(one.flag_note, WARN)),
                ("Written by", "you" if one.author == "person" else "the Reporter"),
                ("Checked", _METHODS[one.checked_by] if checked else None),
                ("Note", join(*cautions, by="; ")),
            ),
        )
        self._passage.show_quotes([citation.quote for citation in one.citations])

    def action_sign_off(self) -> None:
        """Approve the sentence, and show the next."""
        if not self._waiting:
            return
        self._sign_off(self._waiting.pop(self._index).id, len(self._waiting))
        if self._waiting:
            self.action_cycle_sentence(0)
        else:
            self.dismiss()

    def action_show(self) -> None:
        """Go to the sentence in the report."""
        self.dismiss()
        self._show(self._waiting[self._index].id)
