"""The keys that edit the report."""

from textual.binding import Binding

from ...agents.editing.editable import position_of
from ...agents.editing.report_editor import ReportEditor, checked_text
from ...ontology.errors import UsageError
from ...store.views.claims import draft_claims
from ...store.views.report import SectionView, SentenceView, report_view
from ...store.views.review import review_queue
from ..dialogs.cite import CiteDialog
from ..dialogs.forms import TextDialog
from ..dialogs.review import ReviewDialog
from ..dialogs.verdict import verdict_dialog
from ..loader import Loader
from ..messages import Edited, ShowMessage
from ..widgets.text import hint, text
from ..widgets.typed_app import app_of
from .base import TabView


class ReportEditing(TabView):
    """The base of ReportTab that changes the selected sentence, or on a heading, its section."""

    KEYS_TITLE = "Editing the report"
    BINDINGS = [
        Binding("r", "reword", "reword", tooltip="Reword this sentence, or retitle this section"),
        Binding("a", "add(False)", "add", tooltip="Add a sentence after this one"),
        Binding("A", "add(True)", "Add a paragraph after this one", show=False),
        Binding("d", "delete", "delete", tooltip="Delete this sentence"),
        Binding("J", "move(1)", "Move this sentence or section down", show=False),
        Binding("K", "move(-1)", "Move it up", show=False),
        Binding("i", "choose_citation", "cite", tooltip="Cite a statement or a passage"),
        Binding("s", "review", "sign off", tooltip="Sign off sentences, the least certain first"),
        Binding("W", "rewrite", "Tell the Reporter how to rewrite this section", show=False),
        Binding("V", "verdict", "verdict", tooltip="Override the verdict on this claim"),
    ]

    def selection(self) -> tuple[SectionView | None, SentenceView | None]:
        """Return the section under the cursor, and the sentence unless it is on the heading."""
        raise NotImplementedError

    def select(self, node: str) -> None:
        """Put the cursor on a sentence or a section, once the report has been read again."""
        raise NotImplementedError

    @property
    def _report(self) -> ReportEditor:
        return ReportEditor(self.graph)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enable only the edits that apply to the selection."""
        section, sentence = self.selection()
        if action in ("delete", "choose_citation"):
            return sentence is not None
        if action == "verdict":
            return bool(section and sentence and self._claim_number(section, sentence))
        return section is not None or action not in ("reword", "add", "move", "rewrite")

    def _saved(self, done: str, node: str | None = None) -> None:
        if node:
            self.select(node)
        self.edited(f"{done} `z` undoes it.")

    def action_reword(self) -> None:
        """Ask for the sentence's new words, or the section's new title."""
        section, sentence = self.selection()

        def save(words: str) -> None:
            if sentence:
                self._saved("Reworded.", self._report.reword(sentence.id, words))
            elif section:
                self._report.retitle(position_of(self.graph, section.id), words)
                self._saved("Retitled.", section.id)

        if sentence:
            about = "It keeps its citations, and is checked against them."
            dialog = TextDialog("Reword the sentence", save, value=sentence.text, about=about)
        else:
            dialog = TextDialog("Retitle the section", save, value=section.title if section else "")
        app_of(self).push_screen(dialog)

    def action_add(self, paragraph: bool) -> None:
        """Ask for a new sentence."""
        section, sentence = self.selection()
        if not section:
            return

        def save(words: str) -> None:
            after = sentence and sentence.id
            added = self._report.add(
                position_of(self.graph, section.id), after, words, paragraph=paragraph
            )
            self._saved("Added as your own. `i` cites a source for it.", added)

        about = "It is shown as your own until it cites something."
        app_of(self).push_screen(TextDialog("Add a sentence", save, about=about))

    def action_delete(self) -> None:
        """Delete the sentence."""
        if sentence := self.selection()[1]:
            self._report.delete(sentence.id)
            self._saved("Deleted.")

    def action_move(self, by: int) -> None:
        """Move the sentence or the section by one place."""
        section, sentence = self.selection()
        if sentence:
            self._report.move(sentence.id, by)
            self._saved("Moved.", sentence.id)
        elif section:
            self._report.move_section(position_of(self.graph, section.id), by)
            self._saved("Moved the section.", section.id)

    def action_choose_citation(self) -> None:
        """Ask what the sentence should cite."""
        if not (sentence := self.selection()[1]):
            return

        def toggle(statement: str) -> None:
            cited = any(one.id == statement for one in sentence.statements)
            changed = self._report.toggle_citation(sentence.id, statement)
            self._saved("The citation is removed." if cited else "Cited.", changed)

        app_of(self).push_screen(CiteDialog(self.jobs.session, sentence, toggle))

    def action_review(self) -> None:
        """Walk through the sentences that are not signed off."""

        def sign_off(sentence: str, left: int) -> None:
            self._report.sign_off(sentence)
            self.post_message(Edited())
            if not left:
                self.post_message(ShowMessage(text("You have been through every sentence.")))

        def start(waiting: list[SentenceView]) -> None:
            if not waiting:
                raise UsageError("No sentence is waiting to be signed off.")
            app_of(self).push_screen(ReviewDialog(self.graph, waiting, sign_off, self.select))

        Loader(self, start).request(lambda: review_queue(report_view(self.graph)))

    def action_rewrite(self) -> None:
        """Ask how the Reporter should rewrite the section."""
        session, section = self.jobs.session, self.selection()[0]
        if not section:
            return
        if session.settings.chosen_engine != "llm":
            raise UsageError("Rewriting needs a model: set one up, and open with --engine llm.")

        def done(error: str | None) -> None:
            words = text(error) if error else hint("The section is rewritten. `z` undoes it.")
            app_of(self).post_message(ShowMessage(words, failed=bool(error)))

        def start(words: str) -> None:
            instruction = checked_text(words, "instruction")
            self.jobs.rewrite(position_of(self.graph, section.id), instruction, done)
            self.post_message(Edited())

        about = "Such as: shorter, and lead with the cost. Your own sentences stay as they are."
        app_of(self).push_screen(TextDialog(f"Rewrite “{section.title}”", start, about=about))

    def action_verdict(self) -> None:
        """Ask for the user's verdict on the claim under the cursor."""
        section, sentence = self.selection()
        if section and sentence and (number := self._claim_number(section, sentence)):
            for claim in draft_claims(self.graph)[number - 1 : number]:
                app_of(self).push_screen(verdict_dialog(self.graph, claim, self.edited))

    def _claim_number(self, section: SectionView, sentence: SentenceView) -> int:
        """Return the number of the claim that a sentence stands under. Each has one subheading."""
        if section.role != "claims" or sentence not in section.sentences:
            return 0
        above = section.sentences[: section.sentences.index(sentence) + 1]
        return sum(one.style == "heading" and one.author == "agent" for one in above)
