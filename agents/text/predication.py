"""What a sentence is about, and what it tells of that."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile

from .cues import cue
from .quantities import Mention
from .speakers import STANDINGS
from .tagging import NOMINAL, Word, tag

_JOINERS = ("of", "in", "at", "on", "for", "and")
_RELATIVE = ("who", "which", "that", "what")
_MOST_WORDS = 3


def read_predication(text: str, mention: Mention | None) -> tuple[str | None, str | None]:
    """Return the subject and attribute of the clause that holds the value, or else of the first."""
    words = tag(text)
    found: list[tuple[Sequence[Word], Sequence[Word]]] = []
    for index in range(1, len(words)):
        if _is_verb(words, index) and (subject := _subject(words[:index], mention)):
            found.append((subject, words[index:]))
    told = [each for each in found if not cue(*STANDINGS).fullmatch(each[1][0].text)] or found
    if not told:
        return None, None
    begun = [each for each in told if mention and each[0][0].start <= mention.end + 4]
    subject, rest = begun[-1] if begun else told[0]
    return text[subject[0].start : subject[-1].end], _attribute(subject, rest, mention) or None


def _is_verb(words: Sequence[Word], index: int) -> bool:
    """A noun of the lexicon is a verb where an amount follows it: "the line cost €4m"."""
    word, rest = words[index], words[index + 1 : index + 2]
    if word.part in ("verb", "auxiliary"):
        return not word.text.endswith("ing")
    return word.part == "noun" and any(each.text in ("$", "€", "£", "about") for each in rest)


def _subject(before: Sequence[Word], mention: Mention | None) -> Sequence[Word]:
    """Return the noun phrase that the words end with, leaving out the value itself."""
    backwards = list(dropwhile(lambda word: word.part == "adverb", reversed(before)))
    if not backwards or backwards[0].part not in ("name", "noun", "pronoun"):
        return ()
    if backwards[0].part == "pronoun":
        return () if backwards[0].text.lower() in _RELATIVE else backwards[:1]
    phrase: list[Word] = []
    for word in backwards:
        is_value = mention and mention.start <= word.start < mention.end
        complete = phrase and phrase[-1].part == "determiner" and word.text not in _JOINERS
        if complete or (is_value and phrase) or word.text == "that":
            break
        if word.part not in NOMINAL and word.text not in _JOINERS:
            break
        phrase.append(word)
    return list(dropwhile(lambda word: word.part not in NOMINAL, reversed(phrase)))


def _attribute(subject: Sequence[Word], rest: Sequence[Word], mention: Mention | None) -> str:
    """Return the verb and its object; after "is", the subject's own nouns say what is told."""
    limit = mention.start if mention and mention.start > rest[0].start else rest[-1].end
    clause = takewhile(lambda w: w.end <= limit and w.part not in ("mark", "conjunction"), rest)
    opened = dropwhile(lambda word: not word.terms or word.part == "adverb", clause)
    phrase = takewhile(lambda word: word.part not in ("preposition", "number"), opened)
    content = [word.text for word in phrase if word.terms][:_MOST_WORDS]
    return " ".join(content or [w.text for w in subject if w.part in ("noun", "adjective")])
