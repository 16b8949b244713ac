"""Which statements answer each part of a question, alone or as a chain."""

from collections.abc import Sequence
from dataclasses import replace

from ....ontology.text import one_line
from ....store.views.records import StatementView
from ....store.views.statements import ranked
from ...meaning.base import Meaning
from ...text.names import find_names
from ...text.questions import answer_form, for_each_name, is_compound, is_long
from ...text.terms import terms
from ...turns import interleave
from ..records import ANSWERS, Inquiry, QueryView
from .scores import log_odds, unmentioned_names

_LINKS = 3  # The statements that are read together as a chain.
_CHAINED = -3.0  # The score that their answer needs, and twice as low if the question is compound.
_UNNAMED = 0.25  # The share of a long question's names that its evidence may lack.


def parts(queries: Sequence[QueryView]) -> list[QueryView]:
    """Return the queries that want an answer: the question's parts, and those of the user."""
    planned = [one for one in queries if one.origin in ("plan", "horizontal")]
    own = [one for one in queries if one.origin == "user" and not one.focus]
    return [*(planned or (one for one in queries if one.origin == "question")), *own]


def follow_ups(queries: Sequence[QueryView], part: QueryView) -> list[QueryView]:
    """Return the searches that were made for a part, at any depth."""
    own = parts(queries)
    children = [one for one in queries if one.parent == part.id and one not in own]
    return [each for child in children for each in (child, *follow_ups(queries, child))]


def candidates(queries: Sequence[QueryView], part: QueryView) -> list[StatementView]:
    """Return the statements that were read for a part's own question, each once, best first."""
    same = [one for one in follow_ups(queries, part) if one.text == part.text]
    found = ranked(statement for one in (part, *same) for statement in one.statements)
    return once(found)


def by_relevance(meaning: Meaning, part: QueryView) -> list[tuple[float, StatementView]]:
    """Return a part's statements by their relevance alone, whether or not they hold an answer."""
    scores = meaning.relevance(part.words, [in_context(one) for one in part.statements])
    return sorted(zip(scores, part.statements, strict=True), key=lambda pair: -pair[0])


def in_turns(
    meaning: Meaning, queries: Sequence[QueryView], part: QueryView
) -> list[StatementView]:
    """Take the best statement of a part and of each of its follow-ups in turn."""
    own = [statement for _, statement in by_relevance(meaning, part)]
    columns = [own]
    for query in follow_ups(queries, part):
        # A second hop is there to lead on from the first source.
        is_hop = own and query.focus and query.text not in part.text
        first = own[0].quotes[0].document if is_hop else None
        elsewhere = [one for one in query.statements if one.quotes[0].document != first]
        columns.append(elsewhere or [*query.statements])
    return once(interleave(columns))


def once(statements: Sequence[StatementView]) -> list[StatementView]:
    """Drop repeats of a statement."""
    first: dict[str, StatementView] = {}
    for statement in statements:
        first.setdefault(statement.id, statement)
    return list(first.values())


def direct_answers(queries: Sequence[QueryView], part: QueryView) -> list[StatementView]:
    """Return the statements that answer a part by themselves, best first."""
    answers = [one for one in candidates(queries, part) if one.relevance >= ANSWERS]
    given = [one.answer or one.twin for one in answers]
    # Of those that give one answer, the source stands before its copies and those that cite it.
    return sorted(
        answers, key=lambda one: (given.index(one.answer or one.twin), one.copied, bool(one.relays))
    )


def chain(meaning: Meaning, inquiry: Inquiry, part: QueryView) -> list[StatementView]:
    """Return the statements from a part and its follow-ups that answer it together, if any do."""
    asked = follow_ups(inquiry.queries, part)
    if not any(one.statements for one in asked) or answer_form(part.text) == "briefing":
        return []
    links = in_turns(meaning, inquiry.queries, part)[: max(_LINKS, 1 + len(asked))]
    texts = [in_context(one) for one in links]
    if is_long(part.text) or for_each_name(part.text):
        # No one span answers such a question. It counts that its names and a clause were found.
        every = [one for query in (part, *asked) for one in query.statements]
        best = max(log_odds(one.statements[0].relevance) for one in asked if one.statements)
        # The reranker scores a part of a long question poorly, so its names are the better sign.
        is_close = best >= _CHAINED or (is_long(part.text) and find_names(part.text))
        return links if is_close and _are_named(part.text, every) else []
    joined = " ".join(texts)
    if answer_form(part.text) == "yes_no" or unmentioned_names(part.text, joined):
        return []
    (answer,) = meaning.answers(part.text, [joined])
    if answer is None or answer.score < _CHAINED * (2 if is_compound(part.text) else 1):
        return []
    words = one_line(joined[answer.start : answer.end])
    return [replace(one, answer=words if words in one.text else None) for one in links]


def _are_named(question: str, statements: Sequence[StatementView]) -> bool:
    """Say whether statements, with their titles and publishers, have a question's names."""
    told = [f"{in_context(one)} {one.quotes[0].publisher or ''}" for one in statements]
    if not is_long(question):
        return not unmentioned_names(question, " ".join(told))
    # Among so many quotes, a single word of any name is bound to turn up.
    held = [set(terms(one, "en")) for one in told]
    names = {frozenset(terms(one.text, "en")) for one in find_names(question)}
    lacking = [name for name in names if not any(name <= one for one in held)]
    return len(lacking) <= _UNNAMED * len(names)


def answers_to(meaning: Meaning, inquiry: Inquiry, part: QueryView) -> list[StatementView]:
    """Return a part's direct answers, or else its chain."""
    return direct_answers(inquiry.queries, part) or chain(meaning, inquiry, part)


def in_context(statement: StatementView) -> str:
    """Return what a statement says, after the title of its source."""
    title = statement.quotes[0].title
    return f"{title}: {statement.text}" if title else statement.text
