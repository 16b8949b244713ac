"""A query, read as what to look for and where."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from ..text.answers import asked_for
from ..text.clauses import clause_and_setting, is_plain_question
from ..text.concepts import Concept, read_concepts
from ..text.outlets import cites_sources, days_in, outlet_in, without_days


@dataclass(frozen=True, kw_only=True)
class Sought:
    """What a sentence should say, and what its page should be.

    Attributes:
        setting: What the page should mention, though the sentence need not.
        outlets: The publishers that the query cites.
        days: The days that it names, on which the page may have been published.
        kind: The kind of answer that it asks for.
        is_plain: It is one short question.
    """

    concepts: Sequence[Concept]
    setting: Sequence[Concept]
    outlets: frozenset[str]
    days: tuple[str, ...]
    kind: str | None
    is_plain: bool


def read_query(query: str, publishers: Collection[str], languages: Collection[str]) -> Sought:
    """Read a query for a collection that has these publishers and languages."""
    own, setting = clause_and_setting(query)
    cited = {name: said for name in publishers if (said := outlet_in(query, name))}
    subject = _without(own, cited.values())
    is_plain = is_plain_question(query)
    if not is_plain and cites_sources(query):
        subject = without_days(subject)  # They date the sources, which seldom say so themselves.
    concepts = read_concepts(subject, languages)
    if not concepts:
        subject, cited, concepts = own, {}, read_concepts(own, languages)
    return Sought(
        concepts=concepts,
        setting=read_concepts(f"- {_without(setting, cited.values())}", languages),
        outlets=frozenset([name for name, said in cited.items() if said in own] or cited),
        days=days_in(own),
        kind=asked_for(subject),
        is_plain=is_plain,
    )


def _without(text: str, outlets: Iterable[str]) -> str:
    for said in sorted(outlets, key=lambda said: (-len(said), said)):
        text = text.replace(said, ",")
    return text
