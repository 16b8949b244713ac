"""A prototype's report text, which cites no quote and so holds no findings."""

import re
from collections.abc import Iterator

from ....ontology.records import ReportSection, Sentence
from ....ontology.terms import derive
from ....ontology.text import normalise, one_line
from ....ontology.values import SentenceStyle
from .nodes import Draft

UNVERIFIED = (
    "This research was imported from the earlier prototype, which kept no quotes. "
    "Its report cannot be verified, and any numbers in brackets are the prototype's own."
)
_MARKS: dict[SentenceStyle, re.Pattern[str]] = {
    "heading": re.compile(r"#+ "),
    "item": re.compile(r"[-*+] "),
    "prose": re.compile(""),
}


def add_sentences(drafts: list[Draft], added: list[Draft]) -> None:
    """Make a Sentence of each line of each section's Markdown, after a warning in the first."""
    sections = [one for one in drafts if one.kind is ReportSection]
    for section in sections:
        warning = UNVERIFIED if section is sections[0] else ""
        lines = _lines(f"{warning}\n{section.leftover.get('content') or ''}")
        block, before = 0, None
        for position, (style, text) in enumerate(lines):
            block += not (style == before == "item")
            before = style
            values = dict(text=text, position=position, kind="process", style=style, block=block)
            added.append(Draft(derive(section.id, position), Sentence, values))
            section.join("has_sentence", added[-1])


def _lines(markdown: str) -> Iterator[tuple[SentenceStyle, str]]:
    for line in filter(None, map(one_line, normalise(markdown).replace("**", "").split("\n"))):
        for style, mark in _MARKS.items():
            if found := mark.match(line):
                yield style, line[found.end() :]
                break
