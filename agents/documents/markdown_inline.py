"""The words of a Markdown paragraph, without its markup, images and struck text."""

import re
from collections.abc import Iterator, Sequence

from markdown_it.token import Token

from ...ontology.text import normalise
from .typography import raised
from .wrapping import ends_sentence

_TAG = re.compile(
    r"<(/?)(a|abbr|b|big|blockquote|br|center|cite|code|del|details|div|em|figcaption|figure|font"
    r"|h[1-6]|i|iframe|img|ins|kbd|li|mark|[ou]l|p|s|script|small|span|strike|strong|style|su[bp]"
    r"|summary|t[dhr]|table|tbody|thead|u)(?:\s+[\w-]+=[^<>]*|\s*/?)>",
    re.IGNORECASE,
)
_HIDING = frozenset(("del", "s", "script", "strike", "style"))
_SPACING = frozenset(("br", "div", "li", "p", "td", "th", "tr"))
_IN_WORD = re.compile(r"[^\W\u3000-\u9fff]|[@/*]")
_LETTER = re.compile(r"[^\W\d_]")
_NOTE_LINK = re.compile(r"\[\d+\]")


def inline_links(token: Token) -> Iterator[tuple[str, str]]:
    """Yield the words and address of each link in a paragraph."""
    words, address = "", ""
    for child in token.children or ():
        if child.type == "link_open":
            words, address = "", str(child.attrs.get("href", ""))
        elif child.type == "link_close":
            yield words.strip(), address
        elif child.type != "image":
            words += " " if child.type == "softbreak" else child.content


def inline_lines(token: Token, *, keep_links: bool = False) -> list[str]:
    """Return a paragraph's lines. One of links alone goes as a menu, unless it is a sentence."""
    lines: list[str] = []
    text = unlinked = ""
    hidden = links = 0
    linked = is_raised = False
    children = [*(token.children or ()), Token("hardbreak", "", 0)]
    literal = _marks_in_words(children)
    for at, child in enumerate(children):
        piece = ""
        if child.type in ("softbreak", "hardbreak") and not links:
            # An entity can stand for a control character, or for an accent that joins its letter.
            line = normalise(text).replace("\n", " ").replace("\xa0", " ").strip()
            is_menu = linked and not _LETTER.search(unlinked) and not ends_sentence(line)
            lines += [line] if line and (keep_links or not is_menu) else []
            text, unlinked, linked = "", "", False
        elif child.type in ("softbreak", "hardbreak"):
            piece = " "
        elif child.type in ("text", "code_inline"):
            piece = "" if links and _NOTE_LINK.fullmatch(child.content) else child.content
        elif child.tag == "a":
            links, linked = links + child.nesting, True
        elif child.tag in ("em", "strong"):
            piece = child.markup if at in literal else ""
        elif child.tag == "s":
            hidden += child.nesting
        elif child.type == "html_inline" and (tag := _TAG.fullmatch(child.content)):
            name, step = tag[2].lower(), -1 if tag[1] else 1
            hidden = max(0, hidden + step * (name in _HIDING))
            is_raised = step > 0 if name == "sup" else is_raised
            piece = " " if name in _SPACING else ""
        elif child.type == "html_inline" and not child.content.startswith("<!--"):
            piece = child.content  # Such as "<name withheld>".
        if piece and not hidden:
            piece = raised(piece) if is_raised else piece
            text += piece.lstrip(" ") if text.endswith(" ") else piece
            unlinked += "" if links else piece
    return lines


def _marks_in_words(children: Sequence[Token]) -> set[int]:
    """Find the marks that are no emphasis here, for "f***ing" and "2*3*4" are prose."""
    found: set[int] = set()
    opened: list[int] = []
    for at, child in enumerate(children):
        if child.tag in ("em", "strong") and child.nesting > 0:
            opened.append(at)
        elif child.tag in ("em", "strong"):
            first = opened.pop()
            around = (_beside(children, first, -1)[-1:], _beside(children, at, 1)[:1])
            found |= {first, at} if any(map(_IN_WORD.match, around)) else set()
    return found


def _beside(children: Sequence[Token], at: int, step: int) -> str:
    """Return the text next to a mark, past any other marks."""
    while 0 <= at < len(children) and (
        children[at].tag in ("em", "strong")
        or children[at].type == "text"
        and not children[at].content
    ):
        at += step
    return children[at].content if 0 <= at < len(children) and children[at].type == "text" else ""
