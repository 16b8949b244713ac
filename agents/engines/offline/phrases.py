"""The names and phrases that recur in a set of statements."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ....store.views.records import StatementView
from ...text.concepts import framing_terms, names_in
from ...text.language import detect_language
from ...text.tagging import Word, tag
from ...text.terms import terms
from ...text.wordlists import word_lists

_Key = tuple[str, ...]


@dataclass(frozen=True)
class Phrase:
    """A phrase as it is most often written, and the statements whose quote or title uses it."""

    text: str
    statements: tuple[StatementView, ...]


def key_phrases(statements: Sequence[StatementView], asked: str, most: int) -> list[Phrase]:
    """Return English phrases that the question lacks, each for statements that no earlier has."""
    if detect_language(asked) != "en":
        return []
    outlets = " ".join(statement.quotes[0].publisher or "" for statement in statements)
    known = set(terms(f"{asked} {outlets}", "en"))
    spellings = _spellings(statements, known)
    titles = {one.id: _spaced(one.quotes[0].title or "") for one in statements}
    unplaced = {one: _spaced(one.quoted) for one in statements}

    def users(key: _Key) -> list[StatementView]:
        words = f" {' '.join(key)} "
        # What several titles name is the subject of all that their pages say.
        titled = {title for title in titles.values() if words in title}
        return [
            statement
            for statement, said in unplaced.items()
            if words in said or (len(titled) > 1 and titles[statement.id] in titled)
        ]

    def worth(key: _Key) -> float:
        sources = {statement.quotes[0].url for statement in users(key)}
        return sum(s.relevance for s in users(key)) * (len(sources) * len(key)) ** 0.5

    phrases: list[Phrase] = []
    while len(phrases) < most:
        keys = [k for k in spellings if not set(k) <= known and len(users(k)) > 1]
        if not keys:
            break
        best = max(keys, key=worth)
        phrases.append(Phrase(_spelled(best, spellings), tuple(users(best))))
        for statement in phrases[-1].statements:
            del unplaced[statement]
        known.update(best)
    return phrases


def _spellings(statements: Sequence[StatementView], known: set[str]) -> dict[_Key, Counter[str]]:
    """Return the phrases that add to the known terms, and how often each is written in each way."""
    texts = [text for statement in statements for text in _candidates(statement.quoted)]
    for title in sorted({statement.quotes[0].title or "" for statement in statements}):
        texts += _names(title)
    spellings: dict[_Key, Counter[str]] = {}
    for text in texts:
        key = tuple(terms(text, "en"))
        is_new = key and known.isdisjoint((key[-1], "".join(key)))
        if is_new and (key[0] not in known or text.istitle()):
            spellings.setdefault(key, Counter())[text] += 1
    return spellings


def _spaced(text: str) -> str:
    return f" {' '.join(terms(text, 'en'))} "


def _spelled(key: _Key, spellings: dict[_Key, Counter[str]]) -> str:
    """Return a phrase's usual spelling, and a short name in full."""
    usual = spellings[key].most_common(1)[0][0]
    names = (
        (count, name)
        for other in spellings.values()
        for name, count in other.items()
        if name.istitle() and name != usual and usual in re.split("[ -]", name) + name.split()
    )
    return max(names, default=(0, usual))[1]


def _candidates(text: str) -> Iterator[str]:
    """Yield the names, and each noun with the one or two words that describe it."""
    yield from _names(text)
    words = tag(text)
    usable = [
        word.text.islower() and _is_telling(word.text) and not word.text.endswith(("ed", "ly"))
        for word in words
    ]
    for size in (2, 3):
        for first in range(len(words) - size + 1):
            last = words[first + size - 1]
            if all(usable[first : first + size]) and _are_nouns(words[first], last):
                yield text[words[first].start : last.end]


def _names(text: str) -> list[str]:
    return [n for n in names_in(text) if all(map(_is_telling, n.split())) and not n.isupper()]


def _are_nouns(first: Word, last: Word) -> bool:
    # The tagger takes some nouns for verbs, as in "app store".
    return (
        first.part in ("noun", "adjective")
        and last.part in ("noun", "verb")
        and (last.part == "noun" or not last.text.endswith(("ing", "s")))
    )


def _is_telling(word: str) -> bool:
    found, vague = terms(word, "en"), word_lists("framing")["vague"]
    return bool(found) and word.lower() not in vague and found[0] not in framing_terms()
