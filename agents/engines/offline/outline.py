"""Choosing the quotes that open a report as its answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from ....store.views.records import StatementView
from ...text.answers import VALUES, asked_for
from ...text.concepts import names_in
from ...text.context import stands_alone
from ...text.mentions import mentions
from ..base import DraftConflict, Heading, Inquiry, Outline
from .answering import about_the_same, near_best, worth
from .findings import findings, is_narrow
from .overlap import with_all_asked
from .picks import Picks
from .subjects import what_is_absent
from .threads import Thread, part_answered, threads_of

_CLOSE_SECOND = 0.85
_FAIR_SECOND = 0.7
_FAIR_SIDE = 0.6
_MOST_SIDES = 4


@dataclass(frozen=True)
class _Sides:
    """A dispute, with the statements that could speak for each of its sides."""

    dispute: DraftConflict
    members: Sequence[Sequence[StatementView]]

    def has(self, statement: StatementView) -> bool:
        return any(member.id == statement.id for side in self.members for member in side)

    def shown(self, statement: StatementView) -> list[list[StatementView]]:
        """Return the sides that belong in an answer, the statement's first, each best first."""
        sides = self.members
        if self.dispute.kind == "source_quality" and self.dispute.preferred is not None:
            # A weak source's figure is no answer. The section on disagreements discloses it.
            sides = [sides[self.dispute.preferred]]
        ranked = [sorted(side, key=self._rank, reverse=True) for side in sides if side]
        return sorted(ranked, key=lambda side: all(member.id != statement.id for member in side))

    def _rank(self, statement: StatementView) -> tuple[bool, tuple[float, bool, str]]:
        """Of figures that differ in scope, prefer one that states its own."""
        return self.dispute.kind == "scope" and bool(statement.structure.scope), worth(statement)


def outline(inquiry: Inquiry) -> Outline:
    """Put the best answers to each part on top, and further findings under their topics."""
    everything = {s.id: s for topic in inquiry.topics for s in topic.statements}
    parts = threads_of(inquiry.topics, inquiry.disputes)
    answered = [p for p in parts if p.answers and not what_is_absent(inquiry, p.topic)]
    is_cut = any(part.is_clause for part in answered)
    unanswered = tuple(
        part.topic.text
        for part in parts
        if part not in answered and not part.is_clause
        if not (is_cut and part.topic.origin == "question")
    )
    pinned = [statement for statement in everything.values() if statement.pinned]
    picks = Picks(inquiry.brief.question)
    answer: list[StatementView] = []
    for part in answered:
        close = _closest(part)
        own = [s for s in close if is_cut or part_answered(s, answered) is part]
        room = 1 if is_cut else 3 if asked_for(part.topic.text) == "outcome" else 2
        answer += _opening(own or close, room, _disputes(part, inquiry.disputes), picks)
    if not answer:
        return Outline(tuple(statement.id for statement in pinned), unanswered=unanswered)
    chosen = [statement for statement in pinned if statement not in picks]
    for statement in chosen:
        picks.add(statement)
    sections = findings(inquiry, answered, picks)
    if chosen:
        queries = tuple(t.id for t in inquiry.topics if any(s in chosen for s in t.statements))
        sections.insert(0, Heading("Pinned evidence", queries, tuple(s.id for s in chosen)))
    return Outline(tuple(statement.id for statement in answer), tuple(sections), unanswered)


def _closest(part: Thread) -> list[StatementView]:
    """Return the answers that could open a part, best first."""
    kind = asked_for(part.topic.text)
    close = near_best(part.answers, _CLOSE_SECOND if is_narrow(part) else _FAIR_SECOND)
    if is_narrow(part) and not kind and not with_all_asked(part.topic.text, close):
        # No kind of value marks a yes or no, so only the question's words can.
        close = near_best(with_all_asked(part.topic.text, part.answers), _CLOSE_SECOND) or close
    close = [statement for statement in close if stands_alone(statement.quoted)] or close[:1]
    if kind == "outcome":
        # A wide subject opens with quotes from different pages.
        by_page = {statement.quotes[0].url: statement for statement in close[::-1]}
        return [statement for statement in close if statement in by_page.values()]
    if kind in VALUES:
        # A figure in a quote that names the subject is surer than one on a page that does.
        names = names_in(part.topic.text) if is_narrow(part) else []
        close = [s for s in close if all(mentions(s.quoted, name) for name in names)] or close
        by_value = {(s.structure.value is None and s.id, s.structure.value): s for s in close[::-1]}
        return [statement for statement in close if statement in by_value.values()]
    return close


def _disputes(part: Thread, disputes: Sequence[DraftConflict]) -> list[_Sides]:
    """Return the sides of each dispute, with the statements that are fair answers to a part."""
    least = _FAIR_SIDE * part.answers[0].relevance
    fair = [s for s in (*part.answers, *part.topic.statements) if s.relevance >= least]
    # A denial has few words to score by, and an accusation must not stand without it.
    fair += [s for s in part.topic.statements if s.structure.standing == "denied"]
    if is_narrow(part):
        fair = about_the_same(part.topic.text, fair)
    return [
        _Sides(dispute, [[s for s in fair if s.id in side.statements] for side in dispute.sides])
        for dispute in disputes
    ]


def _opening(
    close: Sequence[StatementView], most: int, disputes: Sequence[_Sides], picks: Picks
) -> list[StatementView]:
    """Return the best answers. A disputed one comes with the other sides."""
    taken: list[StatementView] = []
    for statement in close:
        if len(taken) >= most:
            break
        own = [dispute for dispute in disputes if dispute.has(statement)]
        if not own:
            taken += picks.take([statement], 1)
        for side in (side for dispute in own for side in dispute.shown(statement)):
            if len(taken) < _MOST_SIDES and not any(member in picks for member in side):
                picks.add(side[0])
                taken.append(side[0])
    return taken
