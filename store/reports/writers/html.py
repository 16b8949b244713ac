"""The report as one HTML page, with no script and no outside resource."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from .elements import Content, serialise, tag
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
    Spans,
    Table,
    Text,
    plain,
)
from .panels import Panels, text_element
from .policy import content_policy

_STYLES = ("report.css", "panels.css")
_DEEPEST = 6
_SHORT = 12  # A cell of one word this short, such as a date, is not broken at its hyphens.
_WIDE = 6  # The share of a column that holds phrases, and so needs a minimum width.


def to_html(manuscript: Manuscript) -> str:
    """Return the whole page."""
    style = "\n".join(Path(__file__).with_name(one).read_text(encoding="utf-8") for one in _STYLES)
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=content_policy(style)),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", name="referrer", content="no-referrer"),
        tag("title", manuscript.title),
        tag("style", style),
    )
    page = tag("html", head, _Page(manuscript).body(), lang=manuscript.language)
    return f"<!doctype html>\n{serialise(page)}\n"


class _Page:
    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript = manuscript
        self._panels = Panels(manuscript.close)

    def body(self) -> Element:
        main = tag("main", *self._parts())
        return tag("body", main, *self._panels.elements())

    def _parts(self) -> Iterator[Element]:
        manuscript = self._manuscript
        title = tag("h1.long" if manuscript.long_title else "h1", manuscript.title, dir="auto")
        yield tag("header", title, *(tag("p", one, dir="auto") for one in manuscript.subtitle))
        yield from map(self._block, manuscript.warnings)
        if manuscript.contents:
            links = (
                tag(f"li.level-{one.level}", tag("a", plain(one.spans), href=f"#{one.anchor}"))
                for one in manuscript.outline
            )
            yield tag("details.contents", tag("summary", manuscript.contents), tag("ul", *links))
        yield from map(self._section, manuscript.body)
        if manuscript.legend:
            lines = (tag("span", f"{mark.sign} {mark.meaning} ") for mark in manuscript.legend)
            yield tag("p.legend", *lines)
        yield from map(self._section, manuscript.back_matter)

    def _section(self, section: Section) -> Element:
        return tag(f"section.{section.role}", *map(self._block, (section.heading, *section.blocks)))

    def _block(self, block: Block) -> Element:
        match block:
            case Heading(spans, level, anchor):
                named = {"id": anchor} if anchor else {}
                return tag(f"h{min(level + 1, _DEEPEST)}", *self._spans(spans), dir="auto", **named)
            case Paragraph(spans, style):
                return tag(
                    "p" if style == "body" else f"p.{style}", *self._spans(spans), dir="auto"
                )
            case Bullets(items):
                return tag("ul", *(tag("li", *self._spans(one), dir="auto") for one in items))
            case Quotation(spans, credit):
                quote = tag("blockquote", *self._spans(spans), dir="auto")
                return tag("figure.quote", quote, tag("figcaption", *self._spans(credit)))
            case Table(rows):
                kinds = ("th.wide" if one > _WIDE else "th" for one in block.shares)
                head = tag("thead", tag("tr", *map(self._cell, kinds, rows[0])))
                cells = ([self._cell("td", one) for one in row] for row in rows[1:])
                body = tag("tbody", *(tag("tr", *row) for row in cells))
                return tag("div.table", tag("table", head, body))
            case Picture(svg, caption):
                drawing = tag("div", svg, role="img", aria_label=caption, dir="ltr")
                return tag("figure.picture", tag("figcaption", caption, dir="auto"), drawing)
            case Listing(items):
                return tag("ul.listing", *map(self._item, items))

    def _cell(self, kind: str, spans: Spans) -> Element:
        unbroken = kind == "td" and len(text := plain(spans)) <= _SHORT and " " not in text
        return tag("td.short" if unbroken else kind, *self._spans(spans), dir="auto")

    def _item(self, item: Item) -> Element:
        label = [tag("span.label", text_element(item.label)), " "] if item.label.text else []
        address = [" ", tag("span.address", text_element(item.address))] if item.address else []
        words = tag("span", *self._spans(item.spans), *address, dir="auto")
        return tag("li", *label, words, id=item.anchor)

    def _spans(self, spans: Spans) -> Iterator[Content]:
        """Yield the spans. A run of buttons stays on one line with the space before it."""
        run: list[Content] = []
        for span in (*spans, None):
            match span:
                case Cite(label, _, panel):
                    style = "cite" if span.small else "cite styled"
                    run.append(self._panels.button(style, panel, *map(text_element, label)))
                case Mark(sign, panel):
                    run.append(self._panels.button("mark", panel, sign, aria_label=span.meaning))
                case Text() if span.text == "\N{NO-BREAK SPACE}":
                    run.append(span.text)
                case _:
                    if run:
                        yield tag("span.cited", *run)
                    run = []
                    if span:
                        yield text_element(span)
