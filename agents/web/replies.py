"""Parses the replies of services: JSON records, XML, and text with tags."""

import html
import re
from collections.abc import Iterable
from typing import TypeAlias, cast

from lxml import etree
from pydantic import BaseModel, model_validator

from ...ontology.text import one_line

Xml: TypeAlias = "etree._Element"  # pyright: ignore[reportPrivateUsage]

_TAG = re.compile(r"</?(?:\w+:)?([a-z][\w-]*)(?: +[\w:-]+=[^<>]*)? ?/?>")
_TAG_BREAKS: dict[str, str] = dict.fromkeys(("p", "br", "sec", "title", "h3", "h4"), "\n\n")


class Record(BaseModel):
    """A part of a service's reply. A null counts as a missing field."""

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        return {k: v for k, v in cast(dict[str, object], data).items() if v is not None}


def as_markdown(blocks: Iterable[tuple[int, str]]) -> str:
    """Return plain texts as Markdown. Each comes with its level as a heading, or with 0."""
    escaped = ((level, re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", one_line(t))) for level, t in blocks)
    return "\n\n".join(f"{'#' * level} {text}".strip() for level, text in escaped if text)


def without_tags(text: str) -> str:
    """Return a title, snippet or abstract without its HTML or JATS tags."""

    def spelled(tag: re.Match[str]) -> str:
        return "^" if tag[1] == "sup" and tag[0][1] != "/" else _TAG_BREAKS.get(tag[1], "")

    return html.unescape(_TAG.sub(spelled, text)).strip()


def parse_xml(text: str, root: str) -> Xml:
    """Return a reply's root element, or raise ValueError. No entity or DTD is loaded."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, encoding="utf-8")
    try:
        element = etree.fromstring(text.strip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise ValueError(error) from None
    if etree.QName(element).localname != root:
        raise ValueError(f"The reply is no {root}.")
    return element
