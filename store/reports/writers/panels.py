"""The panels that citations and marks open in HTML.

They are popovers, so the browser itself closes them on Esc or a tap outside, and gives the focus
back. The page needs no script.
"""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from .elements import Content, tag
from .manuscript import Fragment, Panel, Passage, Text

_TAGS = {"highlight": "b", "emphasis": "em", "strong": "strong", "superscript": "sup"}


def text_element(text: Text) -> Content:
    """Return a run of text with its style and its link."""
    styled = tag(_TAGS[text.style], text.text) if text.style in _TAGS else text.text
    return tag("a", styled, href=text.link) if text.link else styled


class Panels:
    """Collects the panels of a page. Buttons with equal panels share one."""

    def __init__(self, close_label: str) -> None:
        self._close_label = close_label
        self._ids: dict[Panel, str] = {}

    def button(self, style: str, panel: Panel, *label: Content, **attributes: str) -> Element:
        """Return a button that opens a panel, and shows its gist on hover."""
        target = self._ids.setdefault(panel, f"panel-{len(self._ids) + 1}")
        quoted = (part.text for one in panel.passages for part in one.text if part.quoted)
        gist = panel.lines[0].text if panel.lines else panel.passages[0].cell or " … ".join(quoted)
        return tag(f"button.{style}", *label, popovertarget=target, title=gist, **attributes)

    def elements(self) -> Iterator[Element]:
        """Yield each panel that a button opens."""
        for panel, target in self._ids.items():
            close = tag("button.close", "×", popovertarget=target, popovertargetaction="hide")
            close.set("aria-label", self._close_label)
            lines = (tag("p", text_element(one), dir="auto") for one in panel.lines)
            element = tag(
                "div.panel" if panel.passages else "div.panel hint",
                close,
                *lines,
                *map(_passage, panel.passages),
                id=target,
                popover="",
                role="dialog",
                aria_label=panel.lines[0].text if panel.lines else panel.passages[0].title,
            )
            # Focusing the quote scrolls it into view, and has a screen reader start there.
            from_the_top = panel.lines or panel.passages[0].cell
            quote = None if from_the_top else element.find(".//mark")
            (element if quote is None else quote).attrib.update(autofocus="", tabindex="-1")
            yield element


def _passage(passage: Passage) -> Element:
    rows = [
        tag("tr", *(tag("th" if y < passage.header_rows else "td", _fragment(one)) for one in row))
        for y, row in enumerate(passage.table)
    ]
    return tag(
        "article",
        tag("p.source", tag("strong", passage.title), dir="auto"),
        tag("p.credit", passage.credit, dir="auto"),
        tag("p.cell", passage.cell, dir="auto") if passage.cell else "",
        tag("blockquote", *map(_fragment, passage.text), dir="auto"),
        tag("div.table", tag("table", *rows)) if rows else "",
        tag("p.origin", text_element(passage.origin)),
    )


def _fragment(fragment: Fragment) -> Content:
    return tag("mark", fragment.text) if fragment.quoted else fragment.text
