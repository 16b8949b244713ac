"""How far a passage's source bears on the whole request, whatever query found it."""

import re
from collections.abc import Sequence
from statistics import fmean

from ...documents.page import Page
from ...documents.passages import Passage
from ...text.clauses import clause_and_setting, is_plain_question
from ...text.concepts import names_in, read_concepts
from ...text.mentions import mentions
from ...text.outlets import outlet_in
from ...text.terms import terms
from ..base import Brief

# What is left of a score when the source ...
_IS_ANOTHER_OUTLET = 0.7
_IS_OUT_OF_TIME = 0.7
_NAMES_NONE = 0.6
_HAS_ANOTHER_SUBJECT = 0.85

_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d\b")


def bearing(brief: Brief, query: str, passages: Sequence[Passage]) -> list[float]:
    """Return a factor up to 1 for each passage."""
    pages = {passage.page for passage in passages}
    cited = {page for page in pages if outlet_in(brief.question, page.publisher)}
    names = names_in(clause_and_setting(query)[0])
    factors = {
        page: (_IS_ANOTHER_OUTLET if cited and page not in cited else 1.0)
        * _NAMES_NONE ** fmean([not _mentions(page, name) for name in names] or [0])
        for page in pages
    }
    is_plain = is_plain_question(query)
    window = brief.time_window or (" ".join(_YEAR.findall(query)) if is_plain else "")
    subjects = _subjects(brief, passages, by_title=is_plain)
    return [
        factors[passage.page]
        * between(_HAS_ANOTHER_SUBJECT, subject)
        * (_IS_OUT_OF_TIME if _is_outside(window, passage) else 1.0)
        for passage, subject in zip(passages, subjects, strict=True)
    ]


def between(least: float, share: float) -> float:
    """Return `least` for a share of 0, rising to 1 for a share of 1 or more."""
    return least + (1 - least) * min(1.0, share)


def _mentions(page: Page, name: str) -> bool:
    return mentions(f"{page.title or ''} {page.publisher or ''} {page.text}", name)


def _subjects(brief: Brief, passages: Sequence[Passage], *, by_title: bool) -> list[float]:
    """Return how much of the whole question each passage's title holds, as a share of the most."""
    concepts = read_concepts(brief.question)
    held: list[float] = []
    for passage in passages:
        said = terms(
            f"{passage.page.title or ''} {'' if by_title else passage.text}", brief.language
        )
        held.append(sum(c.emphasis for c in concepts if not c.forms.keys().isdisjoint(said)))
    most = max(held, default=0)
    return [each / most if most else 1.0 for each in held]


def _is_outside(window: str, passage: Passage) -> bool:
    """Say whether the years that a sentence names, or else its source's date, rule it out."""
    bounds = [int(year) for year in _YEAR.findall(window)]
    if not bounds:
        return False
    first = 0 if window.startswith(("before", "until")) else min(bounds)
    last = 9999 if window.startswith(("since", "after")) else max(bounds)
    if years := _YEAR.findall(passage.text):
        return not any(first <= int(year) <= last for year in years)
    return int((passage.page.published or "9999")[:4]) < first
