"""Finding conflicts without a model: ask what each source answers, and compare the answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ....ontology.text import one_line
from ....store.views.records import StatementView
from ...text.asking import Asked, as_open_question, read_question
from ...text.names import find_names
from ...text.namesakes import namesake
from ...text.terms import terms
from ..base import DraftConflict, DraftSide, Inquiry
from .causes import find_cause, is_weak
from .offers import read_offers
from .restatements import renumbered, restated_otherwise
from .rivals import Side, rival_answers
from .stances import yes_and_no

_LABEL = 90
_MANY = 5
_ASKED_BY_USER = ("question", "plan", "user", "horizontal")
_SEVERITY = {"fact": 1.0, "scope": 0.85, "opinion": 0.85, "time": 0.7, "source_quality": 0.55}
_UNASKED = 0.6


@dataclass(frozen=True)
class _Point:
    """A disputed point, with how much it bears on the user's question."""

    text: str
    sides: Sequence[Side]
    weight: float


def judge(inquiry: Inquiry) -> list[DraftConflict]:
    """Return one dispute for each disputed point, the most severe first."""
    statements = _statements(inquiry)
    disputes: list[DraftConflict] = []
    for point in _points(inquiry, statements):
        for part in _by_soundness(replace(point, sides=_exclusive(point.sides))):
            dispute = _dispute(inquiry, part)
            if not any(_same_point(dispute, other) for other in disputes):
                disputes.append(dispute)
    return sorted(disputes, key=lambda dispute: -dispute.severity)


def _statements(inquiry: Inquiry) -> list[StatementView]:
    """Return each usable statement once, at its best relevance."""
    found = [s for topic in inquiry.topics for s in topic.statements if s.usable]
    return list({s.id: s for s in sorted(found, key=lambda s: s.relevance)}.values())[::-1]


def _points(inquiry: Inquiry, statements: Sequence[StatementView]) -> Iterator[_Point]:
    claims = [topic.text for topic in inquiry.topics if topic.origin == "claim"]
    own = () if claims else read_question(inquiry.brief.question)
    texts = [topic.text for topic in inquiry.topics if topic.origin in _ASKED_BY_USER]
    further = [asked for text in texts for asked in read_question(text)]
    for asked in dict.fromkeys([*own, *further]):
        if len(sides := _sides(asked, statements)) > 1:
            yield _Point(asked.text, sides, 1.0 if asked in own else 0.8)
    # A broad question or a draft asks for no one answer, so any point on its matter counts.
    broad = any(asked.kind == "open" for asked in [*own, *further])
    drafted = [asked for claim in claims for asked in read_question(claim)]
    for matter, sides in restated_otherwise(statements) if broad or drafted else ():
        if broad or any(asked.matches(terms(matter)).keys() - asked.named for asked in drafted):
            yield _Point(matter, sides, _UNASKED)


def _is_unheard_of(asked: Asked, statements: Sequence[StatementView]) -> bool:
    """Whether only a namesake is spoken of, so that "the dam" is not the one asked about."""
    said = {term for s in statements for term in terms(f"{s.quoted} {s.quotes[0].title or ''}")}
    absent = [name.text for name in find_names(asked.text) if not said.issuperset(terms(name.text))]
    return any(namesake(name, statement.quoted) for name in absent for statement in statements)


def _sides(asked: Asked, statements: Sequence[StatementView]) -> list[Side]:
    documents = {statement.quotes[0].document for statement in statements}
    crowd = min(max(len(documents) - 2, 0) / (_MANY - 2), 1)
    if _is_unheard_of(asked, statements):
        return []
    if asked.kind == "polar":
        sides = yes_and_no(asked, statements, crowd)
        if len(sides) > 1 or not (opened := as_open_question(asked)):
            return sides
        sides = rival_answers(opened, list(read_offers(opened, statements)), crowd)
        proposed = any(opened.options & set(terms(side[0].label)) for side in sides)
        proposed = proposed and (not crowd or " or " in asked.text)
        return sides if proposed or opened.kind != "thing" else []
    sides = rival_answers(asked, list(read_offers(asked, statements)), crowd)
    # A question in a language without word lists is of these kinds, whatever it asks.
    unread = asked.kind in ("thing", "open") and len(sides) < 2
    return (unread and renumbered(asked, statements)) or sides


def _exclusive(sides: Sequence[Side]) -> list[Side]:
    """Leave each statement on one side only, and drop the sides that are then empty."""
    seen: set[str] = set()
    kept: list[Side] = []
    for side in sides:
        own = {o.statement.id: o for o in reversed(side) if o.statement.id not in seen}
        seen |= own.keys()
        kept.append(sorted(own.values(), key=side.index))
    return [side for side in kept if side]


def _by_soundness(point: _Point) -> list[_Point]:
    """Part a weak source's answer from a dispute among sound ones, as it needs its own ruling."""
    weak = [side for side in point.sides if is_weak(side, point.sides)]
    sound = [side for side in point.sides if side not in weak]
    if not weak or len(sound) < 2:
        return [point] if len(point.sides) > 1 else []
    doubt = f"{point.text.rstrip('?？')}: {_short(weak[0][0].label)}?"
    return [replace(point, sides=sound), _Point(doubt, [sound[0], *weak], point.weight)]


def _short(words: str) -> str:
    words = words.strip('"“” ')
    return words if len(words) <= _LABEL else words[:_LABEL].rsplit(" ", 1)[0] + "…"


def _dispute(inquiry: Inquiry, point: _Point) -> DraftConflict:
    sides = point.sides
    cause = find_cause(point.text, sides)
    positions = tuple(
        DraftSide(_short(side[0].label), tuple(offer.statement.id for offer in side))
        for side in sides
    )
    members = {member for position in positions for member in position.statements}
    topic = max(
        inquiry.topics,
        key=lambda t: (t.text == point.text, sum(s.id in members for s in t.statements)),
    )
    sureness = min(max(offer.cover for offer in side) for side in sides)
    dispute = DraftConflict(
        point=one_line(point.text),
        query=topic.id,
        kind=cause.kind,
        sides=positions,
        severity=round(point.weight * _SEVERITY[cause.kind] * (0.5 + sureness / 2), 2),
        # In another language, the Reporter's own phrase for the kind explains it.
        explanation=one_line(cause.explanation) if inquiry.brief.language == "en" else "",
        proposal=cause.proposal,
        preferred=cause.preferred,
    )
    known = next((other for other in inquiry.disputes if _same_point(dispute, other)), None)
    return replace(dispute, id=known.id) if known else dispute


def _same_point(a: DraftConflict, b: DraftConflict) -> bool:
    """Whether two disputes set the same statements against each other."""
    theirs = {member: number for number, side in enumerate(b.sides) for member in side.statements}
    met = [{theirs[m] for m in side.statements if m in theirs} for side in a.sides]
    return sum(map(bool, met)) > 1 and len(set[int]().union(*met)) > 1
