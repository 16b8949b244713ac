"""What a cell asks, and what a reader finds for it."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from ...ontology.layout import Span
from ...ontology.structure import Structure
from ...ontology.text import one_line
from ..documents.page import Page
from ..documents.passages import Passage
from ..engines.offline.statements import widened
from ..text.dates import only_date, without_dates, years_in
from ..text.names import find_names
from ..text.quantities import read_value
from ..text.questions import answer_form, as_claim, with_name
from ..text.tagging import tag
from ..text.terms import terms

_OF_A_PRONOUN = re.compile(r"(?P<auxiliary>\w+) (?P<pronoun>it|he|she|they) (?P<rest>[^?]+)\??")
_QUESTION = re.compile(r"(?:what|when|where|why|how|which|who)\b|.*[?？]$", re.IGNORECASE)
_LABEL_AS_QUESTION = re.compile(
    r"What (?:is|was|are|were) (?:its|his|her|their|the) (?P<what>[^?]+)\??"
    r"|(?:How many|Number of) (?P<count>[\w-]+)\??",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class CellQuestion:
    """A column, asked of one row.

    Attributes:
        row: The row's label, or None if the row is a document.
        column: A question, or a label such as "2022 revenue".
    """

    row: str | None
    column: str

    def as_label(self) -> "CellQuestion":
        """Return "What was its revenue?" and "Revenue" alike as "revenue", which is no name."""
        found = _LABEL_AS_QUESTION.fullmatch(self.column)
        label = (found["what"] or found["count"]) if found else self.column
        has_pronoun = with_name(label, "it") is not None
        if has_pronoun or not (found or self.is_label):
            return self
        words = label.split()
        is_title = all(not word.islower() or len(word) <= 3 for word in words)
        lowered = (
            word.lower() if word.istitle() and (is_title or not at) else word
            for at, word in enumerate(words)
        )
        return replace(self, column=" ".join(lowered))

    @property
    def is_label(self) -> bool:
        """Whether the column only names what it wants."""
        return not _QUESTION.match(self.column)

    @property
    def is_yes_or_no(self) -> bool:
        """Whether it wants a yes or a no."""
        return not self.is_label and answer_form(self.column) == "yes_no"

    @property
    def words(self) -> str:
        """What is searched for."""
        return f"{self.row} {self.column}" if self.row else self.column

    @property
    def text(self) -> str:
        """The question in full."""
        row, column = self.row, self.column
        if self.is_label:
            return f"What is the {column} of {row}?" if row else f"What is the {column}?"
        if not row:
            return column
        return with_name(column, row) or f"{column.rstrip('?？')} ({row})?"

    @property
    def claim(self) -> str:
        """What a yes would say."""
        if found := _OF_A_PRONOUN.fullmatch(self.column):
            subject = self.row or found["pronoun"].capitalize()
            return f"{subject} {found['auxiliary'].lower()} {found['rest']}."
        return as_claim(self.text)

    @property
    def topic(self) -> set[str]:
        """The terms of which a passage needs one to speak to a question of yes or no."""
        names = {term for name in find_names(self.column) for term in terms(name.text, "en")}
        return names or self.terms - self.verbs or self.terms

    @cached_property
    def years(self) -> set[int]:
        """The years that it asks about."""
        return years_in(self.words)

    @cached_property
    def terms(self) -> set[str]:
        """The column's terms, without its dates."""
        return set(terms(without_dates(self.column), "en"))

    @cached_property
    def verbs(self) -> set[str]:
        """The terms of a question's verbs, which a table's header may well leave out."""
        words = () if self.is_label else tag(self.column)
        return {term for word in words if word.part == "verb" for term in word.terms}

    def reworded(self, words: str | None) -> "CellQuestion":
        """Return it in other words, for the same years."""
        if not words:
            return self
        years = () if years_in(words) else map(str, sorted(years_in(self.column)))
        return replace(self, column=" ".join([*years, words]))


@dataclass(frozen=True)
class Finding:
    """One source's answer for a cell: its quotes, and its typed value."""

    page: Page
    spans: tuple[Span, ...]
    value: Structure

    @classmethod
    def of(cls, passage: Passage, answer: str | None, *others: Passage) -> "Finding":
        """Return a passage's answer. A table's cell is its own, and so is a whole sentence."""
        quote = widened(passage)
        whole = one_line(passage.text)
        value = read_value(answer) if answer else Structure(value=whole, value_text=whole)
        value = replace(value, time=only_date(whole))
        if passage.value and answer not in ("Yes", "No"):
            value = passage.value
        more = (span for one in others for span in one.spans)
        beside = (span for span in more if not quote.start <= span[0] < quote.end)
        return cls(passage.page, tuple(sorted({*quote.spans, *beside})), value)
