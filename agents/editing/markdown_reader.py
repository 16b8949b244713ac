"""Takes an edited Markdown file back into the report."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...ontology.errors import UsageError
from ...ontology.terms import short_id
from ...ontology.text import normalise
from ...ontology.values import SentenceKind
from ...store import GraphManager
from .editable import EditableLine, EditableSection
from .markdown_parser import MarkdownParser
from .markdown_writer import citation_keys, revision_of
from .saving import editing

FILE_LIMIT = 2_000_000
_HEADER = re.compile(r"<!--\s*GraphResearcher\s+report\s+(\w+)\s+revision\s+(\w+)")


@dataclass(frozen=True)
class Header:
    """The research and the revision that a file was made from, and the line that says so."""

    research: str
    revision: str
    line: int


def read_header(text: str) -> Header:
    """Return a file's header, or raise UsageError."""
    if len(text) > FILE_LIMIT:
        raise UsageError(f"The file has {len(text):,} characters. The limit is {FILE_LIMIT:,}.")
    if not (found := _HEADER.search(text := normalise(text))):
        raise UsageError(
            "Line 1: the comment that names the report's revision is missing. "
            "Edit a file that `graphresearcher edit -o FILE` has written."
        )
    return Header(found[1], found[2], text.count("\n", 0, found.start()) + 1)


def read_edited(graph: GraphManager, text: str) -> None:
    """Store the file's changes as one step, or raise UsageError and store nothing."""
    header = read_header(text)
    if header.research != short_id(graph.id):
        raise UsageError(f"Line {header.line}: the file is of another research, {header.research}.")
    with editing(graph) as sections:
        if header.revision != revision_of(sections):
            raise UsageError(
                f"Line {header.line}: the file was made from an older revision, and the report "
                "has changed since. Write a new one with `edit -o`, and copy your changes into it."
            )
        ids = {key: one for one, key in citation_keys(graph, sections).items()}
        known = {line.text for section in sections for line in section.lines}
        edited = MarkdownParser(ids, known).sections(normalise(text))
        _match_sections(sections, edited)
        _match_lines(sections, edited)
        for section in edited:
            if section.position is None and not section.lines:
                raise UsageError(f"{section.where}a new section needs at least one sentence.")
        sections[:] = edited


def _match_sections(old: Sequence[EditableSection], new: Sequence[EditableSection]) -> None:
    """Give each section the position of the one with its title, or else with its sentences."""

    def similarity(pair: tuple[EditableSection, EditableSection]) -> tuple[bool, int]:
        first, second = ({line.text for line in one.lines} for one in pair)
        return pair[0].title == pair[1].title, len(first & second)

    scored = [(similarity((a, b)), a, b) for a in old for b in new]
    taken: set[int | None] = set()
    for score, before, after in sorted(scored, key=lambda one: one[0], reverse=True):
        if any(score) and after.position is None and before.position not in taken:
            after.position = before.position
            taken.add(before.position)


def _match_lines(old: Sequence[EditableSection], new: Sequence[EditableSection]) -> None:
    """Find the unchanged sentences: first within their section, then those that were moved."""
    for same_section in (True, False):
        taken = {line.stored for section in new for line in section.lines}
        free: dict[object, list[EditableLine]] = {}
        for section, line in ((one, line) for one in old for line in one.lines):
            if line.stored not in taken:
                key = (same_section and section.position, line.text, line.cites)
                free.setdefault(key, []).append(line)
        for section, line in ((one, line) for one in new for line in one.lines):
            key = (same_section and section.position, line.text, line.cites)
            if line.stored is None and free.get(key):
                before = free[key].pop(0)
                line.stored, line.author = before.stored, before.author
    kept = {line.stored for section in new for line in section.lines}
    replaced: dict[tuple[str, ...], SentenceKind] = {
        line.cites: line.kind for one in old for line in one.lines if line.stored not in kept
    }
    for line in (line for section in new for line in section.lines):
        line.kind = replaced.get(line.cites, line.kind)  # A reworded inference stays one.
