"""When the event of a sentence happened. A source's own date never stands in for it."""

import re
from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import lru_cache

from ...ontology.layout import Span
from ...ontology.text import one_line
from ...ontology.values import PartialDate
from ..documents.page import Page
from ..documents.passages import Passage, passages_of
from ..engines.offline.topics import OPENING
from ..text.cues import cue
from ..text.dates import read_dates
from ..text.relative_dates import resolve_dates

_SHORT_LINE = re.compile(r"^.{3,40}$", re.MULTILINE)
_BESIDE_DATE = 12  # Characters that a line of a date may have besides, such as its weekday.


@dataclass(frozen=True)
class Dating:
    """A date with the words that give it.

    Attributes:
        relative_to: The date from which the words count.
        heading: Where the words are, if they stand above the sentence.
    """

    time: PartialDate
    words: str
    relative_to: PartialDate | None = None
    heading: Span | None = None


def dates_in(text: str, today: PartialDate | None) -> list[Dating]:
    """Return the dates that a text states or implies. Of "on Friday, 3 May" it is one."""
    found = [Dating(d.iso, text[d.start : d.end]) for d in read_dates(text) if d.iso]
    found += [Dating(one.date, one.phrase, today) for one in resolve_dates(text, today)]
    first = {one.time: one for one in reversed(found)}
    vague = {a for a in first for b in first if a != b and b.startswith(a)}
    return [one for one in found if first[one.time] is one and one.time not in vague]


def dates_of(passage: Passage) -> list[Dating]:
    """Return a passage's own dates, or else that of its heading or its announcement."""
    heading = heading_date(passage)
    # A page with dated headings is added to over days, so "on Monday" counts from the heading.
    is_day = heading and len(heading.time) == len("2000-01-01")
    today = heading.time if heading and is_day else passage.page.published
    inherited = heading or _announcement_date(passage)
    return dates_in(one_line(passage.text), today) or ([inherited] if inherited else [])


def _announcement_date(passage: Passage) -> Dating | None:
    """A story that opens with "Acme said on Friday" goes on with what else was said that day."""
    page, said = passage.page, cue("reported")
    if passage.start > OPENING or passage.cell or not said.search(passage.text):
        return None
    lead = lead_of(page)
    dates = dates_in(one_line(lead.text), page.published) if lead else []
    if lead and len(dates) == 1 and dates[0].time.count("-") == 2:
        before = lead.text.partition(dates[0].words)[0].split()[-2:]
        if said.search(" ".join(before)):
            return replace(dates[0], heading=(lead.start, lead.end))
    return None


def lead_of(page: Page) -> Passage | None:
    """Return a page's first sentence, which tells what its title does."""
    return next((one for one in passages_of(page, 0, OPENING) if one.text.endswith(".")), None)


def heading_date(passage: Passage) -> Dating | None:
    """Return the date of the heading above a passage, if it has one."""
    sections = _dated_sections(passage.page)
    at = bisect_right(sections, passage.start, key=lambda section: section[0])
    return sections[at - 1][2] if at and passage.start < sections[at - 1][1] else None


@lru_cache(maxsize=64)
def _dated_sections(page: Page) -> list[tuple[int, int, Dating]]:
    """Find the stretches under a heading that starts with a date, or a line that is only one."""
    text = page.text
    marked = {
        (one.start, one.end): one.level for one in page.layout.blocks if one.kind == "heading"
    }
    lines = {
        one.span() for one in _SHORT_LINE.finditer(text) if not page.layout.table_at(one.start())
    }
    dated: dict[Span, Dating] = {}
    for start, end in sorted({*marked, *lines}):
        words = text[start:end].strip()
        dates = dates_in(words, page.published)
        if len(dates) == 1 and words != page.title and not words.endswith("."):
            before = words.find(dates[0].words)
            beside = before if (start, end) in marked else len(words) - len(dates[0].words)
            if beside <= _BESIDE_DATE:
                dated[start, end] = replace(dates[0], heading=(start, end))
    # One date on a line of its own is the page's dateline, and so is one that tells of an update.
    if len({one.time for span, one in dated.items() if span not in marked}) < 3:
        unmarked = [span for span in dated if span not in marked]
        if len(unmarked) < 2 or unmarked[-1][0] - unmarked[0][1] < 2 * _BESIDE_DATE:
            dated = {span: one for span, one in dated.items() if span in marked}
    sections: list[tuple[int, int, Dating]] = []
    for span, dating in dated.items():
        level = marked.get(span, 0)
        closing = (a for (a, _), other in marked.items() if a > span[0] and other <= level)
        sections.append((span[1], min(closing, default=len(text)), dating))
    return sections
