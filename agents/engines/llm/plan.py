"""Has a model read the request and propose the first queries."""

import re
from collections.abc import Sequence
from typing import Annotated

from ....store.views.records import StatementView
from ...middleware.model import Model
from ...text.language import detect_language
from ..base import Brief, NewQuery, Plan
from .asking import Step
from .facts import Fact, by_relevance, gather, summaries
from .prompt_format import Prompt, compose, inert, language_line
from .replies import AtMost, OptionalText, Reply, Text

_LANGUAGE_TAG = re.compile(r"([a-z]{2})(?:[-_]\w+)*")


class ProposedQuery(Reply):
    """A search to run, and why."""

    text: Text
    reason: Text = ""


class PlanReply(Reply):
    """The request as the model read it."""

    language: Text = ""
    goal: OptionalText = None
    audience: OptionalText = None
    time_window: OptionalText = None
    exclusions: Annotated[list[Text], AtMost(8)] = []
    criteria: Annotated[list[Text], AtMost(8)] = []
    queries: Annotated[list[ProposedQuery], AtMost(8)]


PLAN = Step(name="plan", agent="Orchestrator", reply=PlanReply, max_input=2500, max_output=900)


async def plan(
    model: Model, question: str, breadth: int, known: Sequence[StatementView], language: str | None
) -> Plan:
    """Return the brief and up to `breadth` queries. `language` overrides the question's."""

    def lay_out(facts: Sequence[Fact]) -> Prompt[Fact]:
        head = [
            f"Question: {inert(question, None)}",
            language_line(language or "that of the question"),
            f"Limit: {breadth} queries",
        ]
        return Prompt(compose(head, summaries(facts, "Known statements")), facts)

    _, reply = await PLAN.ask(model, gather(by_relevance(known)), lay_out)
    tag = _LANGUAGE_TAG.fullmatch(reply.language.lower())
    brief = Brief(
        question=question,
        language=language or (tag[1] if tag else detect_language(question)),
        goal=reply.goal,
        audience=reply.audience,
        time_window=reply.time_window,
        exclusions=tuple(filter(None, reply.exclusions)),
        criteria=tuple(filter(None, reply.criteria)),
    )
    proposed = [query for query in reply.queries if query.text][:breadth]
    queries = (
        NewQuery(query.text, query.reason, round(0.9 - 0.4 * place / breadth, 2))
        for place, query in enumerate(proposed)
    )
    return Plan(brief, tuple(queries))
