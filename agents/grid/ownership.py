"""Which of a grid's rows a passage is about, so that no cell borrows another row's answer."""

import re
from collections.abc import Sequence
from functools import cache

from ..documents.page import Page
from ..documents.passages import Passage
from ..text.names import folded, is_personal, name_words

_OPENING = 600  # Characters in which a page names its subject.
_UNSPACED = re.compile(r"[\u2e80-\ud7ff]")


class Ownership:
    """Finds the rows' labels in texts."""

    def __init__(self, labels: Sequence[str]) -> None:
        self._words = {label: name_words(label) or (label,) for label in labels}
        self._forms: dict[tuple[str, ...], str] = {}
        for label, words in self._words.items():
            # Two rows may differ only in a legal form or a sign, as "C" and "C++" do.
            is_unique = list(self._words.values()).count(words) == 1
            self._forms[words if is_unique else tuple(folded(label).split())] = label
        for label, words in self._words.items():
            others = {word for other in labels if other != label for word in self._words[other]}
            own = tuple(word for word in words if word not in others)
            for short in (own, own[-1:] if is_personal(label) else ()):
                if short:
                    self._forms.setdefault(short, label)
        self._in_order = sorted(self._forms, key=lambda form: -len("".join(form)))
        choice = "|".join(f"({_pattern(form)})" for form in self._in_order)
        self._pattern = re.compile(choice or "(?!)")  # A grid of documents has no labels to find.
        self.named_in = cache(self._named_in)

    def mentions(self, text: str, page: Page) -> list[str]:
        """Return the rows that a text names, in order. A short name needs the page's full one."""
        rows = (
            self._forms[self._in_order[(found.lastindex or 1) - 1]]
            for found in self._pattern.finditer(folded(text))
        )
        return [row for row in rows if row in self.named_in(page)]

    def owners(self, passage: Passage) -> set[str]:
        """Return the rows that a passage names, or else those of the nearest text that names any.

        That is its paragraph, its headings, its page's title and file name, or the page's opening.
        """
        page = passage.page
        paragraph = page.text.rfind("\n", 0, passage.start) + 1
        before = "" if passage.cell else page.text[paragraph : passage.start][-2 * _OPENING :]
        if named := self.mentions(passage.text, page) or self.mentions(before, page)[-1:]:
            return set(named)
        for label in reversed(passage.context.split(" > ")):
            if named := self.mentions(label, page):
                return set(named)
        opening = self.mentions(f"{page.publisher or ''}\n{page.text[:_OPENING]}", page)
        return set(self.named_in(page)) if opening else set()

    def _named_in(self, page: Page) -> frozenset[str]:
        """Return the rows of whose label a page has every word."""
        text = folded("\n".join((page.title or "", page.publisher or "", *page.names, page.text)))
        return frozenset(
            label
            for label, words in self._words.items()
            if all(word in text and re.search(_pattern([word]), text) for word in words)
        )


def _pattern(words: Sequence[str]) -> str:
    """Match the words in order, as whole words where the script has spaces."""
    spelled = (r"\.?".join(map(re.escape, w)) if len(w) <= 3 else re.escape(w) for w in words)
    body = r"(?:['’]s)?[\W_]*(?:(?:of|the|and)\s+)*".join(spelled)
    return body if _UNSPACED.search(body) else rf"(?<![^\W_]){body}s?(?![^\W_])"
