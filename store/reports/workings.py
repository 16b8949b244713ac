"""The workings of calculated figures and resolved dates, which a reader can look up."""

from collections.abc import Iterator

from ..graph.workings import Working
from ..views.report import Citation, SentenceView
from .citations import NumberedCitations
from .wording import Wording
from .writers.manuscript import Cite, Heading, Item, Listing, Panel, Section, Text


class Workings:
    """Numbers the workings by first use: `[=1]`, `[=2]`."""

    def __init__(self, citations: NumberedCitations, say: Wording) -> None:
        self._citations = citations
        self._say = say
        self._seen: dict[Working, tuple[int, list[Citation]]] = {}

    def cite(self, sentence: SentenceView) -> Iterator[Cite]:
        """Yield a label for each working of a sentence, which opens it with its quotes."""
        for working in sentence.workings:
            inputs = dict(working.inputs)
            cited = [one for one in sentence.citations if one.quote.id in inputs]
            entry = len(self._seen) + 1, cited or list(sentence.citations)
            number, cited = self._seen.setdefault(working, entry)
            panel = Panel((Text(working.text, "strong"),), self._citations.panel(cited).passages)
            yield Cite((Text(f"[={number}]"),), f"#working-{number}", panel)

    def appendix(self) -> Iterator[Section]:
        """Yield the section that lists the workings, if there are any."""
        items = tuple(
            Item(
                label=Text(f"[={number}]"),
                spans=(Text(f"{working.text} "), *self._citations.cite(cited)),
                anchor=f"working-{number}",
            )
            for working, (number, cited) in self._seen.items()
        )
        if items:
            heading = Heading((Text(self._say("workings")),), anchor="workings")
            yield Section("workings", heading, (Listing(items),))
