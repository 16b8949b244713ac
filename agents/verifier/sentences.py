"""Holds each sentence of a section against its quotes, before it enters the report."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...ontology.plurals import counted
from ...ontology.text import one_line
from ...store.views.records import StatementView
from ..context import Context
from ..engines.base import Assignment, Claim, DraftSentence
from ..guards.faults import fault, label_fault
from ..guards.relatedness import unrelated
from ..inquiry import known_texts
from ..middleware.log import logger
from .blocks import arranged, row_of, with_labels
from .claims import check_claims

Known = Mapping[str, StatementView]
_STAND_INS = 2  # Statements that are quoted in place of one failed sentence.


async def checked_sentences(
    context: Context, assignment: Assignment, drafts: Sequence[DraftSentence]
) -> list[DraftSentence]:
    """Return what may stand. A failing sentence is written again once, then quoted or dropped."""
    known = {statement.id: statement for statement in assignment.statements}
    sentences = [_tidy(draft, known) for draft in drafts if draft.text.strip()]
    faults = await _faults(context, assignment, sentences, range(len(sentences)))
    if retry := [place for place in faults if sentences[place].statements]:
        context.say(
            "Verifier", f"{counted(len(retry), 'sentence')} failed the check: {faults[retry[0]]}"
        )
        failed = tuple((sentences[place], faults[place]) for place in retry)
        again = await context.engine.write(replace(assignment, faults=failed))
        if len(again) == len(retry):
            for place, new in zip(retry, again, strict=True):
                old = sentences[place]
                # A quote cannot fill a cell, and comes back below as a stand-in.
                if (
                    new.style != "quote"
                    and new.text.strip()
                    and new.text != old.text
                    and new.statements
                ):
                    sentences[place] = _tidy(
                        replace(old, text=new.text, statements=new.statements, kind=new.kind), known
                    )
                    del faults[place]
            faults |= await _faults(
                context, assignment, sentences, [p for p in retry if p not in faults]
            )
    # A cell may have lost the neighbour that named its speaker.
    left = [sentence for place, sentence in enumerate(sentences) if place not in faults]
    for place, one in enumerate(sentences):
        if faults and one.style == "cell" and (why := _code_fault(one, left, known, assignment)):
            faults.setdefault(place, why)
    kept: list[DraftSentence] = []
    for place, sentence in enumerate(sentences):
        if place not in faults:
            kept.append(sentence)
        elif sentence.kind == "finding" and sentence.style != "cell":
            kept += quoted([known[one] for one in sentence.statements[:_STAND_INS]])
    cited = {one for sentence in kept for one in sentence.statements}
    kept += quoted([one for one in known.values() if one.pinned and one.id not in cited])
    return arranged(
        kept
        if cited or any(one.pinned for one in known.values())
        else quoted(assignment.statements[:_STAND_INS])
    )


def quoted(statements: Sequence[StatementView]) -> list[DraftSentence]:
    """Return the statements' quotes as sentences, each a block of its own."""
    return [
        DraftSentence(text=one_line(quote.text), statements=(one.id,), style=quote.style, block=-1)
        for one in statements
        for quote in one.said
    ]


def _tidy(draft: DraftSentence, known: Known) -> DraftSentence:
    cited = tuple(one for one in dict.fromkeys(draft.statements) if one in known)
    kind = "finding" if cited and draft.kind == "process" else draft.kind
    return replace(draft, text=one_line(draft.text), statements=cited, kind=kind)


async def _faults(
    context: Context,
    assignment: Assignment,
    sentences: Sequence[DraftSentence],
    places: Sequence[int],
) -> dict[int, str]:
    """Return the reason why each of these sentences fails: code's, or else the engine's."""
    known = {statement.id: statement for statement in assignment.statements}
    faults = {
        place: why
        for place in places
        if (why := _code_fault(sentences[place], sentences, known, assignment))
    }
    cells = {quote.cell for one in known.values() for quote in one.quotes}
    worded = [
        p
        for p in places
        if p not in faults and sentences[p].statements and sentences[p].style != "quote"
        if sentences[p].text not in cells
    ]
    claims = [
        Claim(
            with_labels(sentences[place], sentences),
            tuple(known[one] for one in sentences[place].statements),
            inference=sentences[place].kind == "inference",
        )
        for place in worded
    ]
    for place, checked in zip(worded, await check_claims(context.engine, claims), strict=True):
        if checked.verdict != "supported":
            faults[place] = checked.note or "its quotes do not bear it out"
    for place, why in faults.items():
        logger.info("A sentence failed its check, for %s: %s", why, sentences[place].text)
    return dict(sorted(faults.items()))


def _code_fault(
    sentence: DraftSentence, others: Sequence[DraftSentence], known: Known, assignment: Assignment
) -> str | None:
    statements = [known[one] for one in sentence.statements]
    is_label = sentence.style == "heading" or (
        sentence.style == "cell" and 0 in (sentence.row, sentence.column)
    )
    if sentence.kind == "process" and is_label:
        return label_fault(sentence.text, [assignment.brief.question, *known_texts(known.values())])
    if sentence.style == "quote" and statements:
        whole = [" ".join(one_line(quote.text) for quote in one.quotes) for one in statements]
        return None if any(sentence.text in text for text in whole) else "it is not verbatim"
    if any(sentence.text == quote.cell for one in statements for quote in one.quotes):
        return None
    inference = sentence.kind == "inference"
    why = fault(sentence.text, statements, inference=inference, row=row_of(sentence, others))
    loosely = inference or sentence.style == "cell"
    if not why and unrelated(
        with_labels(sentence, others), known_texts(statements), loosely=loosely
    ):
        return "it is not about its quotes"
    return why
