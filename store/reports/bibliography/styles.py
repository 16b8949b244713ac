"""Citations and references in a CSL style, formatted by the processor that Typst contains."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import typst
from lxml import etree, html

from ....ontology.errors import UsageError
from ..links import source_link
from ..writers.manuscript import Text, TextStyle
from .works import Work

_ALIASES = {"chicago": "chicago-author-date", "harvard": "harvard-cite-them-right"}
_TEXT_STYLES: dict[str, TextStyle] = {"em": "emphasis", "strong": "strong", "sup": "superscript"}
_MLA = ("mla", "modern-language-association")
_NO_COMMA = "\N{INVISIBLE SEPARATOR}"  # Marks a page before which Typst's comma is taken out.
_LARGEST_FILE = 2_000_000
_ADVICE = "Give apa, chicago, ieee or the path of a .csl file."

Cluster = Sequence[tuple[int, str | None]]
"""The sources that one citation names: each by its number, with a page such as "p. 3"."""
Runs = tuple[Text, ...]


@dataclass(frozen=True)
class Reference:
    """An entry of the bibliography, with its label, if the style gives it one."""

    work: Work
    label: str
    runs: Runs


@dataclass(frozen=True)
class Formatted:
    """A label for each cluster, and the bibliography. Only a style of notes has `notes`."""

    labels: list[Runs]
    notes: list[Runs]
    references: list[Reference]


def format_citations(
    style: str, works: Sequence[Work], clusters: Sequence[Cluster], language: str
) -> Formatted:
    """Format the citations, given in reading order, in a style with this name or in this file."""
    name = _ALIASES.get(style.lower(), style.lower())

    def locator(page: str | None) -> str | None:
        # Typst prints a locator as it is given, after a comma. Chicago and MLA leave out the "p.".
        if page and name.startswith(("chicago", *_MLA)):
            return _NO_COMMA * name.startswith(_MLA) + re.sub(r"\D", "", page)
        return page

    # A last citation of each work alone links to its entry, which tells whose entry that is.
    cited = [*clusters, *([(one.number, None)] for one in works)]
    entries = {f"w{one.number}": _entry(one, name) for one in works}
    given = {
        "name": name,
        "xml": _read_style(style),
        "language": language,
        "works": json.dumps(entries, ensure_ascii=False),
        "clusters": [[(f"w{number}", locator(page)) for number, page in one] for one in cited],
    }
    try:
        output = typst.compile(
            Path(__file__).with_name("styles.typ"),
            format="html",
            sys_inputs={"given": json.dumps(given)},
            ignore_system_fonts=True,
        )
    except typst.TypstError as error:
        if "unknown style" in error.message:
            raise UsageError(f"There is no style {style!r}. {_ADVICE}") from None
        raise UsageError(f"{style} is not a usable CSL style: {error.message}. {_ADVICE}") from None
    assert isinstance(output, bytes)
    page = re.sub(f",(”?) {_NO_COMMA}", r"\1 ", output.decode()).replace(_NO_COMMA, "")
    page = re.sub(r"(\(\d{4}[a-z]?),\)", r"\1)", page)  # APA, for a web page with only a year.
    return _parse(html.fromstring(page), works, len(clusters))


def _read_style(style: str) -> str | None:
    """Return the XML of a style's file, or None if the style is given by its name."""
    if re.fullmatch(r"[\w-]*", style):
        return None
    try:
        with Path(style).expanduser().open("rb") as file:
            content = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise UsageError(f"Cannot read the style {style}: {error.strerror}. {_ADVICE}") from None
    if len(content) > _LARGEST_FILE:
        raise UsageError(f"{style} is over 2 MB, so it is no CSL style. {_ADVICE}")
    try:
        root = etree.fromstring(content, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise UsageError(f"{style} is not a usable CSL style: {error.msg}. {_ADVICE}") from None
    if (parent := root.find(".//{*}link[@rel='independent-parent']")) is not None:
        target = parent.get("href")
        raise UsageError(f"{style} only points to the style {target}. Give that style's file.")
    return etree.tostring(root, encoding="unicode")


def _entry(work: Work, style: str) -> dict[str, object]:
    """Return a work in Typst's own bibliography format, Hayagriva."""

    def escaped(text: str | None) -> str | None:
        return text and re.sub(r"[\\{}$]", r"\\\g<0>", text)

    authors = [{"name": one.family, "given-name": one.given or None} for one in work.names]
    publisher = escaped(work.publisher) if work.authors and not work.venue else None
    # Given a page's site as its container, Chicago prints it in brackets after the author.
    is_site = work.kind == "webpage" and not style.startswith("chicago")
    container = publisher if is_site else escaped(work.venue)
    fields = {
        "type": {"article": "article", "webpage": "web", "document": "report"}[work.kind],
        "title": escaped(work.title),
        "author": authors,
        "date": work.published
        and (int(work.published) if len(work.published) == 4 else work.published),
        "publisher": None if is_site else publisher,
        "parent": container and {"type": "periodical" if work.venue else "web", "title": container},
        "serial-number": work.doi and {"doi": work.doi},
        "url": work.url and {"value": _stand_in(work), "date": work.accessed},
    }
    return {name: value for name, value in fields.items() if value}


def _stand_in(work: Work) -> str:
    """Return what stands in for a work's URL, since Typst refuses a malformed or very long one."""
    return f"https://w{work.number}.invalid/"


def _parse(page: html.HtmlElement, works: Sequence[Work], count: int) -> Formatted:
    urls = {_stand_in(one): one.url for one in works}
    for link in page.iter("a"):
        if url := urls.get(link.get("href", "")):
            link.text = url if link.text == link.get("href") else link.text
            link.set("href", url)
    for backlink in page.findall(".//sup[@role='doc-backlink']"):
        backlink.drop_tree()
    clusters = page.findall(".//div[@class='cluster']")
    notes = page.findall(".//section[@role='doc-endnotes']//li")
    links = (one.find(".//a") for one in (notes or clusters)[count:])
    owners = {
        link.get("href"): work for link, work in zip(links, works, strict=True) if link is not None
    }
    references: list[Reference] = []
    for entry in page.findall(".//section[@role='doc-bibliography']//li"):
        label = ""
        if (prefix := entry.find("span[@class='prefix']")) is not None:
            label = prefix.text_content()
            prefix.tail = (prefix.tail or "").lstrip()
            prefix.drop_tree()
        if work := owners.get(f"#{entry.get('id')}"):
            references.append(Reference(work, label, tuple(_runs(entry))))
    return Formatted(
        labels=[tuple(_runs(one)) for one in clusters[:count]],
        notes=[tuple(_runs(one)) for one in notes[:count]],
        references=references,
    )


def _runs(
    element: html.HtmlElement, style: TextStyle = "plain", link: str | None = None
) -> Iterator[Text]:
    """Flatten an element into runs of text, keeping links to the web only."""
    style = _TEXT_STYLES.get(str(element.tag), style)
    link = source_link(element.get("href", "")) or link
    if element.text:
        yield Text(element.text, style, link)
    for child in element:
        yield from _runs(child, style, link)
        if child.tail:
            yield Text(child.tail, style, link)
