"""The report as one page with no script. It is built as a tree, so text cannot become markup."""

from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from ...ontology.text import one_line
from ..views.records import Quote
from ..views.report import Citation, SectionView, SentenceView
from .handout import Entry, Excerpt, Handout
from .layout import Block, Bullets, Paragraph, Quotation, Subheading, Table, blocks
from .links import passage_link
from .policy import content_policy
from .wording import SIGNS, marks

_Content = Element | str


def to_html(handout: Handout) -> str:
    """Return the whole page."""
    style = Path(__file__).with_name("report.css").read_text(encoding="utf-8")
    head = _tag(
        "head",
        _tag("meta", charset="utf-8"),
        _tag("meta", http_equiv="Content-Security-Policy", content=content_policy(style)),
        _tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        _tag("meta", name="referrer", content="no-referrer"),
        _tag("title", handout.title),
        _tag("style", style),
    )
    body = _tag("body", _tag("main", *_Page(handout).parts()))
    page = _tag("html", head, body, lang=handout.language)
    return f"<!doctype html>\n{tostring(page, encoding='unicode', method='html')}\n"


def _tag(selector: str, /, *children: _Content, **attributes: str) -> Element:
    """Make an element, such as `p.legend`, which is a paragraph of the class `legend`."""
    name, _, style = selector.partition(".")
    element = Element(name, {key.replace("_", "-"): value for key, value in attributes.items()})
    if style:
        element.set("class", style)
    for child in children:
        if isinstance(child, Element):
            element.append(child)
        elif len(element):
            element[-1].tail = (element[-1].tail or "") + child
        else:
            element.text = (element.text or "") + child
    return element


def _linked(text: str, link: str | None) -> _Content:
    return _tag("a", text, href=link) if link else text


class _Page:
    def __init__(self, handout: Handout) -> None:
        self._handout = handout
        self._say = handout.wording
        self._cards = count(1)

    def parts(self) -> Iterator[Element]:
        handout = self._handout
        title = _tag("h1.long" if handout.long_title else "h1", handout.title, dir="auto")
        yield _tag("header", title, _tag("p", handout.dateline))
        yield from map(self._section, handout.sections)
        if handout.legend:
            yield _tag("p.legend", *(_tag("span", f"{line} ") for line in handout.legend))
        if handout.entries:
            entries = _tag("ol", *map(self._entry, handout.entries))
            yield _tag("section.references", _tag("h2", self._say("references")), entries)

    def _anchor(self, section: SectionView) -> str:
        return f"section-{self._handout.sections.index(section) + 1}"

    def _section(self, section: SectionView) -> Element:
        return _tag(
            f"section.{section.role}",
            _tag("h2", section.title, dir="auto"),
            *([_tag("p.stale", self._say("stale"))] if section.stale else []),
            *map(self._block, blocks(section)),
            id=self._anchor(section),
        )

    def _block(self, block: Block) -> Element:
        match block:
            case Paragraph(sentences):
                space = self._say("space")
                parts = [part for one in sentences for part in (space, *self._sentence(one))]
                return _tag("p", *parts[1:], dir="auto")
            case Bullets(sentences):
                return _tag("ul", *(_tag("li", *self._sentence(s), dir="auto") for s in sentences))
            case Subheading(sentence):
                return _tag("h3", *self._sentence(sentence), dir="auto")
            case Quotation(sentences):
                credit = f"— {self._say.attribution(block)}"
                return _tag(
                    "figure",
                    _tag("blockquote", self._say("quoted", text=block.text), dir="auto"),
                    _tag("figcaption", credit, *self._cited(block.citations, sentences)),
                )
            case Table(rows):
                head = _tag("thead", self._row(rows[0], "th"))
                body = _tag("tbody", *(self._row(row, "td") for row in rows[1:]))
                return _tag("div.table", _tag("table", head, body))

    def _row(self, row: Sequence[SentenceView | None], name: str) -> Element:
        return _tag("tr", *(_tag(name, *(self._sentence(one) if one else ())) for one in row))

    def _sentence(self, sentence: SentenceView) -> Iterator[_Content]:
        if opening := self._say.opening(sentence):
            yield _tag("em", opening)
        yield sentence.text
        yield from self._cited(sentence.citations, [sentence])

    def _cited(
        self, citations: Sequence[Citation], sentences: Sequence[SentenceView]
    ) -> Iterator[_Content]:
        for index, (label, cited) in enumerate(self._handout.labelled(citations).items()):
            card, first = f"quote-{next(self._cards)}", cited[0]
            link = passage_link(first.quote) or f"#source-{first.number}"
            quotes = (part for one in cited for part in self._card(one.quote))
            yield "" if index else "\N{NO-BREAK SPACE}"
            yield _tag(
                "span.cite",
                _tag("a", f"[{label}]", href=link, aria_describedby=card),
                _tag("span.card", *quotes, id=card, role="tooltip"),
            )
        for mark in marks(sentences):
            yield _tag("abbr", SIGNS[mark], title=self._say(mark))

    def _card(self, quote: Quote) -> Iterator[Element]:
        words = self._say("quoted", text=one_line(quote.text))
        yield _tag("span.words", words, dir="auto")
        yield _tag("span.credit", self._say.credit(quote, self._handout.speakers.get(quote.id)))

    def _entry(self, entry: Entry) -> Element:
        return _tag(
            "li",
            _tag("cite", _linked(entry.title, entry.link)),
            f" — {entry.details}",
            _tag("span.address", entry.address),
            *([_tag("ul", *map(self._excerpt, entry.excerpts))] if entry.excerpts else []),
            id=f"source-{entry.number}",
        )

    def _excerpt(self, excerpt: Excerpt) -> Element:
        label = _tag("span.label", _linked(f"[{excerpt.label}]", passage_link(excerpt.quote)))
        place = excerpt.shown_in and f"#{self._anchor(excerpt.shown_in)}"
        return _tag("li", label, " ", _linked(excerpt.text, place))
