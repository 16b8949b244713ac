"""Has a model read the request and propose the first queries."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Annotated

from ....ontology.errors import UsageError
from ....store.views.records import StatementView
from ...middleware.model import Model
from ...search.limits import Limits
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


class RoutedQuery(ProposedQuery):
    """A first query, with the back ends that fit it."""

    search: Annotated[list[Text], AtMost(8)] = []
    news: bool = False


class PlanReply(Reply):
    """The request as the model read it."""

    language: Text = ""
    goal: OptionalText = None
    audience: OptionalText = None
    time_window: OptionalText = None
    exclusions: Annotated[list[Text], AtMost(8)] = []
    sites: Annotated[list[Text], AtMost(8)] = []
    excluded_sites: Annotated[list[Text], AtMost(8)] = []
    since: OptionalText = None
    until: OptionalText = None
    criteria: Annotated[list[Text], AtMost(8)] = []
    queries: Annotated[list[RoutedQuery], AtMost(8)]


PLAN = Step(name="plan", agent="Orchestrator", reply=PlanReply, max_input=2500, max_output=900)


async def plan(
    model: Model,
    question: str,
    breadth: int,
    known: Sequence[StatementView],
    language: str | None,
    backends: Mapping[str, str],
) -> Plan:
    """Return the brief and up to `breadth` queries. `language` overrides the question's."""

    def lay_out(facts: Sequence[Fact]) -> Prompt[Fact]:
        head = [
            f"Question: {inert(question, None)}",
            language_line(language or "that of the question"),
            f"Limit: {breadth} queries",
        ]
        if len(backends) > 1:
            head += [f"Back end {name}: {inert(finds, None)}" for name, finds in backends.items()]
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
        NewQuery(
            query.text,
            query.reason,
            round(0.9 - 0.4 * place / breadth, 2),
            backends=tuple(name for name in backends if name in query.search),
            news=query.news,
        )
        for place, query in enumerate(proposed)
    )
    return Plan(brief, tuple(queries), _limits(reply, question))


def _limits(reply: PlanReply, question: str) -> Limits:
    """Keep each limit that is well-formed. A site must be one that the question names."""
    words = set(re.findall(r"[\w-]+", question.lower(), re.ASCII))

    def named(sites: Sequence[str]) -> list[str]:
        hosts: list[str] = []
        for site in sites:
            with suppress(UsageError):
                (host,) = Limits.parse([site]).sites
                hosts += [host] if host.removeprefix("www.").partition(".")[0] in words else []
        return hosts

    limits = Limits()
    with suppress(UsageError):
        limits = Limits.parse(named(reply.sites), named(reply.excluded_sites))
    with suppress(UsageError):
        limits = limits.updated(Limits.parse(since=reply.since, until=reply.until))
    return limits
