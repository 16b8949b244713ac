"""Choosing the quotes that open a report as its answer."""

from collections.abc import Sequence

from ....store.views.records import StatementView
from ...text.answers import VALUES, asked_for, is_open_ended
from ...text.concepts import names_in
from ..base import Heading, Inquiry, Outline
from .answering import unknown_names
from .findings import findings
from .picks import Picks
from .threads import Thread, threads_of

_CLOSE_SECOND = 0.8
_FAIR_SECOND = 0.7
_MOST_SIDES = 3


def outline(inquiry: Inquiry) -> Outline:
    """Put the best answers to each part on top, and further findings under their topics."""
    everything = {s.id: s for topic in inquiry.topics for s in topic.statements}
    threads = threads_of(inquiry.topics)
    parts = [thread for thread in threads if thread.topic.origin != "question"] or threads
    answered = [part for part in parts if part.answers and _is_known(part, threads, everything)]
    pinned = [statement for statement in everything.values() if statement.pinned]
    picks = Picks()
    answer = [s for part in answered for s in _opening(part, inquiry, everything, picks)]
    if not answer:
        return Outline(
            tuple(statement.id for statement in pinned),
            unanswered=tuple(p.topic.text for p in parts if _is_question(p))
            or (inquiry.brief.question,),
        )
    chosen = [statement for statement in pinned if statement not in picks]
    for statement in chosen:
        picks.add(statement)
    sections = findings(inquiry.brief.question, answered, threads, picks)
    if chosen:
        queries = tuple(t.id for t in inquiry.topics if any(s in chosen for s in t.statements))
        sections.insert(0, Heading("Pinned evidence", queries, tuple(s.id for s in chosen)))
    return Outline(
        tuple(statement.id for statement in answer),
        tuple(sections),
        tuple(part.topic.text for part in parts if part not in answered and _is_question(part)),
    )


def _is_question(part: Thread) -> bool:
    """A clause of a long question is no question by itself."""
    return (
        part.topic.origin != "plan"
        and part.topic.origin != "horizontal"
        or part.topic.text.endswith(("?", "？"))
    )


def _is_known(
    part: Thread, threads: Sequence[Thread], everything: dict[str, StatementView]
) -> bool:
    """Sources that never name what is asked about do not answer, however like their words are."""
    asked = (part if _is_question(part) else threads[-1]).topic.text
    return 3 * len(unknown_names(asked, everything.values())) < max(1, len(names_in(asked)))


def _opening(
    part: Thread, inquiry: Inquiry, everything: dict[str, StatementView], picks: Picks
) -> list[StatementView]:
    """Return a part's best answers, each beside the other sides of its disputes."""
    kind = asked_for(part.topic.text)
    is_open = is_open_ended(part.topic.text)
    least = (_FAIR_SECOND if is_open else _CLOSE_SECOND) * part.answers[0].relevance
    close = [statement for statement in part.answers if statement.relevance >= least]
    most = 1 if not _is_question(part) else 3 if kind in (*VALUES, "outcome") else 2
    taken: list[StatementView] = []
    for statement in close:
        if len(taken) >= most:
            break
        value = statement.structure.value
        if kind in VALUES and value is not None and value in [s.structure.value for s in taken]:
            continue
        if picks.take([statement], 1):
            taken += [statement, *_other_sides(statement, inquiry, everything, picks)]
    return taken


def _other_sides(
    statement: StatementView, inquiry: Inquiry, everything: dict[str, StatementView], picks: Picks
) -> list[StatementView]:
    others: list[StatementView] = []
    for dispute in inquiry.disputes:
        if not any(statement.id in side.statements for side in dispute.sides):
            continue
        for side in dispute.sides:
            members = [everything[id] for id in side.statements if id in everything]
            if members and len(others) < _MOST_SIDES and not any(s in picks for s in members):
                others.append(max(members, key=lambda member: member.relevance))
                picks.add(others[-1])
    return others
