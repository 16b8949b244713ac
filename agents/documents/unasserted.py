"""Marks what a document shows without asserting it: references, contents, boxes and notices."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from .parts import Part, Rows, Start, Text

_NUMBERED = r"(?:[\dIVX]+\.? )?"
_REFERENCES = re.compile(
    rf"{_NUMBERED}(?:references?(?: list| and notes| cited)?|bibliograph(?:y|ie)|further reading"
    r"|(?:works|literature) cited|literatur(?:verzeichnis)?|einzelnachweise|références"
    r"|referencias|bibliografía|参考文献)(?: ?\[edit\])?:?",
    re.IGNORECASE,
)
_SOURCES = re.compile(r"(?:sources|citations|quellen):?", re.IGNORECASE)
_CITATION = re.compile(r"\b(?:1[89]|20)\d\d[a-z]?\b|https?://|^\[\d+\] |\bet al\b")
_APPENDIX = re.compile(r"(?:appendi|annex|supplementary|acknowledg)", re.IGNORECASE)
_CONTENTS = re.compile(
    r"(?:table of )?contents|inhalt(?:sverzeichnis)?|sommaire|table des matières|índice|目录|目次",
    re.IGNORECASE,
)
_LEADER = re.compile(r"(?:\. ?|…){4,} ?(?:\d{1,3}|[ivx]+)$")
_PAGE_AT_END = re.compile(r"(?:^|\s)(?:\d{1,4}|[ivx]+)$")
_NOTICE = re.compile(
    r"(?=.*\b(?:cookies|cookie (?:policy|settings)|javascript|ad ?blocker)\b)"
    r".*\b(?:(?:we|(?:this|our) (?:web)?site)(?: and our partners)?(?: also)?"
    r" uses? (?:\w+ ){0,2}cookies"
    r"|(?:by (?:continuing|clicking|using)\b.*you (?:agree|consent|accept))"
    r"|(?:please |need to |must )(?:enable|disable|turn o(?:n|ff))\b|accept all"
    r"|(?:wir verwenden|verwendet|utilisons des|utilizamos) cookies)",
    re.IGNORECASE,
)
_EMPTY_BOX = re.compile(r"(?:[☐□❏❑]|\[ \])[^☐□❏❑☑☒✓✔\[]*")
_EMPTY_BOX_AFTER = re.compile(r"[^☐□❏❑☑☒✓✔\].:?]*(?:[☐□❏❑]|\[ \])")
_TICK = re.compile(r"[☑☒✓✔]|\[[xX]\]")
_LONGEST_NOTICE = 700
_LONGEST_ENTRY = 160
_LONGEST_GAP = 3  # A PDF breaks one reference into several paragraphs, and only one has its year.


def mark_unasserted(parts: Iterable[Part]) -> Iterator[Part]:
    """Yield the parts, with the kind of those that are no evidence changed to say why."""
    return map(_by_itself, _contents(_references(parts)))


def _references(parts: Iterable[Part]) -> Iterator[Part]:
    opening: Text | None = None
    held: list[Text] = []
    for part in parts:
        if opening and isinstance(part, Text) and not _ends(opening, part):
            held.append(part)
            if _CITATION.search(part.text) or (opening.level and part.kind == "item"):
                yield from (one._replace(kind="reference") for one in held)
                held = []
            if len(held) <= _LONGEST_GAP:
                continue
            part = held.pop()
        yield from held
        held = []
        if not isinstance(part, Start) or part.name:
            opening = part if isinstance(part, Text) and _opens_references(part.text) else None
        yield part
    yield from held


def _opens_references(text: str) -> bool:
    return bool(_REFERENCES.fullmatch(text) or _SOURCES.fullmatch(text))


def _ends(opening: Text, part: Text) -> bool:
    if _SOURCES.fullmatch(opening.text) and not (
        part.kind == "item" and _CITATION.search(part.text)
    ):
        return True  # Such a section is as often prose about where the data came from.
    if part.kind == "heading" and part.level <= (opening.level or part.level):
        return True
    return part.kind in ("note", "comment") or bool(_APPENDIX.match(part.text))


def _contents(parts: Iterable[Part]) -> Iterator[Part]:
    inside = False
    for part in parts:
        if isinstance(part, Rows) and (inside or _heads_pages(part)) and _lists_pages(part):
            entries = (" ".join(dict.fromkeys(filter(None, row))) for row in part.cells)
            yield from (Text(entry, "contents", tight=True) for entry in entries)
            continue
        if isinstance(part, Text) and part.text:
            is_entry = len(part.text) < _LONGEST_ENTRY and (
                _PAGE_AT_END.search(part.text[-6:]) or part.kind == "item" and part.text[-1] != "."
            )
            if _CONTENTS.fullmatch(part.text) or (inside and is_entry and part.kind != "heading"):
                inside, part = True, part._replace(kind="contents")
            else:
                inside = False
        elif isinstance(part, Rows):
            inside = False
        yield part


def _heads_pages(table: Rows) -> bool:
    return any(row and row[-1].lower() == "page" for row in table.cells[:2])


def _lists_pages(table: Rows) -> bool:
    """Say whether each row has at most one number, at its end, and these rise as pages do."""
    rows = [[cell for cell in dict.fromkeys(row) if cell] for row in table.cells]
    pages = [int(row[-1]) for row in rows if row and row[-1].isdecimal() and len(row[-1]) < 5]
    has_more = any(cell.isdecimal() for row in rows for cell in row[1:-1])
    falls = sum(later < page for page, later in pairwise(pages))
    return len(pages) > 2 and 10 * falls < len(pages) - 1 and not has_more


def _by_itself(part: Part) -> Part:
    if isinstance(part, Rows):
        return part._replace(cells=[_ticked_cells(row) for row in part.cells])
    if not isinstance(part, Text) or len(text := part.text) > _LONGEST_NOTICE:
        return part
    if _EMPTY_BOX.search(text):
        if not _TICK.search(text) or part.page_breaks:
            return part._replace(kind="unticked")
        return part._replace(text=_ticked(text))
    lowered = text.lower()  # Looking for these words first spares most texts the slow pattern.
    may_be_notice = "cookie" in lowered or "javascript" in lowered or "blocker" in lowered
    if may_be_notice and _NOTICE.match(text):
        return part._replace(kind="notice")
    return part._replace(kind="contents") if _LEADER.search(text[-20:]) else part


def _ticked_cells(row: Iterable[str]) -> list[str]:
    """Empty a row whose only box is not ticked, and drop the other options beside a tick."""
    cells = list(row)
    if not _EMPTY_BOX.search(whole := "\n".join(cells)):
        return cells
    if not _TICK.search(whole) and any(len(c) <= 3 and _EMPTY_BOX.match(c) for c in cells):
        return []
    return [_ticked(cell) for cell in cells]


def _ticked(text: str) -> str:
    """Drop each option whose box is empty, whether boxes stand before or after their words."""
    boxes_follow = text.rstrip(". ").endswith((*"☐□❏❑☑☒✓✔", "]"))
    return " ".join((_EMPTY_BOX_AFTER if boxes_follow else _EMPTY_BOX).sub("", text).split())
