"""Checks a section before it enters the report, and rewrites or replaces what fails."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from ...ontology.plurals import counted
from ...ontology.text import one_line
from ...store.derivations.arithmetic import Refused
from ...store.views.records import StatementView
from ..context import Context
from ..engines.records import Assignment, Claim, DraftSentence
from ..guards.cells import cell_of
from ..middleware.log import logger
from .blocks import arranged
from .calculations import worked_out
from .claims import check_claims
from .sentence_checks import SentenceChecks

_STAND_INS = 2  # Statements that are quoted in place of one failed sentence.


async def checked_sentences(
    context: Context, assignment: Assignment, drafts: Sequence[DraftSentence]
) -> list[DraftSentence]:
    """Return what may stand. A failing sentence is written again once, then quoted or dropped."""
    section = _Section(context, assignment, [one for one in drafts if one.text.strip()])
    await section.check(range(len(section.drafts)))
    await section.rewrite()
    section.check_cells_again()
    kept = section.with_stand_ins()
    cited = {one for sentence in kept for one in sentence.statements}
    pinned = {one.id: one for one in assignment.statements if one.pinned}
    kept += _quoted(one for one in pinned.values() if one.id not in cited)
    return arranged(kept if cited or pinned else _quoted(assignment.statements[:_STAND_INS]))


def _quoted(statements: Iterable[StatementView]) -> list[DraftSentence]:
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
        self._checks = SentenceChecks(context, task)
        self.drafts = [self._tidy(draft) for draft in drafts]
        self.sentences = list(self.drafts)
        self.faults: dict[int, str] = {}

    async def check(self, places: Sequence[int]) -> None:
        """Note why each of these sentences fails: by code's checks, or else by the engine's."""
        checks = self._checks
        for place in places:
            draft = self.sentences[place] = self.drafts[place]
            try:
                self.sentences[place] = draft if checks.is_verbatim(draft) else self._filled(draft)
            except Refused as why:
                self.faults[place] = str(why)
        claims: dict[int, Claim] = {}
        for place in (one for one in places if one not in self.faults):
            if why := checks.fault(self.sentences[place], self.sentences):
                self.faults[place] = why
            elif claim := checks.claim(self.sentences[place], self.sentences):
                claims[place] = claim
        verdicts = await check_claims(self._context.engine, list(claims.values()), for_writer=True)
        for place, checked in zip(claims, verdicts, strict=True):
            self.sentences[place] = replace(self.sentences[place], checked_offline=checked.offline)
            if checked.verdict != "supported":
                self.faults[place] = checked.note or "its quotes do not bear it out"
            elif self._task.premises:
                self._narrow(place, checked.supporting)
        for place in (one for one in places if one in self.faults):
            why, text = self.faults[place], self.sentences[place].text
            logger.info("A sentence failed its check, for %s: %s", why, text)

    def _narrow(self, place: int, supporting: tuple[str, ...]) -> None:
        """Cite only what the check found to support a sentence, of all that its premises cite."""
        with suppress(Refused):
            fewer = self._filled(replace(self.drafts[place], statements=supporting))
            if supporting and not self._checks.fault(fewer, self.sentences):
                offline = self.sentences[place].checked_offline
                self.sentences[place] = replace(fewer, checked_offline=offline)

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
        passed, doubt = self._passed(), self._checks.doubt
        for place, one in enumerate(self.sentences):
            is_kept = one.style == "cell" and place not in self.faults
            if is_kept and (why := doubt(one, passed)) and not doubt(one, self.sentences):
                self.faults[place] = why

    def with_stand_ins(self) -> list[DraftSentence]:
        """Return the sentences that have passed, with quotes in place of a failed finding."""
        told = {statement for one in self._passed() for statement in one.statements}
        kept: list[DraftSentence] = []
        for place, sentence in enumerate(self.sentences):
            if place not in self.faults:
                kept.append(sentence)
            elif (
                sentence.kind == "finding" and sentence.style != "cell" and not self._task.premises
            ):
                cited = self._checks.cited(sentence)
                # In a long report's prose, a loose cell or a repeat is only noise.
                new = [one for one in cited if one.id not in told and not cell_of(one)]
                kept += _quoted(new[:1] if self._task.kind else cited[:_STAND_INS])
        return kept

    def _passed(self) -> list[DraftSentence]:
        return [one for place, one in enumerate(self.sentences) if place not in self.faults]

    def _filled(self, draft: DraftSentence) -> DraftSentence:
        task = self._task
        return worked_out(draft, self._checks.cited(draft), task.workings, task.brief.language)

    def _tidy(self, draft: DraftSentence) -> DraftSentence:
        cited = tuple(one for one in dict.fromkeys(draft.statements) if one in self._checks.known)
        kind = "finding" if cited and draft.kind == "process" else draft.kind
        return replace(draft, text=one_line(draft.text), statements=cited, kind=kind)
