"""The dates, figures and names of a text that other texts do not support."""

import re
from collections.abc import Sequence
from decimal import Decimal

from ...ontology.values import PartialDate
from ...store.figures.figure_check import missing_figures
from ...store.figures.figures import is_manner_of_speech, read_figures
from ..text.agreement import is_currency
from ..text.cues import cue
from ..text.dates import DateMention, read_dates
from ..text.language import detect_language
from ..text.names import Name, find_names, name_words, same_name
from ..text.quantities import read_quantities
from ..text.speakers import STANDINGS
from ..text.tagging import has_verb, is_common, is_compound, is_plural, is_proper, tag
from ..text.terms import terms

_CELL = 6
_ACRONYM = re.compile(r"\b[A-Z]{2,8}\b")
_CAPITALISED = re.compile(r"[A-Z][a-z]+(?: (?:of |the |and )*[A-Z][a-z]+)+")
_LINKS = ("and", "of", "the")
_BRITISH = re.compile(r"is(?=e|ing|ation)")
_WEEKDAY = re.compile(r"\b(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day")


def _covers(known: DateMention, date: DateMention) -> bool:
    """Whether a known date is this one, and at least as exact."""
    if date.until:
        return known.year is not None and known.overlaps(date)
    years = (known.year, known.until) if date.year else (None,)
    return (
        date.year in years and date.month in (None, known.month) and date.day in (None, known.day)
    )


def missing_dates(text: str, known: Sequence[str], published: Sequence[PartialDate]) -> list[str]:
    """Return the dates that the known texts lack.

    A source's own date may date an attribution, or give its year to a quoted day or month.
    """
    if not read_dates(text) and not _WEEKDAY.search(text):
        return []
    quoted = [date for source in known for date in read_dates(source)]
    issued = [DateMention.of(date) for date in published]
    years = {date.year for date in quoted + issued}
    quoted += [
        DateMention(0, 0, year, date.month, date.day)
        for date in quoted
        for year in years
        if date.year is None
    ]
    numbers = {f.value for source in known for f in read_figures(source) if not f.unit}
    missing = [
        text[date.start : date.end]
        for date in read_dates(text)
        if not any(_covers(other, date) for other in quoted)
        and not (_dates_a_source(text, date) and any(_covers(other, date) for other in issued))
        and not (date.iso and not date.month and date.year in numbers)
        and not any(text[date.start : date.end] in source for source in known)
    ]
    same_language = [source for source in known if detect_language(source) == "en"]
    days = [day for day in _WEEKDAY.findall(text) if same_language]
    return missing + [day for day in days if not any(day in source for source in known)]


def _dates_a_source(text: str, date: DateMention) -> bool:
    """Whether a date belongs to an attribution, or stands alone as in a table's cell."""
    citing = cue(*STANDINGS, "attributing", "dating")
    before = re.split(r"\bthat\b|\bdass\b|[,;:]", text[: date.start])[-1]
    cited = list(citing.finditer(before))
    if cited and not has_verb(before[cited[-1].end() :]):
        return True
    if has_verb(before) or not (after := citing.search(text, date.end)):
        return not has_verb(text) and len(terms(text)) <= _CELL
    return not has_verb(text[date.end : after.start()])


def _without_dates(text: str) -> str:
    """Blank out days and months, so that "May 11" does not support "11 people"."""
    for date in reversed(read_dates(text)):
        year = f"({date.year})" if date.iso else "()"
        text = text[: date.start] + year + text[date.end :]
    return text


def unsupported_figures(text: str, known: Sequence[str]) -> list[str]:
    """Return the figures outside dates that the known texts lack, or give for another thing."""
    plain = re.sub(r"\(\d{4}\)", "()", _without_dates(text))
    if not read_figures(text) and not cue("multiplying").search(text):
        return []
    missing = missing_figures(plain, [_without_dates(source) for source in known])
    quoted = [mention.value for source in known for mention in read_quantities(source)]
    for figure in read_figures(text):
        noun = text[figure.end :].split()[:1]
        if is_manner_of_speech(text, figure) and figure.form == "words" and noun:
            if noun[0].endswith(("'s", "’s")):  # "One seller's account" counts no sellers.
                continue
            counted = set(terms(noun[0].replace("person", "people")))
            counts = [q.value for q in quoted if q.unit and counted & set(terms(q.unit))]
            phrase = f"{text[figure.start : figure.end]} {noun[0]}"
            said = any(f.value == figure.value for source in known for f in read_figures(source))
            if counts and not said:
                missing.append(phrase)
    for mention in read_quantities(text):
        value = mention.value
        alike = [other for other in quoted if other.value == value.value]
        counts_things = isinstance(value.value, Decimal) and is_plural(value.unit or "")
        if counts_things and alike and all(is_currency(q.unit) or q.unit == "%" for q in alike):
            missing.append(value.value_text or "")
    if all(detect_language(source) == "en" for source in known):
        stems = set(terms(" ".join(known)))
        multiples = [found[0] for found in cue("multiplying").finditer(text)]
        missing += [word for word in multiples if not stems.issuperset(terms(word))]
    return missing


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
