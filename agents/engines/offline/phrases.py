"""The names and phrases that recur in a set of statements."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ....store.views.records import StatementView
from ...text.concepts import framing_terms, names_in
from ...text.terms import terms
from ...text.wordlists import word_lists
from .answering import wording

_RUN = re.compile(r"[^\W\d_][\w-]+(?: [^\W\d_][\w-]+)*")


@dataclass(frozen=True)
class Phrase:
    """A phrase as it is most often written, and the statements that use it."""

    text: str
    statements: tuple[StatementView, ...]


def key_phrases(statements: Sequence[StatementView], asked: str, most: int) -> list[Phrase]:
    """Return phrases that the question lacks, each for statements that no earlier one has."""
    known = set(terms(asked))
    users: dict[tuple[str, ...], dict[str, StatementView]] = {}
    spellings: dict[tuple[str, ...], Counter[str]] = {}
    for statement in statements:
        for text in _candidates(wording(statement)):
            key = tuple(terms(text, "en"))
            if key and key[-1] not in known and (key[0] not in known or text.istitle()):
                users.setdefault(key, {})[statement.id] = statement
                spellings.setdefault(key, Counter())[text] += 1
    phrases: list[Phrase] = []
    placed: set[str] = set()

    def fresh(key: tuple[str, ...]) -> list[StatementView]:
        return [statement for statement in users[key].values() if statement.id not in placed]

    def worth(key: tuple[str, ...]) -> float:
        sources = {statement.quotes[0].url for statement in fresh(key)}
        return sum(s.relevance for s in fresh(key)) * (len(sources) * len(key)) ** 0.5

    while len(phrases) < most:
        keys = [key for key in users if len(fresh(key)) > 1 and not set(key) <= known]
        if not keys:
            break
        best = max(keys, key=worth)
        text = spellings[best].most_common(1)[0][0]
        fuller = [key for key in users if len(key) == 2 and best in (key[:1], key[1:])]
        names = (name for key in fuller for name in spellings[key] if name.istitle())
        phrases.append(Phrase(next(names, text), tuple(fresh(best))))
        placed.update(users[best])
        known.update(best)
    return phrases


def _candidates(text: str) -> Iterator[str]:
    """Yield the names, and each run of two or three words that all say something."""
    vague = word_lists("framing")["vague"]

    def telling(word: str) -> bool:
        found = terms(word, "en")
        return bool(found) and word.lower() not in vague and found[0] not in framing_terms()

    yield from (
        name for name in names_in(text) if all(map(telling, name.split())) and not name.isupper()
    )
    for run in _RUN.findall(text):
        words: list[str] = run.split()
        usable = [word.islower() and telling(word) for word in words]
        for size in (2, 3):
            for first in range(len(words) - size + 1):
                last = words[first + size - 1]
                if all(usable[first : first + size]) and not last.endswith(("ed", "ly")):
                    yield " ".join(words[first : first + size])
