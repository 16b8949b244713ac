"""How a sentence was checked, and whether a reader has to be warned about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ...ontology.records import Check, Sentence
from ...ontology.values import CheckFault, CheckMethod
from ..graph import Graph
from ..graph.workings import Working
from .records import Quote
from .statements import unusable

Flag = Literal["withdrawn", "unchecked"] | CheckFault


@dataclass(frozen=True, kw_only=True)
class CheckState:
    """What is known about a sentence's support.

    Attributes:
        checked_by: None if it cites nothing, waits for its check, or predates this record.
        flag: Why it may not follow from its quotes. `flag_note` says so in English.
        signed_off: A person has approved these words on these quotes.
    """

    checked_by: CheckMethod | None = None
    flag: Flag | None = None
    flag_note: str | None = None
    signed_off: bool = False

    @property
    def flagged(self) -> bool:
        """Whether it has a flag."""
        return self.flag is not None


def check_id(graph: Graph, sentence: str) -> str:
    """Return the id of the check of a person's sentence."""
    return graph.mint("check", sentence)


def unquoted_figures(text: str, quotes: Sequence[Quote], workings: Sequence[Working]) -> list[str]:
    """Return a sentence's figures that neither its quotes, their sources nor its workings give."""
    # Late, since most reports are read without this check.
    from ..derivations.workings import date_workings
    from ..figures.figure_check import missing_figures
    from ..tables.rounding import with_rounded_figures

    known = [one for q in quotes for one in (q.text, q.title, q.publisher, q.published) if one]
    known += with_rounded_figures(text, (q.cell for q in quotes))
    known += [working.result for working in (*workings, *date_workings(quotes))]
    return missing_figures(text, known)


class CheckReader:
    """Reads the state of many sentences of one report."""

    def __init__(self, graph: Graph) -> None:
        self._graph, self._set_aside = graph, unusable(graph)
        edits = graph.edits()
        signed = (graph.get_node(e.about or "", Sentence) for e in edits if e.kind == "sign_off")
        # By content, since a sentence gets a new id whenever its section is rewritten.
        self._signed = {(one.text, one.uses) for one in signed if one}
        self._corrected = {e.about for e in edits if e.kind == "correct"}

    def state(self, sentence: Sentence, quotes: Sequence[Quote]) -> CheckState:
        """Return a sentence's state. Signing off clears a doubt about meaning, and nothing else."""
        signed = (sentence.text, sentence.uses) in self._signed
        method, flag, note = self._outcome(sentence, quotes)
        if signed and flag == "unconfirmed":
            flag = note = None
        needs_another_look = flag == "withdrawn"
        return CheckState(
            checked_by=method,
            flag=flag,
            flag_note=note,
            signed_off=signed and not needs_another_look,
        )

    def _outcome(
        self, sentence: Sentence, quotes: Sequence[Quote]
    ) -> tuple[CheckMethod | None, Flag | None, str | None]:
        if not quotes:
            return None, None, None
        if sentence.author != "person":
            method = sentence.checked_by or ("verbatim" if sentence.style == "quote" else None)
            if missing := self._lost_figures(sentence, quotes):
                return method, "mismatch", f"its corrected source no longer gives “{missing[0]}”"
            return method, None, None
        check = self._graph.get_node(check_id(self._graph, sentence.id), Check)
        if not self._set_aside.isdisjoint(sentence.uses):
            note = "a statement that it cites was set aside, or is no longer in its source"
            return check and check.checked_by, "withdrawn", note
        if check is None or check.outdated:
            return None, "unchecked", "it has not been checked yet"
        return check.checked_by, check.fault, check.note

    def _lost_figures(self, sentence: Sentence, quotes: Sequence[Quote]) -> list[str]:
        """Return the figures that an agent took from a title or date which is now corrected."""
        if sentence.kind == "process" or self._corrected.isdisjoint(q.source for q in quotes):
            return []
        from ..derivations.workings import date_workings

        workings = self._graph.workings(sentence)
        dates = date_workings(quotes)
        moved = [one.result for one in workings if one.operation == "date" and one not in dates]
        return moved or unquoted_figures(sentence.text, quotes, workings)
