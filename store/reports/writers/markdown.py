"""The report as Markdown, for GitHub and for reading as it is."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from .escaping import cell, heading, inline, line
from .manuscript import (
    Block,
    Bullets,
    Cite,
    Heading,
    Item,
    Listing,
    Manuscript,
    Mark,
    Paragraph,
    Picture,
    Quotation,
    Section,
    Span,
    Spans,
    Table,
    Text,
)

_TAGS = {"highlight": ("**", "**"), "emphasis": ("*", "*"), "superscript": ("<sup>", "</sup>")}
_PADDED = re.compile(r"(\s*)(.*?)(\s*)", re.DOTALL)
_DEEPEST = 6


def to_markdown(manuscript: Manuscript) -> str:
    """Return the whole report."""
    parts = [
        f"# {heading(inline(manuscript.title))}",
        *(line(inline(one)) for one in manuscript.subtitle),
        *map(_block, manuscript.warnings),
        *_sections(manuscript.body),
        " ".join(f"{mark.sign} {mark.meaning}" for mark in manuscript.legend),
        *_sections(manuscript.back_matter),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _sections(sections: Iterable[Section]) -> Iterator[str]:
    return (_block(block) for one in sections for block in (one.heading, *one.blocks))


def _block(block: Block) -> str:
    match block:
        case Heading(spans, level):
            return f"{'#' * min(level + 1, _DEEPEST)} {heading(_spans(spans))}"
        case Paragraph(spans, style):
            return f"**{_spans(spans)}**" if style == "notice" else line(_spans(spans))
        case Bullets(items):
            return "\n".join(f"- {line(_spans(one))}" for one in items)
        case Quotation(spans, credit):
            return f"> {line(_spans(spans))}\n>\n> {_spans(credit)}"
        case Table(rows):
            texts = [[cell(_spans(one)) for one in row] for row in rows]
            texts.insert(1, ["---"] * len(rows[0]))
            return "\n".join(f"| {' | '.join(row)} |" for row in texts)
        case Picture():
            return ""
        case Listing(items, numbered):
            return "\n".join(
                _item(one, number if numbered else None) for number, one in enumerate(items, 1)
            )


def _item(item: Item, number: int | None) -> str:
    text = line(_spans(item.spans))
    if item.address:
        text += f". {_spans((item.address,))}"
    if number:
        return f"{number}. {text}"
    label = re.sub(r"\.$", r"\\.", inline(item.label.text))  # "1." would start a nested list.
    return f"- {label} {text}" if label else f"- {text}"


def _spans(spans: Spans) -> str:
    # Neighbouring plain runs are escaped as one, since markup can start in one and end in the next.
    parts: list[str] = []
    for is_plain, group in groupby(spans, _is_plain):
        if is_plain:
            text = _escaped("".join(one.text for one in group if isinstance(one, Text)))
            # Without a space between sentences, as in Japanese, "[1](…)" would be a link.
            opens_link = text.startswith("(") and "".join(parts).endswith("]")
            parts.append(f"\\{text}" if opens_link else text)
        else:
            parts += map(_span, group)
    return "".join(parts)


def _is_plain(span: Span) -> bool:
    return isinstance(span, Text) and span.style not in _TAGS and not _is_address(span)


def _is_address(text: Text) -> bool:
    return bool(text.link) and text.text.lower().startswith(("http://", "https://"))


def _span(span: Span) -> str:
    match span:
        case Text() if _is_address(span):
            return f"<{span.link}>"
        case Text():
            return _escaped(span.text, *_TAGS[span.style])
        case Cite():
            return _spans(span.label)
        case Mark():
            return span.sign


def _escaped(text: str, opening: str = "", closing: str = "") -> str:
    """Escape text, and keep one space at each end that has any."""
    padded = _PADDED.fullmatch(text)
    assert padded
    before, words, after = padded.groups()
    escaped = f"{opening}{inline(words)}{closing}" if words else ""
    return f"{before and ' '}{escaped}{after and ' '}"
