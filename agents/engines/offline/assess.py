"""Says how far each query is answered, and what to search for next."""

from collections.abc import Sequence

from ....store.views.records import StatementView
from ...meaning.base import Meaning
from ...search.base import SearchQuery
from ...search.ranking import cited_publishers
from ...text.names import find_names
from ...text.questions import answer_form, clauses_of, for_each_name, is_compound
from ...text.terms import terms
from ..records import ANSWERS, Appraisal, Inquiry, NewQuery, QueryView
from .answers import answers_to, by_relevance, direct_answers, follow_ups, in_context, parts
from .outline import opening
from .topics import is_opening, recurring_names

_MOST_TOPICS = 6
_MOST_NAMES = 4
_FIRST_HOP = -3.0  # The log-odds of relevance from which a passage is worth following.


def assess(meaning: Meaning, inquiry: Inquiry, queries: Sequence[str]) -> list[Appraisal]:
    """Appraise the queries with these ids."""
    own = parts(inquiry.queries)
    answers = {part.id: answers_to(meaning, inquiry, part) for part in own}
    coverage = {part: _coverage(found) for part, found in answers.items()}
    # A follow-up is as good as the answer to the part that it serves.
    coverage |= {
        one.id: coverage[part.id] for part in own for one in follow_ups(inquiry.queries, part)
    }
    clauses = {one for part in own if not answers[part.id] for one in clauses_of(part.text)}
    appraisals: list[Appraisal] = []
    for query in (one for one in inquiry.queries if one.id in queries):
        found = opening(meaning, inquiry, query) if answers.get(query.id) else None
        appraisals.append(
            Appraisal(
                query=query.id,
                # The whole question is as well answered as its weakest part.
                coverage=coverage.get(query.id, min(coverage.values(), default=0)),
                # So each clause of a declined question is listed, with its own leads.
                missing=query.text if query.text in clauses else None,
                conclusion=found[0].text if found else None,
                children=tuple(_next_searches(meaning, inquiry, query)) if query in own else (),
            )
        )
    return appraisals


def _coverage(answers: Sequence[StatementView]) -> float:
    return round(max(ANSWERS, answers[0].relevance), 2) if answers else 0.0


def _next_searches(meaning: Meaning, inquiry: Inquiry, part: QueryView) -> list[NewQuery]:
    answers = direct_answers(inquiry.queries, part)
    if answer_form(part.text) == "briefing":
        names = recurring_names([*filter(is_opening, answers)] or answers, part.text)
        return [
            NewQuery(part.text, f"Several sources bring up {name}.", 0.6, focus=name)
            for name in names[:_MOST_TOPICS]
        ]
    if each := for_each_name(part.text):
        return [NewQuery(one, "It asks this of each of two subjects.", 0.7) for one in each]
    searches = _clauses(part)
    if part.statements and (is_compound(part.text) or not answers):
        score, first = by_relevance(meaning, part)[0]
        searches += _second_hop(part.text, first) if score >= _FIRST_HOP else []
    return searches


def _clauses(part: QueryView) -> list[NewQuery]:
    """Search for each clause, among the publishers that the question names unless it names one."""
    publishers = {one.quotes[0].publisher or "" for one in part.statements} - {""}
    cited = ", ".join(cited_publishers(SearchQuery(part.text), publishers)) or None
    return [
        NewQuery(clause, "It is a clause of the question.", 0.7, focus=None if own else cited)
        for clause in clauses_of(part.text)
        for own in [cited_publishers(SearchQuery(clause), publishers)]
    ]


def _second_hop(question: str, first: StatementView) -> list[NewQuery]:
    """Search for what the best passage leaves open, together with the names that it brings in."""
    told, asked = set(terms(in_context(first), "en")), set(terms(question, "en"))
    names = [one.text for one in find_names(first.text) if not asked.issuperset(terms(one.text))]
    left = [w for w in question.split() if not (terms(w, "en") and told.issuperset(terms(w, "en")))]
    if asked <= told or asked.isdisjoint(told) or not (names or is_compound(question)):
        return []
    reason = "The best passage tells only a part of it."
    focus = ", ".join(dict.fromkeys(names[:_MOST_NAMES])) or None
    return [NewQuery(" ".join(left), reason, 0.8, first.id, focus)]
