"""Names of people, bodies and places: finding them, completing them and comparing them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from ...store.figures.numerals import spellings
from .language import detect_language
from .tagging import Word, is_common, is_proper, tag
from .wordlists import word_lists

_LONGEST = 6
_MENTIONS_READ = 12


@dataclass(frozen=True)
class Name:
    """A name at its place in a text."""

    text: str
    start: int
    end: int


def _listed(word: str, *lists: str) -> bool:
    return any(word.lower().rstrip(".") in word_lists("names")[name] for name in lists)


def _runs(words: Sequence[Word]) -> Iterator[list[Word]]:
    """Yield each run of capitalised words, parted at titles."""
    run: list[Word] = []
    for index, word in enumerate(words):
        ahead = [w.part == "name" for w in words[index + 1 : index + 3]]
        if word.part == "name":
            calling = _listed(word.text, "roles") or re.fullmatch(r"\w{5,}(?:ist|ian)", word.text)
            is_role = calling and ahead == [True, True]
            is_date = _listed(word.text.removeprefix("mid-"), "calendar") and not (
                word.text in ("May", "April", "June", "August") and (run or ahead[:1] == [True])
            )
            joins = not (is_role or is_date or _listed(word.text, "titles"))
        else:
            joins = bool(run and ahead[:1] == [True]) and (
                word.text == "&"
                or _listed(word.text, "particles")
                or (word.text == "of" and _listed(run[-1].text, "bodies"))
            )
        if joins:
            run.append(word)
        elif run:
            yield run
            run = []
    if run:
        yield run


@lru_cache(maxsize=4096)
def find_names(text: str, language: str | None = None) -> tuple[Name, ...]:
    """Return the names in a short text, without titles such as "Dr"."""
    german = (language or detect_language(text)) == "de"
    names: list[Name] = []
    for run in _runs(tag(text)):
        while run and (run[-1].part != "name" or (german and run[0].opens and not run[0].terms)):
            run = run[:-1] if run[-1].part != "name" else run[1:]
        if run and len(run) <= _LONGEST and (not german or _is_german_name(run)):
            # "London-based" names London.
            written = re.sub(r"(?:-[a-z]{4,})+$", "", text[run[0].start : run[-1].end])
            if len(written.rstrip(".")) > 1 and written.lower() not in spellings("currencies"):
                names.append(Name(written, run[0].start, run[0].start + len(written)))
    return tuple(names)


def _is_german_name(run: Sequence[Word]) -> bool:
    """German capitalises every noun, so it takes more than a capital."""
    if any(word.text.lower() in spellings("scales") | spellings("currencies") for word in run):
        return False
    first = run[0].text
    return len(run) > 1 or first.isupper() or (is_proper(first) and not is_common(first))


def is_personal(name: str) -> bool:
    """Whether a name looks like a person's first and last name."""
    words = name.split()
    if not 2 <= len(words) <= 4 or any(_listed(word, "bodies") for word in words):
        return False
    if _listed(words[-1], "suffixes") and words[-1].lower() not in ("jr", "sr"):
        return False
    shouted = any(word.isupper() and "." not in word for word in words)
    return not shouted and not all(map(is_common, words))


@lru_cache(maxsize=4096)
def full_name(name: str, text: str) -> str:
    """Return the name as the text gives it in full, if it gives just one such form."""
    if " " in name or name.isupper():
        return name
    forms: Counter[str] = Counter()
    beside = rf"{re.escape(name)}\b"
    mentions = (
        found
        for found in re.finditer(beside, text)
        if re.search(r"[A-Z]\S* (?:\w{2,3} )?\Z", text[max(0, found.start() - 30) : found.start()])
        or text[found.end() + 1 : found.end() + 2].isupper()
    )
    for found in islice(mentions, _MENTIONS_READ):
        start = text.rfind(" ", 0, max(0, found.start() - 50)) + 1
        for other in find_names(text[max(start, found.start() - 80) : found.end() + 30]):
            first, *_, last = other.text.split() * 2
            is_surname = last == name and is_personal(other.text) and is_first_name(first)
            if is_surname or (other.text == f"{name} {last}" and _listed(last, "suffixes")):
                forms[other.text] += 1
    usual = min(forms, key=lambda form: (-forms[form], len(form), form), default=name)
    return usual if all(same_name(usual, form) for form in forms) else name


def is_first_name(word: str) -> bool:
    """Whether the word may begin a person's name, as "Mark" may and "South" may not."""
    return not is_common(word) or (is_proper(word) and not _listed(word, "qualifiers"))


def folded(text: str) -> str:
    """Return a text without case or accents."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))


@lru_cache(maxsize=8192)
def name_words(name: str) -> tuple[str, ...]:
    """Return the words that identify a name, without case, accents, titles or legal forms."""
    plain = re.sub(r"\b(?:\w\.)+\w\b\.?", lambda found: found[0].replace(".", ""), folded(name))
    words = re.findall(r"\w+", re.sub(r"['’]s\b", "", plain))
    kept = [w for w in words if w not in ("the", "of", "and") and not _listed(w, "titles")]
    while len(kept) > 1 and _listed(kept[-1], "suffixes"):
        kept.pop()
    return tuple(kept or words)


def same_name(a: str, b: str) -> bool:
    """Whether two names may be one: "N. Ringer" and "Noah Ringer", or an acronym and its words."""
    short, long = sorted((name_words(a), name_words(b)), key=len)
    if not short or "".join(short) == "".join(long):
        return bool(short)
    if len(short) == 1 and (a.isupper() or b.isupper()):
        spelled = re.findall(r"\w+", max(a, b, key=len).casefold().removeprefix("the "))
        forms = [long, spelled]
        if _listed(long[-1], "bodies"):  # The Justice Department is the Department of Justice.
            rest = [word for word in long[:-1] if word not in ("us", "uk")]
            forms += [[long[-1], *link, *rest] for link in ([], ["of"])]
        if short[0] in ("".join(word[0] for word in form) for form in forms):
            return True
    if short[-1] != long[-1]:
        return False
    if len(short) < len(long) and _listed(long[0], "qualifiers") and long[0] != short[0]:
        return False
    left = iter(long[:-1])
    return all(any(w.startswith(word) or word.startswith(w) for w in left) for word in short[:-1])
