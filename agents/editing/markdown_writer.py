"""Writes the report as Markdown to be edited, with its citations as keys."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from ...ontology.records import Statement
from ...ontology.terms import URN, short_id
from ...ontology.text import one_line, sha256
from ...store import GraphManager
from ...store.views.overlay import Overlay
from ...store.views.statements import statement_views, unusable
from .editable import Block, EditableLine, EditableSection, read_editable

_HEADER = """\
<!-- GraphResearcher report {research} revision {revision}
Keep this comment. Reword, add, delete and move sentences, ## sections and ### subsections.
A key in square brackets cites a statement for the sentence that it follows. The keys are listed
at the end. Take the file back with: graphresearcher edit FILE -->"""
_UNCITED_KEYS = 300
_SPECIAL = re.compile(r"[\\|]|\[(?=\s*@)|<(?=!--)|^[#>+*-]|#$")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def write_editable(graph: GraphManager) -> str:
    """Return the file's text."""
    sections = read_editable(graph, Overlay(graph))
    keys = citation_keys(graph, sections)
    header = _HEADER.format(research=short_id(graph.id), revision=revision_of(sections))
    parts = [header]
    for section in sections:
        parts += [f"## {_escaped(section.title)}", *(_block(one, keys) for one in section.blocks)]
    cited = {one for section in sections for line in section.lines for one in line.cites}
    listed = "\n".join(_key_list(graph, cited, keys)).replace("-->", "- ->")
    return "\n\n".join([*parts, f"<!-- Keys\n{listed}\n-->\n"])


def revision_of(sections: Sequence[EditableSection]) -> str:
    """Return a hash of all that the file shows, which changes with any edit or rewrite."""
    content = [
        (one.title, [[(c.text, c.cites, c.style, c.row, c.column) for c in b] for b in one.blocks])
        for one in sections
    ]
    return sha256(repr(content))[:10]


def citation_keys(graph: GraphManager, sections: Sequence[EditableSection]) -> dict[str, str]:
    """Return the key of all that can be cited, by id: its short id, unless two share that."""
    cited = (one for section in sections for line in section.lines for one in line.cites)
    ids = {*graph.ids(Statement), *cited}
    shared = Counter(map(short_id, ids))
    return {i: short_id(i) if shared[short_id(i)] == 1 else i.removeprefix(URN) for i in ids}


def _block(block: Block, keys: Mapping[str, str]) -> str:
    def written(line: EditableLine) -> str:
        cites = "; ".join(f"@{keys[one]}" for one in line.cites)
        return _escaped(line.text) + (f" [{cites}]" if cites else "")

    if block[0].style != "cell":
        marker = {"quote": "> ", "item": "- ", "heading": "### "}.get(block[0].style, "")
        return "\n".join(marker + written(line) for line in block)
    cells = {(line.row or 0, line.column or 0): written(line) for line in block}
    height, width = (max(place[axis] for place in cells) + 1 for axis in (0, 1))
    rows = [[cells.get((row, column), "") for column in range(width)] for row in range(height)]
    rows.insert(1, ["---"] * width)
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _escaped(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _SPECIAL.sub(r"\\\g<0>", text))


def _key_list(graph: GraphManager, cited: set[str], keys: Mapping[str, str]) -> Iterator[str]:
    statements = set(graph.ids(Statement))
    uncited = statement_views(graph, statements - cited - unusable(graph))
    for one in (*statement_views(graph, statements & cited), *uncited[:_UNCITED_KEYS]):
        for first in one.quotes[:1]:
            source = ", ".join(filter(None, (first.publisher or first.title, first.published)))
            yield one_line(f"[@{keys[one.id]}] “{one.quoted}” {source}")
    if len(uncited) > _UNCITED_KEYS:
        yield "There are more. A statement's key is the first 8 characters of its id."
