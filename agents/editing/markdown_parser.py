"""Parses an edited Markdown file into sections and lines, without consulting the graph."""

import re
from bisect import bisect
from collections.abc import Collection, Iterator, Mapping

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from ...ontology.errors import UsageError
from ...ontology.text import one_line
from ...ontology.values import SentenceStyle
from ..text.sentences import split_sentences
from .editable import Block, EditableLine, EditableSection
from .saving import check_count

# Only the blocks that a report has. All else, and all inline markup, stays text.
_MARKDOWN = MarkdownIt("zero").enable(["heading", "blockquote", "list", "table"])
_COMMENT = re.compile(r"\\.|(<!--.*?(?:-->|\Z))", re.DOTALL)
_TOKEN = re.compile(r"\\(?P<escaped>[!-/:-@\[-`{-~])|\s*\[\s*(?P<keys>@[^\[\]]*)(?P<end>\])?|\s+")
_ODD_SPACE = re.compile(r"[^\S\n\t ]")  # A no-break space after ## would hide the heading.
_PARAGRAPH_LIMIT = 50_000
_KEY = re.compile(r"[^\s,;@]+")


class MarkdownParser:
    """Reads one file. Errors name the line."""

    def __init__(self, ids: Mapping[str, str], known: Collection[str]) -> None:
        """Take the id for each key, and the texts of the report's present sentences."""
        self._ids, self._known = ids, known
        self._longest = max(map(len, known), default=0)

    def sections(self, text: str) -> list[EditableSection]:
        """Return the file's sections. No line has a `stored` id yet."""
        sections: list[EditableSection] = []
        new = 0
        source = _ODD_SPACE.sub(" ", _without_comments(text))
        for node in SyntaxTreeNode(_MARKDOWN.parse(source)).children:
            number = _line_of(node)
            if node.tag in ("h1", "h2"):
                title = self._whole(node.children[0], number, "heading")
                if not title:
                    raise UsageError(f"Line {number}: the heading is empty.")
                sections.append(EditableSection(title=title[0].text, where=f"Line {number}: "))
            elif sections:
                for block in filter(None, self._blocks(node, "prose")):
                    sections[-1].blocks.append(block)
                    new += sum(line.text not in self._known for line in block)
                    check_count(new, f"Line {number}: ")
            else:
                raise UsageError(f"Line {number}: this text needs a ## heading above it.")
        return sections

    def _blocks(self, node: SyntaxTreeNode, style: SentenceStyle) -> Iterator[Block]:
        match node.type:
            case "heading":
                yield self._whole(node.children[0], _line_of(node), "heading")
            case "paragraph" if style == "item":
                yield self._whole(node.children[0], _line_of(node), style)
            case "paragraph":
                yield self._sentences(node.children[0].content, _line_of(node), style)
            case "table":
                yield list(self._cells(node))
            case _:
                inner = "quote" if node.type == "blockquote" else "item"
                for child in node.children:
                    yield from self._blocks(child, inner)

    def _cells(self, table: SyntaxTreeNode) -> Iterator[EditableLine]:
        for row, cells in enumerate(row for part in table.children for row in part.children):
            for column, cell in enumerate(cells.children):
                for line in self._whole(cell.children[0], _line_of(cells), "cell"):
                    line.row, line.column = row, column
                    yield line

    def _whole(self, inline: SyntaxTreeNode, number: int, style: SentenceStyle) -> Block:
        text, cites, _ = self._scan(inline.content, number)
        ids = [one for _, one in cites]
        return [_line(text, ids, style, number)] if text.strip() or cites else []

    def _sentences(self, source: str, number: int, style: SentenceStyle) -> Block:
        """Split a paragraph. A sentence that the report has is kept whole, however it ends."""
        text, cites, breaks = self._scan(source, number)
        stops = sorted({len(text), *(end for _, end in split_sentences(text))})
        ends = sorted({*stops, *breaks, *(offset for offset, _ in cites)})
        offsets = [offset for offset, _ in cites]
        lines: Block = []
        start = used = 0
        while start < len(text) or used < len(cites):
            near = ends[bisect(ends, start) : bisect(ends, start + self._longest + 1)]
            unchanged = [end for end in near if text[start:end].strip() in self._known]
            end = unchanged[-1] if unchanged else stops[min(bisect(stops, start), len(stops) - 1)]
            own = cites[used : bisect(offsets, end)]
            lines.append(_line(text[start:end], [one for _, one in own], style, number))
            start, used = end, used + len(own)
        return lines

    def _scan(self, source: str, number: int) -> tuple[str, list[tuple[int, str]], list[int]]:
        """Return the plain text, the offset and id of each citation, and those of line breaks."""
        if len(source) > _PARAGRAPH_LIMIT:
            raise UsageError(
                f"Line {number}: this paragraph has over {_PARAGRAPH_LIMIT:,} characters. Split it."
            )
        text, done = "", 0
        cites: list[tuple[int, str]] = []
        breaks: list[int] = []
        for token in _TOKEN.finditer(source):
            text, done = text + source[done : token.start()], token.end()
            if token["keys"]:
                at = number + source.count("\n", 0, token.start("keys"))
                if not token["end"]:
                    raise UsageError(f"Line {at}: a citation lacks its closing bracket.")
                cites += ((len(text), self._id(key, at)) for key in _KEY.findall(token["keys"]))
            else:
                breaks += [len(text)] * ("\n" in token[0])
                text += token["escaped"] or " "
        return text + source[done:], cites, breaks

    def _id(self, key: str, number: int) -> str:
        if found := self._ids.get(key.lower()):
            return found
        raise UsageError(
            f"Line {number}: unknown key @{key[:40]}. The keys are listed at the end of the file."
        )


def _line(text: str, cites: list[str], style: SentenceStyle, number: int) -> EditableLine:
    if not one_line(text):
        raise UsageError(f"Line {number}: a citation has no sentence before it.")
    return EditableLine(text=one_line(text), cites=tuple(sorted(set(cites))), style=style)


def _line_of(node: SyntaxTreeNode) -> int:
    return (node.map or (0, 0))[0] + 1


def _without_comments(text: str) -> str:
    """Remove the comments, and keep the line numbers."""

    def blank(found: re.Match[str]) -> str:
        if found[1] and not found[1].endswith("-->"):
            number = text.count("\n", 0, found.start()) + 1
            raise UsageError(f"Line {number}: this comment is never closed with -->.")
        return "\n" * found[1].count("\n") if found[1] else found[0]

    return _COMMENT.sub(blank, text)
