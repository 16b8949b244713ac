"""Reading without models: by shared words, typed values and near-verbatim wording."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ..text.agreement import is_currency
from ..text.bm25 import Bm25
from ..text.dates import read_dates
from ..text.language import detect_language
from ..text.quantities import Mention, date_value, read_quantities
from ..text.terms import terms
from ..text.wording import gives_other_value, negates, repeats
from .base import Answer, Entailment

_ASKS_FOR_DATE = re.compile(
    r"\b(?:when|(?:what|which) (?:year|date|day|month)|wann|quand|cuándo)\b|何时|いつ",
    re.IGNORECASE,
)
_ASKS_FOR_MONEY = re.compile(r"\b(?:costs?|price|pay|paid)\b", re.IGNORECASE)
_ASKS_FOR_AMOUNT = re.compile(
    r"\b(?:how (?:much|many|long|far|high|tall|big|large|old|fast)"
    r"|what (?:share|percent\w*|proportion)|wie viele?|combien|cuánt\w+)\b|多少|いくら",
    re.IGNORECASE,
)
# Puts the share of a query's terms that a text has on the scale of the models' log-odds.
_EVEN_ODDS, _SPREAD = 0.4, 12.0
_UNSEEN = 10
_NO_VALUE = -20.0


class PlainMeaning:
    """A small and cautious way of reading, for any language."""

    def understands(self, text: str) -> bool:
        """Say no: it only matches words."""
        return False

    def prepare(self, *, answers: bool) -> None:
        """Do nothing: there is nothing to load."""

    def relevance(self, query: str, texts: Sequence[str]) -> list[float]:
        """Score each text by its share of the query's terms, of which rare ones weigh more."""
        language = detect_language(query)
        asked = _ASKS_FOR_DATE.sub(" ", _ASKS_FOR_AMOUNT.sub(" ", query))
        wanted = terms(asked, language)
        held = [terms(text, language) for text in texts]
        # The added texts keep a term from weighing nothing when all of a few texts have it.
        bm25, pairs = Bm25(wanted, [*held, *[()] * _UNSEEN]), set(pairwise(wanted))
        whole = bm25.weight(wanted) or 1
        # Terms in the query's order only break ties.
        return [
            _SPREAD * (bm25.weight(one) / whole - _EVEN_ODDS)
            + len(pairs.intersection(pairwise(one))) / (len(pairs) + 1)
            for one in held
        ]

    def answers(self, question: str, texts: Sequence[str]) -> list[Answer | None]:
        """Return the date or amount that is asked for. Other questions get no span."""
        return [_typed_answer(question, text) for text in texts]

    def entailment(self, pairs: Sequence[tuple[str, str]]) -> list[Entailment]:
        """Judge only the claims that are worded like a sentence of their premise."""
        return [
            Entailment(entails=1.0)
            if repeats(premise, claim)
            else Entailment(
                0.0, float(negates(premise, claim) or gives_other_value(premise, claim))
            )
            for premise, claim in pairs
        ]


def _typed_answer(question: str, text: str) -> Answer | None:
    values: Sequence[Mention]
    if _ASKS_FOR_DATE.search(question):
        values = [date_value(text, date) for date in read_dates(text)]
    elif _ASKS_FOR_MONEY.search(question) and re.match(r"what|how much", question, re.IGNORECASE):
        values = [one for one in read_quantities(text) if is_currency(one.value.unit)]
    elif _ASKS_FOR_AMOUNT.search(question):
        values = read_quantities(text)
    else:
        return None
    values = [one for one in values if text[one.start : one.end] not in question]
    if not values:
        return Answer(0, 0, _NO_VALUE)
    language = detect_language(question)
    wanted = set(terms(question, language))
    places = [w.start() for w in re.finditer(r"\w+", text) if wanted & {*terms(w[0], language)}]
    nearest = min(values, key=lambda one: min((abs(one.start - p) for p in places), default=0))
    return Answer(nearest.start, nearest.end, 0.0)
