"""The statements chosen for a report so far, none of which repeats another."""

from collections.abc import Iterable

from ....store.views.records import StatementView
from ...text.terms import terms
from .answering import wording

_REPEATS = 0.7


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
        self._taken[statement.id] = statement, frozenset(terms(wording(statement)))
        self.size += len(wording(statement))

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
        words = frozenset(terms(wording(statement)))
        essentials = {word for word in words if word[0].isdigit() or word in self._asked}
        return any(
            (statement.twin or statement.id) == (other.twin or other.id)
            or overlap(statement, other)
            or essentials <= said
            and statement.structure.negated == other.structure.negated
            and len(words & said) >= _REPEATS * len(words)
            for other, said in self._taken.values()
        )


def overlap(one: StatementView, other: StatementView) -> bool:
    """Say whether two statements quote some of the same text."""
    return any(
        a.text in b.text
        or b.text in a.text
        or (a.document, a.url) == (b.document, b.url)
        and a.start < b.end
        and b.start < a.end
        for a in one.quotes
        for b in other.quotes
    )
