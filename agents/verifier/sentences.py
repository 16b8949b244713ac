"""Holds each sentence of a section against its quotes, before it enters the report."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from ...ontology.plurals import counted
from ...ontology.records import Document
from ...ontology.text import one_line
from ...store.derivations.arithmetic import Refused
from ...store.views.records import StatementView
from ..context import Context
from ..engines.records import Assignment, Claim, DraftSentence
from ..guards.attribution import uncredited
from ..guards.cells import amounts_in, cell_of
from ..guards.faults import fault, label_fault
from ..guards.relatedness import unrelated
from ..inquiry import known_texts
from ..middleware.log import logger
from ..text.tagging import has_verb
from .blocks import arranged, row_of, with_labels
from .calculations import worked_out
from .claims import check_claims

_STAND_INS = 2  # Statements that are quoted in place of one failed sentence.


async def checked_sentences(
    context: Context, assignment: Assignment, drafts: Sequence[DraftSentence]
) -> list[DraftSentence]:
    """Return what may stand. A failing sentence is written again once, then quoted or dropped."""
    section = _Section(context, assignment, [one for one in drafts if one.text.strip()])
    await section.check(range(len(section.drafts)))
    await section.rewrite()
    section.check_cells_again()
    kept: list[DraftSentence] = []
    told = {
        s
        for n, one in enumerate(section.sentences)
        if n not in section.faults
        for s in one.statements
    }
    for place, sentence in enumerate(section.sentences):
        if place not in section.faults:
            kept.append(sentence)
        elif sentence.kind == "finding" and sentence.style != "cell" and not assignment.premises:
            stand_ins = section.cited(sentence)
            if assignment.kind:  # In a long report's prose, a loose cell or a repeat is only noise.
                stand_ins = [one for one in stand_ins if one.id not in told and not cell_of(one)][
                    :1
                ]
            kept += quoted(stand_ins[:_STAND_INS])
    cited = {one for sentence in kept for one in sentence.statements}
    pinned = [one for one in section.known.values() if one.pinned]
    kept += quoted([one for one in pinned if one.id not in cited])
    return arranged(kept if cited or pinned else quoted(assignment.statements[:_STAND_INS]))


def quoted(statements: Sequence[StatementView]) -> list[DraftSentence]:
    """Return the statements' quotes as sentences, each a block of its own."""
    return [
        DraftSentence(text=one_line(quote.text), statements=(one.id,), style=quote.style, block=-1)
        for one in statements
        for quote in one.said
    ]


class _Section:
    """A section under check.

    Attributes:
        drafts: As the engine wrote them.
        sentences: The same, with the results of their calculations.
        faults: Why a sentence fails, by its place.
    """

    def __init__(self, context: Context, task: Assignment, drafts: Iterable[DraftSentence]) -> None:
        self._context, self._task = context, task
        self.known = {statement.id: statement for statement in task.statements}
        self.drafts = [self._tidy(draft) for draft in drafts]
        self.sentences = list(self.drafts)
        self.faults: dict[int, str] = {}

    def cited(self, sentence: DraftSentence) -> list[StatementView]:
        return [self.known[one] for one in sentence.statements]

    async def check(self, places: Sequence[int]) -> None:
        """Note why each of these sentences fails: by code's checks, or else by the engine's."""
        task = self._task
        for place in places:
            draft = self.sentences[place] = self.drafts[place]
            try:
                if draft.style != "quote" and not self._is_cell_statement(draft):
                    cited, language = self.cited(draft), task.brief.language
                    self.sentences[place] = worked_out(draft, cited, task.workings, language)
            except Refused as why:
                self.faults[place] = str(why)
        for place in (one for one in places if one not in self.faults):
            if why := self._code_fault(self.sentences[place], self.sentences):
                self.faults[place] = why
        claims = {
            place: self._claim(one)
            for place in places
            if place not in self.faults and (one := self.sentences[place]).statements
            if one.style != "quote" and not self._is_cell_statement(one)
            if not self._is_row_label(one)
        }
        verdicts = await check_claims(self._context.engine, list(claims.values()), for_writer=True)
        for place, checked in zip(claims, verdicts, strict=True):
            self.sentences[place] = replace(self.sentences[place], checked_offline=checked.offline)
            if checked.verdict != "supported":
                self.faults[place] = checked.note or "its quotes do not bear it out"
            elif task.premises:
                self._narrow(place, checked.supporting)
        for place in (one for one in places if one in self.faults):
            why, text = self.faults[place], self.sentences[place].text
            logger.info("A sentence failed its check, for %s: %s", why, text)

    def _narrow(self, place: int, supporting: tuple[str, ...]) -> None:
        """Cite only what the check found to support a sentence, of all that its premises cite."""
        fewer = replace(self.drafts[place], statements=supporting)
        with suppress(Refused):
            task, old = self._task, self.sentences[place]
            fewer = worked_out(fewer, self.cited(fewer), task.workings, task.brief.language)
            if supporting and not self._code_fault(fewer, self.sentences):
                self.sentences[place] = replace(fewer, checked_offline=old.checked_offline)

    async def rewrite(self) -> None:
        """Have the failed sentences written again, and check those that have changed."""
        retry = sorted(place for place in self.faults if self.drafts[place].statements)
        if not retry:
            return
        failed = tuple((self.drafts[place], self.faults[place]) for place in retry)
        self._context.say("Verifier", f"{counted(len(retry), 'sentence')} failed the check")
        again = await self._context.engine.write(replace(self._task, faults=failed))
        for place, new in zip(retry, again, strict=True) if len(again) == len(retry) else ():
            # A quote cannot fill a cell, and comes back as a stand-in.
            usable = new.style != "quote" and new.text.strip() and new.statements
            if usable and self._tidy(new) != self.drafts[place]:
                self.drafts[place] = self._tidy(new)
                del self.faults[place]
        await self.check([place for place in retry if place not in self.faults])

    def check_cells_again(self) -> None:
        """Fail a cell that has lost the neighbour which named its speaker."""
        left = [one for place, one in enumerate(self.sentences) if place not in self.faults]
        for place, one in enumerate(self.sentences):
            is_kept = one.style == "cell" and place not in self.faults
            if is_kept and (why := self._doubt(one, left)) and not self._doubt(one, self.sentences):
                self.faults[place] = why

    def _tidy(self, draft: DraftSentence) -> DraftSentence:
        cited = tuple(one for one in dict.fromkeys(draft.statements) if one in self.known)
        kind = "finding" if cited and draft.kind == "process" else draft.kind
        return replace(draft, text=one_line(draft.text), statements=cited, kind=kind)

    def _is_cell_statement(self, sentence: DraftSentence) -> bool:
        """Say whether it is a source's cell as code words it."""
        return any(sentence.text == q.cell for one in self.cited(sentence) for q in one.quotes)

    def _is_row_label(self, sentence: DraftSentence) -> bool:
        """Say whether it only names its row, and so is a part of the other cells' claims."""
        is_first = sentence.style == "cell" and sentence.column == 0
        is_name = not (has_verb(sentence.text) or amounts_in(sentence.text))
        return is_first and (is_name or self._task.kind == "timeline")

    def _claim(self, sentence: DraftSentence) -> Claim:
        return Claim(
            with_labels(sentence, self.sentences),
            tuple(self.cited(sentence)),
            inference=sentence.kind == "inference",
            workings=sentence.workings,
            doubt=self._doubt(sentence, self.sentences),
            loose=self._is_loose(sentence),
        )

    def _is_loose(self, sentence: DraftSentence) -> bool:
        """Say whether a long report's sentence is of a kind that entailment cannot judge."""
        tabular = any(quote.cell for one in self.cited(sentence) for quote in one.quotes)
        argued = sentence.kind == "inference" and bool(self._task.premises)
        return bool(self._task.kind) and (tabular or argued or sentence.style == "cell")

    def _doubt(self, sentence: DraftSentence, others: Sequence[DraftSentence]) -> str | None:
        row = row_of(sentence, others)
        lost = sentence.kind == "finding" and uncredited(
            sentence.text, self.cited(sentence), row=row
        )
        return lost or self._fault(sentence, others)

    def _fault(
        self, sentence: DraftSentence, others: Sequence[DraftSentence], *, lenient: bool = False
    ) -> str | None:
        """Apply the exact checks. What passes only the lenient ones is a doubt for the engine."""
        statements = self.cited(sentence)
        ids = {quote.document for one in statements for quote in one.quotes if quote.document}
        documents = [self._context.graph.require(one, Document).text for one in ids if lenient]
        if lenient and sentence.kind == "inference":  # An argument names what it has not cited.
            documents += [one.text for one in self._task.premises]
        return fault(
            sentence.text,
            statements,
            inference=sentence.kind == "inference",
            row=row_of(sentence, others),
            question=self._task.brief.question,
            results=[one.result for one in sentence.workings if one.operation != "date"],
            documents=documents,
        )

    def _code_fault(self, sentence: DraftSentence, others: Sequence[DraftSentence]) -> str | None:
        statements, question = self.cited(sentence), self._task.brief.question
        is_label = sentence.style == "heading" or (
            sentence.style == "cell" and 0 in (sentence.row, sentence.column)
        )
        if sentence.kind == "process" and is_label:
            return label_fault(sentence.text, [question, *known_texts(self.known.values())])
        if sentence.style == "quote" and statements:
            whole = [" ".join(one_line(quote.text) for quote in one.quotes) for one in statements]
            return None if any(sentence.text in text for text in whole) else "it is not verbatim"
        if self._is_cell_statement(sentence):
            return None
        inference = sentence.kind == "inference"
        why = self._fault(sentence, others) and self._fault(sentence, others, lenient=True)
        known = [*known_texts(statements), *(one.result for one in sentence.workings)]
        loosely = inference or sentence.style == "cell"
        if why or self._is_row_label(sentence):
            return why
        is_unrelated = unrelated(with_labels(sentence, others), known, loosely=loosely)
        return "it is not about its quotes" if is_unrelated else None
