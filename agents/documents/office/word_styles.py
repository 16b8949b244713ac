"""What a docx file's styles and lists make of a paragraph: a heading, or a numbered clause."""

import re
from xml.etree.ElementTree import Element

from .archives import attribute

_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l")),
    *((40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)
_DEEPEST_STYLE = 10


def setting(element: Element | None, path: str) -> str | None:
    """Return the value of a formatting property, which is "on" if it is only present."""
    found = None if element is None else element.find("{*}" + path.replace("/", "/{*}"))
    return None if found is None else attribute(found, "val") or "on"


class Styles:
    """The styles of a document, which inherit from one another."""

    def __init__(self, part: Element) -> None:
        self._styles = {attribute(one, "styleId"): one for one in part.findall("{*}style")}

    def inherited(self, element: Element, path: str, link: str = "pPr/pStyle") -> str | None:
        """Return a property of a paragraph or run, or else of its style."""
        value, name = setting(element, path), setting(element, link)
        for _ in range(_DEEPEST_STYLE):
            if value is not None or name not in self._styles:
                break
            value, name = setting(self._styles[name], path), setting(self._styles[name], "basedOn")
        return value

    def name(self, paragraph: Element) -> str:
        """Return the name of a paragraph's style, which is English in every language."""
        style = setting(paragraph, "pPr/pStyle")
        return (setting(self._styles.get(style), "name") or style or "").lower().replace(" ", "")


class Numbering:
    """Counts the paragraphs of each list, as Word does when it shows them."""

    def __init__(self, part: Element) -> None:
        self._lists = {attribute(one, "numId"): one for one in part.findall("{*}num")}
        self._levels = {
            (attribute(kind, "abstractNumId"), int(attribute(level, "ilvl") or 0)): level
            for kind in part.findall("{*}abstractNum")
            for level in kind.findall("{*}lvl")
        }
        self._counts: dict[str | None, dict[int, int]] = {}

    def next_label(self, list_id: str, depth: int) -> str:
        """Return the number of a list's next paragraph, such as "3.1"; nothing for a bullet."""
        instance = self._lists.get(list_id)
        if instance is None:
            return ""
        kind = setting(instance, "abstractNumId")
        counts = self._counts.setdefault(kind, {})
        # A list that starts again says so once, at its first paragraph.
        for override in instance.findall("{*}lvlOverride"):
            if start := setting(override, "startOverride"):
                counts[int(attribute(override, "ilvl") or 0)] = int(start) - 1
            instance.remove(override)

        def first(level: int) -> int:
            return int(setting(self._levels.get((kind, level)), "start") or 1)

        def written(found: re.Match[str]) -> str:
            level = int(found[1]) - 1
            form = setting(self._levels.get((kind, level)), "numFmt") or ""
            return numeral(counts.get(level, first(level)), form)

        counts[depth] = counts.get(depth, first(depth) - 1) + 1
        for deeper in [level for level in counts if level > depth]:
            del counts[deeper]
        pattern = setting(self._levels.get((kind, depth)), "lvlText") or ""
        return re.sub(r"%(\d)", written, pattern) if "%" in pattern else ""


def numeral(number: int, form: str) -> str:
    """Write a number in one of Word's forms, such as "lowerRoman"."""
    written = str(number)
    if form.endswith("Letter") and 0 < number < 200:
        written = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    elif form.endswith("Roman") and 0 < number < 4000:
        written = ""
        for value, letters in _ROMAN:
            times, number = divmod(number, value)
            written += letters * times
    return written.upper() if form.startswith("upper") else written
