"""The findings below a report's answer."""

from collections.abc import Sequence
from itertools import zip_longest

from ....store.views.records import StatementView
from ...text.answers import is_open_ended
from ...text.clauses import is_plain_question
from ...text.context import stands_alone
from ..base import Heading, Inquiry
from .answering import answers_to, near_best, on_the_subject, worth
from .grouping import by_topic, section
from .overlap import unknown_names
from .picks import Picks
from .threads import Thread

# The quotes of a whole report, which is about five minutes' reading.
_CHARACTERS = 6_000
_NEAR_BEST = 0.7
_NEAR_BEST_OF_LONG = 0.4
_MOST_ON_A_PART = 5
_ONE_STORY = 10
_MOST_ON_A_SUBJECT = 15


def findings(inquiry: Inquiry, parts: Sequence[Thread], picks: Picks) -> list[Heading]:
    """Return the sections. A narrow part adds none, since its answer says it all."""
    wide = [part for part in parts if not is_narrow(part)]
    most = _MOST_ON_A_SUBJECT if len(wide) == 1 else _MOST_ON_A_PART
    waiting = [
        _account(part, picks)[:most] if is_plain_question(part.topic.text) else _leads(part)
        for part in wide
    ]
    found: list[StatementView] = []
    # A long quote takes the room of two short ones, and so waits longer for its turn.
    costs = [(n * len(s.quoted), s) for own in waiting for n, s in enumerate(own, start=1)]
    for _, statement in sorted(costs, key=lambda cost: cost[0]):
        if picks.size + len(statement.quoted) <= _CHARACTERS:
            found += picks.take([statement], 1)
    if len(wide) == 1 or any(part.is_clause for part in wide):
        return by_topic(inquiry, found)
    if len(found) <= _ONE_STORY or inquiry.brief.language != "en":
        return [section(inquiry, "", found)] if found else []
    homes = {s: next(p for p, own in zip(wide, waiting, strict=True) if s in own) for s in found}
    groups = ((part, [s for s in found if homes[s] is part]) for part in wide)
    return [section(inquiry, f"More on: {part.topic.text}", own) for part, own in groups if own]


def is_narrow(part: Thread) -> bool:
    """Say whether a part asks for one fact, or for a yes or no."""
    return is_plain_question(part.topic.text) and not is_open_ended(part.topic.text)


def _account(part: Thread, picks: Picks) -> list[StatementView]:
    """Return an open question's good answers, in turns with those of its follow-up queries."""
    asked = part.topic.text
    named = [statement for statement in part.answers if not unknown_names(asked, [statement])]
    lists = [named or part.answers, *(on_the_subject(asked, answers_to(t)) for t in part.deeper)]
    # One or two answers often stand out, and are no measure for the rest.
    good = ([*answers[:2], *near_best(answers[2:], _NEAR_BEST)] for answers in lists)
    found = {statement.id: statement for statement in _in_turns(list(good))}.values()
    return [s for s in found if stands_alone(s.quoted) and not picks.repeats(s)]


def _leads(part: Thread) -> list[StatementView]:
    """Return what bears on a long question, or on a clause of one."""
    good = near_best(sorted(part.topic.statements, key=worth, reverse=True), _NEAR_BEST_OF_LONG)
    return [statement for statement in good if stands_alone(statement.quoted)]


def _in_turns(lists: Sequence[Sequence[StatementView]]) -> list[StatementView]:
    return [statement for turn in zip_longest(*lists) for statement in turn if statement]
