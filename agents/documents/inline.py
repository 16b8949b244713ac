"""Removes Markdown's markup within a paragraph, and only what is unmistakably markup."""

import html
import re

from ...ontology.text import normalise
from .typography import raised
from .wrapping import ends_sentence

_MAYBE_MARKUP = re.compile(r"[*_\[<`\\&~]")
_LABEL = r"\[((?:[^\[\]]|\[[^\[\]]*\])*+)\]"
# A target has no spaces, which keeps "[sic](as she wrote)" as it is.
_TARGET = r"""\(\s*+(?:<[^<>]*+>|(?:[^\s()]|\([^\s()]*+\))*+)(?:\s+(?:"[^"]*+"|'[^']*+'))?\s*\)"""
_IMAGE = re.compile(rf" ?!{_LABEL}{_TARGET}|!\[\[[^\[\]]*+\]\]")
_NOTE_MARK = re.compile(rf"\[\[\d+\]\]{_TARGET}|\[\^[^\s\[\]]++\](?::\s*)?")
_LINK = re.compile(_LABEL + _TARGET)
_REFERENCE = re.compile(r"(!?)\[([^\[\]]++)\](?:\[([^\[\]]*+)\])?")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*+\|)?([^\[\]]++)\]\]")
_LITERAL = re.compile(
    r"\\(?P<escaped>[!-/:-@\[-`{-~])"
    r"|(?<!`)(?P<ticks>`{1,3})(?P<code>[^`]++)(?P=ticks)(?![`\w])"
    r"|<(?P<address>(?:https?://|mailto:)[^\s<>]++)>"
)
_SUPERSCRIPT = re.compile(r"<sup>([^<>]*+)</sup>")
_TAG = re.compile(
    r"</?(?:(br|p|div|li|t[dhr]|h[1-6])|a|abbr|b|big|blockquote|center|cite|code|del|details|em"
    r"|figcaption|figure|font|i|iframe|img|ins|kbd|mark|[ou]l|small|span|strong|su[bp]|summary"
    r"|table|tbody|thead|u)(?:\s+[\w-]+=[^<>]*+|\s*/?)>",
    re.IGNORECASE,
)
# Marks inside a word are no emphasis here: "f***ing", "2*3*4" and "a_b_c" are prose.
_EMPHASIS = re.compile(
    r"(?<![^\W\u3000-\u9fff])(?<![*@/])(\*{1,3}|_{1,3})(?![\s*_])((?:(?!\s\1[^\s*_]).){1,2000}?)"
    r"(?<!\s)\1(?![^\W\u3000-\u9fff]|\*)"
)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,31});")
_WORD = re.compile(r"[^\W\d_]")
# Literal punctuation waits as lone surrogates, which normalised text cannot hold.
_HIDE = {ord(mark): 0xD800 + ord(mark) for mark in "*_[]()<>`\\&~!"}
_SHOW = {hidden: mark for mark, hidden in _HIDE.items()}


def strip_inline(text: str, references: frozenset[str] = frozenset()) -> str:
    """Return a normalised paragraph as it reads; `references` are the link labels defined."""
    if not _MAYBE_MARKUP.search(text):
        return text
    text = _NOTE_MARK.sub("", _IMAGE.sub("", _LITERAL.sub(_hide, text)))
    text = _WIKI_LINK.sub(r"\1", _LINK.sub(r"\1", text))
    if references:
        text = _REFERENCE.sub(lambda found: _resolve(found, references), text)
    text = _SUPERSCRIPT.sub(lambda found: raised(found[1]), text)
    text = _TAG.sub(lambda tag: " " if tag[1] else "", text)
    if "*" in text or "_" in text:
        text = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text))
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    # An entity can stand for a control character, or for an accent that joins its letter.
    return normalise(text.translate(_SHOW)).replace("\n", " ").strip()


def is_navigation(text: str) -> bool:
    """Say whether a paragraph is only links, such as a menu entry, and no sentence."""
    if "](" not in text:
        return False
    rest, links = _LINK.subn("", _IMAGE.sub("", text))
    return links > 0 and not _WORD.search(rest) and not ends_sentence(_LINK.sub(r"\1", text))


def _hide(found: re.Match[str]) -> str:
    return (found["escaped"] or found["code"] or found["address"]).translate(_HIDE)


def _resolve(found: re.Match[str], references: frozenset[str]) -> str:
    if (found[3] or found[2]).casefold() not in references:
        return found[0]
    return "" if found[1] else found[2]
