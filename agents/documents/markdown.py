"""Markdown and plain text as paragraphs, one a line.

A CommonMark parser is not used: it would glue paragraphs that are separate lines, take the stars
of "f***ing" for emphasis, and be the slowest step of indexing.
"""

import re
from collections.abc import Iterator

from ...ontology.text import normalise
from .content import Content
from .front_matter import split_front_matter
from .inline import is_navigation, strip_inline
from .typography import table_row
from .wrapping import unwrap

_HIDDEN = re.compile(r"<!--|<(script|style)(?:>|\s+\w+=)")
_DEFINITION = re.compile(r"""^ {0,3}\[([^\[\]^\n]++)\]: *+\S*[/.#]\S*(?: +["'(].*)? *$\n?""", re.M)
_FENCE = re.compile(r"(`{3,}+|~{3,}+)[^`]*$")
_QUOTE_MARKS = re.compile(r"(?:>(?![\d$€£=])\s*)+")
_HEADING = re.compile(r"#{1,6}(?:\s+|$)")
_RULE = re.compile(r"[-=*_][-=*_ ]{2,}")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-|: ]+")
_CELL_EDGE = re.compile(r"(?<!\\)\|")
_BULLET = re.compile(r"[-*+]\s+(?:\[[ xX]\]\s+)?")
_MARKS = frozenset("#-=*_|:`~")


def plain_text(markdown: str) -> str:
    """Return normalised text without markup, images or menus, in which no paragraph is wrapped."""
    return _convert(_clean(markdown))[0]


def read_markdown(source: str) -> Content:
    """Read a Markdown file's front matter and text."""
    fields, body = split_front_matter(_clean(source))
    text, heading = _convert(body)
    return Content.from_fields(text, fields, heading)


def read_text(source: str) -> Content:
    """Read a plain text file, in which nothing but front matter and ruled lines is markup."""
    fields, body = split_front_matter(_clean(source))
    blocks: list[list[str]] = [[]]
    for line in map(str.strip, body.split("\n")):
        if line and not _RULE.fullmatch(line):
            blocks[-1].append(line)
        elif blocks[-1]:
            blocks.append([])
    text = "\n\n".join("\n".join(block) for block in unwrap(blocks) if block)
    return Content.from_fields(text, fields)


def _clean(source: str) -> str:
    """Normalise, and make no-break spaces plain, as the other readers do."""
    return normalise(source).replace("\xa0", " ").replace("\u202f", " ")


def _convert(source: str) -> tuple[str, str | None]:
    """Return the text of normalised Markdown, and the heading that it opens with."""
    source = _without_hidden(source)
    references: frozenset[str] = frozenset()
    if "]:" in source:
        references = frozenset(label.casefold() for label in _DEFINITION.findall(source))
        source = _DEFINITION.sub("", source)
    blocks = list(_blocks(source))
    prose = iter(unwrap([lines for kind, lines in blocks if kind == "prose"]))
    texts: list[str] = []
    heading = None
    for kind, lines in blocks:
        if kind == "prose":
            lines = [_without_bullet(line) for line in next(prose) if not is_navigation(line)]
        if kind != "code":
            lines = [strip_inline(line, references) for line in lines]
        if text := "\n".join(filter(None, lines)):
            if kind == "heading" and heading is None and len(texts) < 3:
                heading = text
            texts.append(text)
    return "\n\n".join(texts), heading


def _without_hidden(source: str) -> str:
    """Drop comments, scripts and styles; one that is never closed is only text."""
    kept: list[str] = []
    position = 0
    while opening := _HIDDEN.search(source, position):
        closing = f"</{opening[1]}>" if opening[1] else "-->"
        end = source.find(closing, opening.end())
        if end < 0:
            break
        kept.append(source[position : opening.start()].removesuffix(" "))
        position = end + len(closing)
    return normalise("".join(kept) + source[position:]) if kept else source


def _blocks(source: str) -> Iterator[tuple[str, list[str]]]:
    """Yield runs of lines, each of the kind prose, heading, table or code."""
    kind, run, fence = "prose", list[str](), ""
    for line in map(str.strip, source.split("\n")):
        if fence:
            if line.startswith(fence):
                yield kind, run
                kind, run, fence = "prose", [], ""
            else:
                run.append(line)
            continue
        if line[:1] == ">" and (marks := _QUOTE_MARKS.match(line)):
            line = line[marks.end() :]
        if line and line[0] not in _MARKS and kind == "prose":
            run.append(line.removesuffix("\\").rstrip() or line)
        elif _TABLE_RULE.fullmatch(line):
            if kind == "prose":
                yield kind, run[:-1]
                kind, run = "table", [_row(header) for header in run[-1:]]
        elif "|" in line and (kind == "table" or line[0] == "|" == line[-1]):
            if kind == "prose":
                yield kind, run
                kind, run = "table", []
            run.append(_row(line))
        else:
            opening, heading = _FENCE.match(line), _HEADING.match(line)
            is_text = line and not (opening or heading or _RULE.fullmatch(line))
            if is_text and kind == "prose":
                run.append(line)
                continue
            is_underline = len(run) == 1 and set(line) in ({"="}, {"-"})
            if run:
                yield "heading" if is_underline else kind, run
            kind, run = "prose", [line] if is_text else []
            if opening:
                kind, fence = "code", opening[1]
            elif heading:
                title = line[heading.end() :]
                closed = title.rstrip("#")
                yield "heading", [closed.strip() if closed.endswith(" ") else title]
    yield kind, run


def _row(line: str) -> str:
    return table_row(_CELL_EDGE.split(line.strip("|")))


def _without_bullet(line: str) -> str:
    bullet = _BULLET.match(line)
    return line[bullet.end() :] if bullet else line
