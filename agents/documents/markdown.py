"""Markdown as paragraphs, headings and tables, parsed by markdown-it-py."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ...ontology.text import one_line
from .assembly import page_of
from .front_matter import split_front_matter
from .markdown_inline import inline_lines, inline_links
from .metadata import Metadata
from .parts import Content, Part, Rows, Text
from .plain import barred_rows, slabs
from .wrapping import unwrap

# Footnote marks and wiki links are no CommonMark, and ">50%" is no block quote.
_NOTE_MARK = re.compile(r"\[\^[^\s\[\]]++\](?::[ \t]*)?|!\[\[[^\[\]]*+\]\]")
# To CommonMark, a comment that begins inside a paragraph cannot hold an empty line.
_COMMENT = re.compile(r" ?<!--(?:(?!<!--).)*?-->", re.DOTALL)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*+\|)?([^\[\]]++)\]\](?!\()")
_MORE_THAN = re.compile(r"^>(?=[\d$€£=])", re.MULTILINE)


@cache
def _parser() -> MarkdownIt:
    # In notes and scraped pages, an indented line is prose far more often than code.
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")


def plain_text(markdown: str) -> str:
    """Return normalised text without markup, images or menus, in which no paragraph is wrapped."""
    return page_of(Content(markdown_parts(markdown)), "").text


def read_markdown(source: str) -> Content:
    """Read a Markdown file's front matter and text."""
    fields, body = split_front_matter(source)
    return Content(markdown_parts(body), Metadata.from_fields(fields))


def markdown_parts(source: str) -> Iterator[Part]:
    """Yield the parts of a Markdown text."""
    for slab in slabs(source):
        slab = _NOTE_MARK.sub("", _COMMENT.sub("", slab))
        slab = _MORE_THAN.sub(r"\\>", _WIKI_LINK.sub(r"\1", slab))
        blocks = list(_blocks(_parser().parse(slab)))
        # Whether a line break ends a paragraph is judged by the whole text.
        prose = iter(unwrap([lines for _, lines in blocks if lines]))
        for part, lines in blocks:
            if not lines:
                yield part
            elif isinstance(part, Text):
                paragraphs = next(prose)
                if table := barred_rows(lines):
                    yield table
                    continue
                for at, text in enumerate(paragraphs):
                    yield part._replace(text=text, tight=part.tight or at > 0)


def _blocks(tokens: Sequence[Token]) -> Iterator[tuple[Part, list[str]]]:
    """Yield each part, and with prose the lines that are still to be joined."""
    rows: list[list[str]] = []
    depth, number, in_list = 0, "", False
    for at, token in enumerate(tokens):
        opening = tokens[at - 1]
        if token.type == "list_item_open":
            depth, number = depth + 1, f"{token.info}{token.markup} " if token.info else ""
        elif token.type == "list_item_close":
            depth -= 1
            if number:  # A number alone on its line, such as a year that ends a sentence.
                yield Text(number.strip()), []
            number = ""
        elif token.type == "tr_open":
            rows.append([])
        elif token.type == "table_close":
            yield Rows(rows, header_rows=1), []
            rows = []
        elif token.type == "fence":
            lines = token.content.split("\n")
            yield from ((Text(line.strip(), tight=n > 0), []) for n, line in enumerate(lines))
        elif token.type == "html_block":
            from .html_parts import fragment_parts

            yield from ((part, []) for part in fragment_parts(token.content))
        elif token.type == "inline" and rows:
            rows[-1].append(one_line(" ".join(inline_lines(token, keep_links=True))))
        elif token.type == "inline" and opening.type == "heading_open":
            *above, heading = inline_lines(token, keep_links=True) or [""]
            # Several lines over a rule are a paragraph, whatever CommonMark says.
            if above:
                yield Text(""), [*above, heading]
            else:
                yield Text(heading, "heading", int(opening.tag[1])), []
        elif token.type == "inline":
            if lines := inline_lines(token):
                lines[0] = number + re.sub(r"^\[[xX]\] ", "", lines[0])
                kind = "item" if depth else "paragraph"
                tight = in_list and opening.hidden
                yield Text("", kind, tight=tight, links=tuple(inline_links(token))), lines
            number, in_list = "", depth > 0
        elif token.type.endswith("list_close") and not depth:
            in_list = False
