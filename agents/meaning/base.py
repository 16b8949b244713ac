"""The three judgments of meaning that the agents need. Each call takes a batch, and blocks."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp
from typing import Protocol


@dataclass(frozen=True)
class Answer:
    """The span of a text that best answers a question.

    Attributes:
        score: Added to the text's relevance, it gives the log-odds that the text answers.
    """

    start: int
    end: int
    score: float


@dataclass(frozen=True)
class Entailment:
    """The probabilities that a premise entails a claim, and that it contradicts it."""

    entails: float = 0.0
    contradicts: float = 0.0


class Meaning(Protocol):
    """A way of reading."""

    def understands(self, text: str) -> bool:
        """Say whether a model reads this text. If not, a low entailment proves nothing."""
        ...

    def prepare(self, *, answers: bool) -> None:
        """Begin to load what judges relevance, and answers if asked. This call does not block."""
        ...

    def relevance(self, query: str, texts: Sequence[str]) -> list[float]:
        """Return the log-odds that each text is relevant to the query."""
        ...

    def answers(self, question: str, texts: Sequence[str]) -> list[Answer | None]:
        """Return each text's best answer, or None if it has no candidate."""
        ...

    def entailment(self, pairs: Sequence[tuple[str, str]]) -> list[Entailment]:
        """Judge each pair of a premise and a claim."""
        ...


def probability(log_odds: float) -> float:
    """Return the probability for a score."""
    return 1 / (1 + exp(-max(-30.0, log_odds)))
