"""Choosing the quotes that open a report as its answer."""

from ....store.views.records import StatementView
from ...text.answers import VALUES, asked_for, is_open_ended
from ...text.concepts import names_in
from ..base import Heading, Inquiry, Outline
from .answering import answers_to, near_best, unknown_names
from .findings import findings
from .picks import Picks
from .threads import Thread, threads_of

_CLOSE_SECOND = 0.8
_FAIR_SECOND = 0.7
_MOST_SIDES = 3
_K = 3


def outline(inquiry: Inquiry) -> Outline:
    """Put the best answers to each part on top, and further findings under their topics."""
    everything = {s.id: s for topic in inquiry.topics for s in topic.statements}
    parts = threads_of(inquiry.topics)
    answered = [
        part
        for part in parts
        if part.answers
        and _is_known(inquiry.brief.question if part.is_clause else part.topic.text, everything)
    ]
    unanswered = tuple(p.topic.text for p in parts if p not in answered and not p.is_clause)
    pinned = [statement for statement in everything.values() if statement.pinned]
    picks = Picks(inquiry.brief.question)
    is_cut = any(part.is_clause for part in answered)
    answer = [
        statement
        for part in answered
        for statement in _opening(part, 1 if is_cut else _room(part), inquiry, everything, picks)
    ]
    if not answer:
        return Outline(tuple(statement.id for statement in pinned), unanswered=unanswered)
    chosen = [statement for statement in pinned if statement not in picks]
    for statement in chosen:
        picks.add(statement)
    sections = findings(inquiry, answered, picks)
    if chosen:
        queries = tuple(t.id for t in inquiry.topics if any(s in chosen for s in t.statements))
        sections.insert(0, Heading("Pinned evidence", queries, tuple(s.id for s in chosen)))
    return Outline(
        tuple(statement.id for statement in answer),
        tuple(sections),
        tuple(text for text in unanswered if not (is_cut and text == inquiry.brief.question)),
    )


def _is_known(asked: str, everything: dict[str, StatementView]) -> bool:
    """Sources that never name what is asked about do not answer, however like their words are."""
    return _K * len(unknown_names(asked, everything.values())) < max(1, len(names_in(asked)))


def _room(part: Thread) -> int:
    return 3 if asked_for(part.topic.text) in (*VALUES, "outcome") else 2


def _opening(
    part: Thread, most: int, inquiry: Inquiry, everything: dict[str, StatementView], picks: Picks
) -> list[StatementView]:
    """Return a part's best answers, each beside the other sides of its disputes."""
    kind = asked_for(part.topic.text)
    least = _FAIR_SECOND if is_open_ended(part.topic.text) else _CLOSE_SECOND
    close = near_best(part.answers, least)
    if kind == "outcome":
        # A wide subject opens with the best of each line of inquiry, each from another page.
        firsts = [s for topic in part.deeper for s in answers_to(topic)[:2]]
        by_page = {s.quotes[0].url: s for s in sorted([*close, *firsts], key=lambda s: s.relevance)}
        close = sorted(by_page.values(), key=lambda statement: -statement.relevance)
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
