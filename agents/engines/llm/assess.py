"""Has a model say how far each query is answered, and what to search next."""

from collections.abc import Sequence
from typing import Annotated

from ...middleware.model import Model
from ..base import Appraisal, Inquiry, NewQuery
from .asking import Step
from .facts import Fact, by_severity, gather, in_order, in_turns, known_conflicts, summaries
from .plan import ProposedQuery
from .prompt_format import Prompt, compose, inert, pick, request, titled
from .replies import AtMost, Number, OptionalText, Reply


class DeeperQuery(ProposedQuery):
    """A search for the sake of one statement or conflict."""

    statement: Number = None
    conflict: Number = None


class Appraised(Reply):
    """The state of one query."""

    query: Number = None
    coverage: float
    conclusion: OptionalText = None
    missing: OptionalText = None
    siblings: Annotated[list[ProposedQuery], AtMost(3)] = []
    children: Annotated[list[DeeperQuery], AtMost(3)] = []
    rewording: OptionalText = None


class AssessReply(Reply):
    """The state of each query of a round."""

    appraisals: Annotated[list[Appraised], AtMost(16)]


ASSESS = Step(
    name="assess", agent="Orchestrator", reply=AssessReply, max_input=3200, max_output=1800
)


async def assess(model: Model, inquiry: Inquiry, queries: Sequence[str]) -> dict[str, Appraisal]:
    """Return appraisals by the id of their query. The model may have left some out."""
    asked = in_order(query for query in inquiry.queries if query.id in queries)
    earlier = in_order(query for query in inquiry.queries if query.id not in queries)
    if not asked:
        return {}

    def lay_out(facts: Sequence[Fact]) -> Prompt[Fact]:
        data = [
            *titled("Criteria", (f"- {inert(text)}" for text in inquiry.brief.criteria)),
            *titled("Earlier queries", (f"- {inert(query.text)}" for query in earlier)),
            *(summaries(facts) or ["No statements were found."]),
            *known_conflicts(inquiry.conflicts, facts),
            *titled("To appraise", (f"Query {n}: {inert(t.text)}" for n, t in enumerate(asked, 1))),
        ]
        return Prompt(compose(request(inquiry.brief), data), facts)

    everything = gather([*in_turns(asked), *in_turns(earlier)])
    shown, reply = await ASSESS.sized(300 * len(asked)).ask(model, everything, lay_out)
    return {
        query.id: _appraisal(query.id, found, shown.items, inquiry)
        for found in reply.appraisals
        for query in pick(asked, [found.query])
    }


def _appraisal(query: str, found: Appraised, facts: Sequence[Fact], inquiry: Inquiry) -> Appraisal:
    def target(child: DeeperQuery) -> str | None:
        conflicts = pick(by_severity(inquiry.conflicts), [child.conflict])
        statements = (fact.ids[0] for fact in pick(facts, [child.statement]))
        return conflicts[0].id if conflicts else next(statements, None)

    # Some models answer in per cent.
    coverage = found.coverage / 100 if found.coverage > 1 else found.coverage
    siblings = [NewQuery(new.text, new.reason, 0.6) for new in found.siblings if new.text]
    children = [NewQuery(c.text, c.reason, 0.5, target(c)) for c in found.children if c.text]
    return Appraisal(
        query=query,
        coverage=min(max(coverage, 0.0), 1.0) if facts else 0.0,
        conclusion=found.conclusion if facts else None,
        missing=found.missing,
        siblings=tuple(siblings),
        children=tuple(children),
        rewording=found.rewording,
    )
