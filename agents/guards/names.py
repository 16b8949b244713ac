"""The names of a text that other texts do not support."""

import re
from collections.abc import Sequence

from ..text.cues import cue
from ..text.names import Name, find_names, name_words, same_name
from ..text.tagging import is_common, is_compound, is_plural, is_proper, tag
from ..text.terms import terms

_ACRONYM = re.compile(r"\b[A-Z]{2,8}\b")
_CAPITALISED = re.compile(r"[A-Z][a-z]+(?: (?:of |the |and )*[A-Z][a-z]+)+")
_LINKS = ("and", "of", "the")
_BRITISH = re.compile(r"is(?=e|ing|ation)")


def missing_names(
    text: str, known: Sequence[str], language: str, *, heading: bool = False
) -> list[str]:
    """Return the names that the known texts lack. In a heading, capitals alone make no name."""
    joined = "\n".join(known)
    words = {word for source in known for word in name_words(source)}
    words |= set(re.findall(r"\w+", joined.casefold()))
    stems = set(terms(joined, language))
    content = [word for word in tag(text) if word.terms and word.part != "number"]
    title_case = all(word.text[0].isupper() for word in content) and (heading or len(content) > 3)
    abbreviated = _abbreviations(text)
    initials = "".join(
        word[0] for word in re.findall(r"\w+", joined.casefold()) if word not in _LINKS
    )
    abbreviated |= {
        one.casefold()
        for one in _ACRONYM.findall(text)
        if len(one) > 3 and one.casefold() in initials
    }

    def is_known(word: str) -> bool:
        if word in words or stems.issuperset(terms(word, language)) or word.isdigit():
            return True
        if _BRITISH.sub("iz", word) in words or word in abbreviated:
            return True
        # "Egyptian" is supported by "Egypt".
        return any(
            len(w) > 4 and word.startswith(w[:-1]) and word.endswith(("an", "ese", "ish", "i"))
            for w in words
        )

    def is_missing(name: Name) -> bool:
        lacking = [word for word in name_words(name.text) if not is_known(word)]
        if heading and language == "de":
            lacking = [word for word in lacking if is_proper(word.title()) and not is_common(word)]
        elif title_case:
            lacking = [word for word in lacking if not (is_common(word) or is_compound(word))]
        elif name.start == 0 and lacking[:1] == [*name_words(name.text)[:1]] and " " in name.text:
            first = name.text.split()[0]
            lacking = lacking[1:] if cue("voices").fullmatch(first) else lacking
        if not lacking:
            return False
        shortened = name.text.isupper() or re.match(r"\w\.", name.text)
        others = (other.text for source in known for other in find_names(source))
        spelled_out = [other for other in others if shortened or other.isupper()]
        if name.text.isupper():  # The sentence's own full form is checked by itself.
            spelled_out += [one.text for one in find_names(text, language) if " " in one.text]
        return not any(same_name(name.text, other) for other in spelled_out)

    missing = [name.text for name in find_names(text, language) if is_missing(name)]
    if language == "ja":
        missing += [
            word for word in re.findall("[ァ-ヺー・]{3,}(?=氏|さん|社)", text) if word not in joined
        ]
    return missing + ([] if heading else _swapped_opener(text, known, stems))


def names_within(text: str, language: str, documents: Sequence[str]) -> list[str]:
    """Return the names and acronyms of a text that the documents have, in any of their forms."""
    names = [name.text for name in find_names(text, language)]
    names += _ACRONYM.findall(text)
    joined = "\n".join(documents)
    acronyms = set(_ACRONYM.findall(joined))

    def is_spelled_out(acronym: str) -> bool:
        runs = {one[0] for one in _CAPITALISED.finditer(joined) if acronym[0] in one[0]}
        return any(same_name(acronym, one) for run in runs for one in (run, *run.split(" the ")))

    return [
        name
        for name in names
        if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", joined)
        or (is_spelled_out(name) if name.isupper() else any(same_name(name, a) for a in acronyms))
    ]


def _abbreviations(text: str) -> set[str]:
    """Return the acronyms that a text introduces itself, as in "net asset value (NAV)"."""
    found: set[str] = set()
    for acronym in re.finditer(r"\(([A-Z]{2,8})\)", text):
        letters = acronym[1].casefold()
        words = re.findall(r"\w+", text[: acronym.start()].casefold())[-2 * len(letters) :]
        initials = (word[0] for word in words)
        if all(letter in initials for letter in letters):
            found.add(letters)
    return found


def _swapped_opener(text: str, known: Sequence[str], stems: set[str]) -> list[str]:
    """Return a first word such as "Apple" if it stands where the quotes have a name."""
    words = tag(text)
    if len(words) < 2 or words[0].part != "noun" or stems.issuperset(words[0].terms):
        return []
    first, verb = words[0].text, words[1].text
    if not is_proper(first) or is_plural(first) or cue("voices").fullmatch(first):
        return []
    pairs = [pair for source in known for pair in zip(tag(source), tag(source)[1:], strict=False)]
    swapped = any(a.part == "name" and b.text == verb for a, b in pairs)
    return [first] if swapped or cue("reported").fullmatch(verb) else []
