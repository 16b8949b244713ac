"""The statements chosen for a report so far, none of which repeats another."""

import re
from collections.abc import Iterable, Set

from ....store.views.records import Quote, StatementView
from ...text.terms import terms

# The share of its words that a statement must add.
_NEW = 0.3
_NEW_BESIDE_A_REMARK = 0.7
_REMARK = 8
_WORD = re.compile(r"\w+")


class Picks:
    """Admits each statement that adds something to those before it."""

    def __init__(self, question: str) -> None:
        self._asked = frozenset(terms(question))
        self.size = 0
        self._taken: dict[str, tuple[StatementView, frozenset[str]]] = {}

    def __contains__(self, statement: StatementView) -> bool:
        return statement.id in self._taken

    def add(self, statement: StatementView) -> None:
        """Admit a statement, whatever it repeats."""
        self._taken[statement.id] = statement, frozenset(terms(statement.quoted))
        self.size += len(statement.quoted)

    def take(self, statements: Iterable[StatementView], most: int) -> list[StatementView]:
        """Admit and return the first statements that are new, up to `most`."""
        taken: list[StatementView] = []
        for statement in statements:
            if not self.repeats(statement):
                self.add(statement)
                taken.append(statement)
                if len(taken) >= most:
                    break
        return taken

    def repeats(self, statement: StatementView) -> bool:
        """Say whether it is a twin of one taken, overlaps one, or has much the same words."""
        words = frozenset(terms(statement.quoted))
        return any(
            (statement.twin or statement.id) == (other.twin or other.id)
            or _overlap(statement, other)
            or self._rewords(statement, other, words - said, len(words))
            for other, said in self._taken.values()
        )

    def _rewords(self, one: StatementView, other: StatementView, new: Set[str], size: int) -> bool:
        if len(new) > _NEW_BESIDE_A_REMARK * size or any(word[0].isdigit() for word in new):
            return False
        if len(new) <= _NEW * size and one.structure.negated == other.structure.negated:
            return new.isdisjoint(self._asked)
        # Two outlets often quote the same remark, each in a sentence of its own.
        shared = _runs(one.quoted) & _runs(other.quoted)
        return any(len(set(terms(run)) - self._asked) > 2 for run in shared)


def _runs(text: str) -> set[str]:
    words = _WORD.findall(text.lower())
    return {" ".join(words[first : first + _REMARK]) for first in range(len(words) - _REMARK + 1)}


def _overlap(one: StatementView, other: StatementView) -> bool:
    """Say whether each quote of one has some of the other's text. Rows share only a header."""
    return all(any(_meet(a, b) for b in other.quotes) for a in one.quotes)


def _meet(a: Quote, b: Quote) -> bool:
    is_same_page = (a.document, a.url) == (b.document, b.url)
    return (
        a.text in b.text
        or b.text in a.text
        or is_same_page
        and max(a.start, b.start) < min(a.end, b.end)
    )
