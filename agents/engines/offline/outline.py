"""Chooses the quotes that open a report as its answer, and those that follow as findings."""

from collections.abc import Sequence

from ....store.views.records import StatementView
from ...meaning.base import Meaning
from ...text.questions import answer_form, is_compound, is_long
from ..records import Heading, Inquiry, Outline, QueryView
from .answers import chain, direct_answers, follow_ups, in_turns, once, parts
from .judge import differ, is_description
from .scores import log_odds
from .topics import by_topic, is_opening, newest_first

_TIED = 1.5  # Another answer this close in log-odds to the best is shown beside it.
_MOST_TIED = 3
_FURTHER = 3  # Findings that follow the answer to a simple question,
_FURTHER_FOR_COMPOUND = 6  # to one of several steps,
_FURTHER_FOR_LONG = 40  # and to one of many clauses.
_PER_TOPIC = 7
_MAIN_EVENTS = 5


def outline(meaning: Meaning, inquiry: Inquiry) -> Outline:
    """Put the answer to each part on top, and further findings below."""
    own = parts(inquiry.queries)
    openings = [opening(meaning, inquiry, part) for part in own]
    answer = once([one for each in openings for one in each])
    seen: set[str] = set()
    _without_repeats(answer, seen)
    sections: list[Heading] = []
    for part in (part for part, found in zip(own, openings, strict=True) if found):
        for title, statements in _findings(meaning, inquiry, part).items():
            if new := _without_repeats(statements, seen):
                title = title or (part.text if len(own) > 1 else "")
                sections.append(Heading(title, (part.id,), tuple(one.id for one in new)))
    return Outline(
        answer=tuple(one.id for one in answer),
        sections=tuple(sections),
        unanswered=tuple(part.text for part, found in zip(own, openings, strict=True) if not found),
    )


def opening(meaning: Meaning, inquiry: Inquiry, part: QueryView) -> list[StatementView]:
    """Return the statements that answer a part. A disputed answer comes with the other sides."""
    answers = direct_answers(inquiry.queries, part)
    if answer_form(part.text) == "briefing":
        groups = _findings(meaning, inquiry, part)
        latest = newest_first([own[0] for own in groups.values()])
        # What fits no topic opens the report only if it is the newest.
        topical = [one for one in latest[1:] if one not in groups.get("", ())]
        return [*latest[:1], *topical][:_MAIN_EVENTS]
    may_be_chain = not answers or (is_compound(part.text) and not answers[0].conflicts)
    if may_be_chain and (links := chain(meaning, inquiry, part)):
        return links
    shown = answers[:1]
    for other in answers[1:] if answers and not is_description(answers[0]) else ():
        is_tied = (
            log_odds(other.relevance) >= log_odds(answers[0].relevance) - _TIED
            and len(shown) < _MOST_TIED
        )
        if is_tied and not other.conflicts and all(differ(part.text, one, other) for one in shown):
            shown.append(other)
    for conflict in (one for one in inquiry.conflicts if one.query == part.id):
        sides = [[one for one in answers if one.id in side.statements] for side in conflict.sides]
        if conflict.kind == "source_quality" and conflict.preferred is not None:
            # A weak source's answer is left to the section on disagreements.
            sound = sides.pop(conflict.preferred)
            shown = [one for one in shown if not any(one in side for side in sides)]
            sides = [sound]
        shown += [side[0] for side in sides if side and not any(one in side for one in shown)]
    return shown


def _findings(
    meaning: Meaning, inquiry: Inquiry, part: QueryView
) -> dict[str, list[StatementView]]:
    """Return what else bears on a part, under titles."""
    answers = direct_answers(inquiry.queries, part)
    if answer_form(part.text) == "briefing":
        topics = [one.focus for one in follow_ups(inquiry.queries, part) if one.focus]
        # A story that comes to the subject only late is about something else.
        stories = {one.quotes[0].origin for one in answers if is_opening(one)}
        kept = [one for one in answers if one.quotes[0].origin in stories] or answers
        return {topic: own[:_PER_TOPIC] for topic, own in by_topic(kept, topics).items()}
    if is_compound(part.text):
        most = _FURTHER_FOR_LONG if is_long(part.text) else _FURTHER_FOR_COMPOUND
        return {"": in_turns(meaning, inquiry.queries, part)[:most]}
    # What the user has searched further for is always reported.
    deeper = [
        one.statements[:_FURTHER]
        for one in follow_ups(inquiry.queries, part)
        if one.origin == "user"
    ]
    undisputed = [one for one in answers if not one.conflicts]
    return {"": [*undisputed[: _FURTHER + 1], *(one for each in deeper for one in each)]}


def _without_repeats(statements: Sequence[StatementView], seen: set[str]) -> list[StatementView]:
    """Return the statements that repeat nothing in `seen`, and add them to it."""
    new: list[StatementView] = []
    for statement in statements:
        keys = {statement.twin, *(f"{one.document} {one.start}" for one in statement.quotes[-1:])}
        if seen.isdisjoint(keys):
            seen |= keys
            new.append(statement)
    return new
