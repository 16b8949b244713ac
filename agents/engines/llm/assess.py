"""Has a model say how far each query is answered, and what to search next."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from ...middleware.model import Model
from ...together import together
from ..records import Appraisal, Inquiry, NewQuery, QueryView
from .asking import Step
from .facts import (
    Fact,
    by_severity,
    cited,
    direct_answers,
    gather,
    in_order,
    in_turns,
    known_conflicts,
    summaries,
)
from .prompt_format import Prompt, bulleted, compose, inert, pick, request, titled
from .replies import AtMost, Number, Numbers, OptionalText, Reply, Text

_MOST_QUERIES = 12


class Sibling(Reply):
    """A search for what no query covers."""

    text: Text
    reason: Text = ""
    section: OptionalText = None
    statements: Numbers = []


class Child(Reply):
    """A search for the sake of one statement or conflict."""

    text: Text
    reason: Text = ""
    statement: Number = None
    conflict: Number = None


class Appraised(Reply):
    """The state of one query."""

    query: Number = None
    coverage: float
    statements: Annotated[Numbers, AtMost(5)] = []
    conclusion: OptionalText = None
    missing: OptionalText = None
    siblings: Annotated[list[Sibling], AtMost(3)] = []
    children: Annotated[list[Child], AtMost(3)] = []
    rewording: OptionalText = None


class AssessReply(Reply):
    """The state of each query of a round."""

    appraisals: Annotated[list[Appraised], AtMost(_MOST_QUERIES)]


ASSESS = Step(
    name="assess", agent="Orchestrator", reply=AssessReply, max_input=12_000, max_output=2400
)


async def assess(model: Model, inquiry: Inquiry, queries: Sequence[str]) -> dict[str, Appraisal]:
    """Return appraisals by the id of their query. The model may have left some out.

    Queries are appraised in as many calls as it takes to show each with all of its statements.
    """
    asked = [query for query in inquiry.queries if query.id in queries]
    if direct := direct_answers(inquiry):
        return {
            one.id: Appraisal(query=one.id, coverage=1, conclusion=direct[0].text) for one in asked
        }

    def with_own(some: Sequence[QueryView]) -> Prompt[Fact]:
        return _lay_out(inquiry, some, gather(in_turns(some)))

    runs = (asked[start : start + _MOST_QUERIES] for start in range(0, len(asked), _MOST_QUERIES))
    groups = [group for run in runs for group in ASSESS.split(model, run, with_own)]
    found = await together(_assess(model, inquiry, in_order(group)) for group in groups)
    return {one.query: one for group in found for one in group}


async def _assess(model: Model, inquiry: Inquiry, asked: Sequence[QueryView]) -> list[Appraisal]:
    # In a long report, the other needs have their own statements and their own turn.
    others = (q for q in inquiry.queries if q not in asked and not q.section)
    everything = gather([*in_turns(asked), *in_turns(others)])
    shown, reply = await ASSESS.sized(300 * len(asked)).ask(
        model, everything, partial(_lay_out, inquiry, asked)
    )
    return [
        _appraisal(query.id, found, shown.items, inquiry)
        for found in reply.appraisals
        for query in pick(asked, [found.query])
    ]


def _lay_out(inquiry: Inquiry, asked: Sequence[QueryView], facts: Sequence[Fact]) -> Prompt[Fact]:
    ids = {query.id for query in asked}
    earlier = in_order(query for query in inquiry.queries if query.id not in ids)
    sections = dict.fromkeys(query.section for query in inquiry.queries if query.section)
    data = [
        *bulleted("Criteria", inquiry.brief.criteria),
        *bulleted("Outline", sections),
        *bulleted("Earlier queries", (query.text for query in earlier)),
        *(summaries(facts) or ["No statements were found."]),
        *known_conflicts(inquiry.conflicts, facts),
        *titled("To appraise", (f"Query {n}: {inert(q.text)}" for n, q in enumerate(asked, 1))),
    ]
    return Prompt(compose(request(inquiry.brief), data), facts)


def _appraisal(query: str, found: Appraised, facts: Sequence[Fact], inquiry: Inquiry) -> Appraisal:
    def target(child: Child) -> str | None:
        conflicts = pick(by_severity(inquiry.conflicts), [child.conflict])
        statements = (fact.ids[0] for fact in pick(facts, [child.statement]))
        return conflicts[0].id if conflicts else next(statements, None)

    # Some models answer in per cent.
    coverage = found.coverage / 100 if found.coverage > 1 else found.coverage
    siblings = [
        NewQuery(s.text, s.reason, 0.6, section=s.section, statements=cited(facts, s.statements))
        for s in found.siblings
        if s.text
    ]
    children = [NewQuery(c.text, c.reason, 0.5, target(c)) for c in found.children if c.text]
    return Appraisal(
        query=query,
        coverage=min(max(coverage, 0.0), 1.0) if facts else 0.0,
        statements=cited(facts, found.statements),
        conclusion=found.conclusion if facts else None,
        missing=found.missing,
        siblings=tuple(siblings),
        children=tuple(children),
        rewording=found.rewording,
    )
