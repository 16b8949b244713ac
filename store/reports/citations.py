"""Numbered citations, with the references and the appendix that they lead to."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby

from ..manager import GraphManager
from ..views.report import Citation
from .excerpts import Excerpt
from .handout import Entry, Handout
from .passages import passages
from .writers.manuscript import Cite, Heading, Item, Listing, Panel, Section, Text


class NumberedCitations:
    """`[2]` is a source, and `[2a]` one of its quotes. `[2a–c]` is three of them."""

    def __init__(self, graph: GraphManager, handout: Handout) -> None:
        self._graph = graph
        self._handout = handout
        self._say = handout.wording

    @cached_property
    def before_full_stop(self) -> bool:
        """Whether a citation stands inside its sentence."""
        return False

    def cite(self, citations: Sequence[Citation]) -> list[Cite]:
        """Return what stands after a sentence with these citations."""
        labelled = self._handout.labelled(citations)
        if self._handout.question:  # A long report would drown in a label for each quote.
            labelled = self._by_source(labelled)
        return [
            Cite((Text(f"[{label}]"),), self._link(cited[0]), self.panel(cited))
            for label, cited in labelled.items()
        ]

    def _by_source(self, labelled: Mapping[str, list[Citation]]) -> dict[str, list[Citation]]:
        """Join the labels of each source into one, such as `2a–c,f`."""
        places = {e.label: n for one in self._handout.entries for n, e in enumerate(one.excerpts)}
        joined: dict[str, list[Citation]] = {}
        for number, group in groupby(labelled, lambda label: labelled[label][0].number):
            labels = sorted(group, key=lambda label: places.get(label, 0))
            parts: list[str] = []
            for _, run in groupby(enumerate(labels), lambda p: places.get(p[1], 0) - p[0]):
                letters = [label.removeprefix(str(number)) for _, label in run]
                parts += letters if len(letters) < 3 else [f"{letters[0]}–{letters[-1]}"]
            joined[f"{number}{','.join(parts)}"] = [c for one in labels for c in labelled[one]]
        return joined

    def back_matter(self) -> Iterator[Section]:
        """Yield the references and the appendix of quotes, once all citations are made."""
        entries = self._handout.entries
        yield from self._section("references", map(_reference, entries), numbered=True)
        excerpts = (excerpt for entry in entries for excerpt in entry.excerpts)
        yield from self._section("quotes", (self._excerpt(e, f"[{e.label}]") for e in excerpts))

    def _link(self, citation: Citation) -> str:
        excerpt = self._handout.excerpts.get(citation.quote.id)
        return f"#quote-{excerpt.label}" if excerpt else f"#source-{citation.number}"

    def panel(self, citations: Sequence[Citation]) -> Panel:
        """Return the panel that shows these citations' quotes in context."""
        quotes = (one.quote for one in citations)
        return Panel(passages=passages(self._graph, self._handout, quotes))

    def _section(
        self, name: str, items: Iterable[Item], *, numbered: bool = False
    ) -> Iterator[Section]:
        if listed := tuple(items):
            heading = Heading((Text(self._say(name)),), anchor=name)
            yield Section(name, heading, (Listing(listed, numbered),))

    def _excerpt(self, excerpt: Excerpt, label: str) -> Item:
        shown_in = excerpt.shown_in and f"#{self._handout.anchor(excerpt.shown_in)}"
        return Item(
            label=Text(label, link=self._handout.link_to(excerpt.quote)),
            spans=(Text(excerpt.text, link=shown_in),),
            anchor=f"quote-{excerpt.label}",
        )


def _reference(entry: Entry) -> Item:
    return Item(
        label=Text(f"[{entry.number}]"),
        spans=(Text(entry.title, "strong"), Text(f" — {entry.details}")),
        address=Text(entry.address, link=entry.link),
        anchor=f"source-{entry.number}",
    )
