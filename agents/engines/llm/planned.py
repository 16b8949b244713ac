"""The parts of a planner's reply that propose searches and an outline."""

from collections.abc import Collection, Sequence
from typing import Annotated

from ....ontology.values import OutlineKind
from ..records import NewQuery, PlannedSection
from .replies import AnyCase, AtMost, OptionalText, Reply, Text


class ProposedQuery(Reply):
    """A search to run, and why."""

    text: Text
    reason: Text = ""
    search: Annotated[list[Text], AtMost(8)] = []
    news: bool = False

    def new(self, priority: float, backends: Collection[str]) -> NewQuery:
        """Return it as a query to add, for those of the back ends that it names."""
        fitting = tuple(name for name in backends if name in self.search)
        return NewQuery(self.text, self.reason, priority, backends=fitting, news=self.news)


class ProposedSection(Reply):
    """A section, and what it must establish."""

    title: Text = ""
    level: int = 1
    kind: Annotated[OutlineKind, AnyCase] = "findings"
    purpose: OptionalText = None
    words: int = 0
    needs: Annotated[list[ProposedQuery], AtMost(5)] = []


class ProposedGrid(Reply):
    """Things to compare, and the questions to ask of each."""

    title: Text = ""
    rows: Annotated[list[Text], AtMost(30)] = []
    row_kind: OptionalText = None
    columns: Annotated[list[Text], AtMost(8)] = []


def sections_of(
    proposed: Sequence[ProposedSection], most_needs: int, backends: Collection[str]
) -> tuple[PlannedSection, ...]:
    """Return the sections. If they have too many needs, each keeps its first ones."""
    titled = [one for one in proposed if one.title]
    needs = [[need for need in one.needs if need.text] for one in titled]
    places = sorted((rank, n) for n, own in enumerate(needs) for rank in range(len(own)))
    kept = {place for count, place in enumerate(places) if count < most_needs or not place[0]}
    return tuple(
        PlannedSection(
            title=one.title,
            level=2 if one.level > 1 else 1,
            kind=one.kind,
            purpose=one.purpose,
            length=max(one.words, 0),
            needs=tuple(
                need.new(round(0.9 - 0.1 * rank, 2), backends)
                for rank, need in enumerate(needs[n])
                if (rank, n) in kept
            ),
        )
        for n, one in enumerate(titled)
    )
