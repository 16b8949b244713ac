"""Reading with three small models on the CPU. They know only English."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..text.language import detect_language
from .base import Answer, Entailment
from .catalog import ANSWERS, ENTAILMENT, RELEVANCE
from .network import Network, Output
from .plain import PlainMeaning

_ANSWER_TOKENS = 40
# With these, a passage's relevance plus its answer's score is the log-odds that it answers.
_EVEN_RELEVANCE = 2.0
_EVEN_MARGIN, _MARGIN_WEIGHT = 8.0, 0.5


class LocalMeaning:
    """A cross-encoder, a QA model and an NLI model. Other languages are read plainly."""

    def __init__(self, folder: Path) -> None:
        self._reranker = Network(RELEVANCE.path(folder))
        self._qa = Network(ANSWERS.path(folder))
        self._nli = Network(ENTAILMENT.path(folder), shares_cores=True)
        self._plain = PlainMeaning()

    def understands(self, text: str) -> bool:
        """Say whether the text is in English."""
        return detect_language(text) == "en"

    def prepare(self, *, answers: bool) -> None:
        """Begin to load what judges relevance, and answers if asked. This call does not block."""
        self._reranker.prepare()
        if answers:
            self._qa.prepare()

    def relevance(self, query: str, texts: Sequence[str]) -> list[float]:
        """Return the log-odds that each text is relevant to the query."""
        if not self.understands(query):
            return self._plain.relevance(query, texts)
        outputs = self._reranker.run([(query, text) for text in texts])
        return [float(one.logits[0]) - _EVEN_RELEVANCE for one in outputs]

    def answers(self, question: str, texts: Sequence[str]) -> list[Answer | None]:
        """Return each text's best answer, or None if it has no candidate."""
        if not self.understands(question):
            return self._plain.answers(question, texts)
        return [_best_span(one) for one in self._qa.run([(question, text) for text in texts])]

    def entailment(self, pairs: Sequence[tuple[str, str]]) -> list[Entailment]:
        """Judge each pair of a premise and a claim."""
        english = [pair for pair in pairs if all(map(self.understands, pair))]
        judged = dict(zip(english, map(_probabilities, self._nli.run(english)), strict=True))
        return [judged.get(pair) or self._plain.entailment([pair])[0] for pair in pairs]


def _best_span(output: Output) -> Answer | None:
    """Return the likeliest span, scored against the first token, which stands for no answer."""
    if not len(output.tokens):
        return None
    starts, ends = output.logits[:, output.tokens[:, 0]]
    length = np.arange(len(ends))[None, :] - np.arange(len(starts))[:, None]
    spans = np.where((length >= 0) & (length < _ANSWER_TOKENS), starts[:, None] + ends, -np.inf)
    first, last = divmod(int(spans.argmax()), len(ends))
    margin = float(spans[first, last] - output.logits[:, 0].sum())
    score = _MARGIN_WEIGHT * (margin - _EVEN_MARGIN)
    return Answer(int(output.tokens[first, 1]), int(output.tokens[last, 2]), score)


def _probabilities(output: Output) -> Entailment:
    odds = np.exp(output.logits - output.logits.max())
    entails, _, contradicts = map(float, odds / odds.sum())
    return Entailment(entails, contradicts)
