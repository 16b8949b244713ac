"""Which statements answer each part of a question, alone or as a chain."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from ....ontology.text import one_line
from ....store.views.records import StatementView
from ....store.views.statements import ranked
from ...meaning.base import Meaning
from ...text.questions import answer_form, is_compound, is_long
from ..base import ANSWERS, Inquiry, QueryView
from .reading import names_missing

_LINKS = 3  # The statements that are read together as a chain.
_CHAINED = -4.0  # The log-odds that suffice for a question that plainly takes several steps.
_ON_TOPIC = 0.0


def parts(queries: Sequence[QueryView]) -> list[QueryView]:
    """Return the queries that want an answer: the question's parts, and those of the user."""
    planned = [one for one in queries if one.origin in ("plan", "horizontal")]
    own = [one for one in queries if one.origin == "user" and not one.focus]
    return [*(planned or (one for one in queries if one.origin == "question")), *own]


def follow_ups(queries: Sequence[QueryView], part: QueryView) -> list[QueryView]:
    """Return the searches that were made for a part's sake, at any depth."""
    own = parts(queries)
    children = [one for one in queries if one.parent == part.id and one not in own]
    return [each for child in children for each in (child, *follow_ups(queries, child))]


def candidates(queries: Sequence[QueryView], part: QueryView) -> list[StatementView]:
    """Return the statements that were read for a part's own question, each once, best first."""
    same = [one for one in follow_ups(queries, part) if one.text == part.text]
    found = ranked(statement for one in (part, *same) for statement in one.statements)
    return once(found)


def in_turns(queries: Sequence[QueryView], part: QueryView) -> list[StatementView]:
    """Take the best statement of a part and of each of its follow-ups in turn."""
    columns = [one.statements for one in (part, *follow_ups(queries, part))]
    return once([one for row in zip_longest(*columns) for one in row if one])


def once(statements: Sequence[StatementView]) -> list[StatementView]:
    """Drop repeats of a statement."""
    first: dict[str, StatementView] = {}
    for statement in statements:
        first.setdefault(statement.id, statement)
    return list(first.values())


def direct_answers(queries: Sequence[QueryView], part: QueryView) -> list[StatementView]:
    """Return the statements that answer a part by themselves, best first."""
    answers = [one for one in candidates(queries, part) if one.relevance >= ANSWERS]
    twins = [one.twin for one in answers]
    # An original stands before its copies.
    return sorted(answers, key=lambda one: (twins.index(one.twin), one.copied))


def chain(meaning: Meaning, inquiry: Inquiry, part: QueryView) -> list[StatementView]:
    """Return the statements from a part and its follow-ups that answer it together, if any do."""
    asked = follow_ups(inquiry.queries, part)
    links = in_turns(inquiry.queries, part)[: max(_LINKS, 1 + len(asked))]
    if not any(one.statements for one in asked) or answer_form(part.text) == "briefing":
        return []
    texts = [in_context(one) for one in links]
    if max(meaning.relevance(part.text, texts)) < _ON_TOPIC and not is_long(part.text):
        return []
    if is_long(part.text):
        # No span answers such a question, so each of its clauses must have been found.
        found = (
            meaning.relevance(q.words, [in_context(q.statements[0])])[0]
            for q in asked
            if q.statements
        )
        return links if max(found) >= _ON_TOPIC else []
    if names_missing(part.text, " ".join(texts)):
        return []
    (answer,) = meaning.answers(part.text, [" ".join(texts)])
    is_comparison = is_compound(part.text) and all(names_missing(part.text, t) for t in texts)
    if is_comparison or answer_form(part.text) == "yes_no":
        return links if is_compound(part.text) else []
    if answer is None or answer.score < (_CHAINED if is_compound(part.text) else 0):
        return []
    words = one_line(" ".join(texts)[answer.start : answer.end])
    return [replace(one, answer=words if words in one.text else None) for one in links]


def answers_to(meaning: Meaning, inquiry: Inquiry, part: QueryView) -> list[StatementView]:
    """Return a part's direct answers, or else its chain."""
    return direct_answers(inquiry.queries, part) or chain(meaning, inquiry, part)


def in_context(statement: StatementView) -> str:
    """Return what a statement says, after the title of its source."""
    title = statement.quotes[0].title
    return f"{title}: {statement.text}" if title else statement.text
