"""Who says a sentence, and with what standing."""

import re
from collections.abc import Sequence

from ...ontology.values import Standing
from .cues import cue
from .names import find_names, is_personal
from .references import PRONOUNS, resolve
from .tagging import Word, has_verb, tag

STANDINGS: tuple[Standing, ...] = (
    "testified",
    "denied",
    "alleged",
    "estimated",
    "found",
    "reported",
)
_SOURCE_FOLLOWS = ("according to", "laut", "selon", "según")
_INVERTING = ("said", "says", "reports", "reported", "writes", "wrote", "explains", "argues")
_TURN = re.compile(r"[.;]\s|,\s(?:and|but|while|who|which)\s")
_TRANSCRIPT = re.compile(r"([A-ZÀ-Ý][A-ZÀ-Ý.'’ -]{4,40}): ")
_BELONGS = ("of", "for", "at", "from", "with")
_SPEECH = re.compile(r"\W{0,2}[“\"]|[^“\"]*”")


def read_standing(text: str) -> Standing | None:
    """Return the standing that the text's own words give it."""
    return next((standing for standing in STANDINGS if cue(standing).search(text)), None)


def own_voice(text: str) -> str:
    """Return what a text tells in its own voice, if it then turns to what someone says."""
    found = cue(*STANDINGS).search(text)
    if not found or re.search('[“"]', text[: found.start()]):
        return ""
    # In "…, she testified" all that comes before is hers.
    rest = re.split(r"[.!]\s", text[found.end() :])[0]
    trailing = not found[0].endswith("ing") and not has_verb(rest)
    turns = list(_TURN.finditer(text, 0, found.start()))
    return text[: turns[-1].start()] if turns and not trailing else ""


def read_speaker(
    page: str, start: int, end: int, about: int | None = None
) -> tuple[str | None, Standing | None]:
    """Return the speaker of a span of a page, named in full, and the standing of its words.

    The words that end at `about` have no speaker if the source tells them in its own voice.
    """
    if about is not None and about <= start + len(own_voice(page[start:end])):
        return None, None
    turn = _TRANSCRIPT.match(page, page.rfind("\n", 0, start) + 1)
    if turn and is_personal(turn[1].title()):
        return turn[1].title(), read_standing(page[start:end]) or "reported"
    spans = [(start, end)]
    if _SPEECH.match(page, start, end):
        # Direct speech may name its speaker elsewhere in its paragraph.
        line_end = page.find("\n", end, end + 300)
        spans.append((end, line_end if line_end >= 0 else min(len(page), end + 300)))
        spans.append((max(page.rfind("\n", 0, start) + 1, start - 400), start))
    for left, right in spans:
        text = page[left:right]
        for found in cue(*STANDINGS).finditer(text):
            if said := _sayer(text, found):
                speaker = resolve(said[0], page, left + said[1])
                return speaker, read_standing(page[start:end]) or read_standing(text)
    return None, read_standing(page[start:end])


def _sayer(text: str, verb: re.Match[str]) -> tuple[str, int] | None:
    """Return the words that name who does the saying, and where they begin."""
    words = tag(text)
    before = [word for word in words if word.end <= verb.start()]
    after = [word for word in words if word.start >= verb.end()]
    inverted = bool(before) and before[-1].text in ',”"' and verb[0].lower() in _INVERTING
    if verb[0].lower() in _SOURCE_FOLLOWS or inverted:
        following = [word for word in after[:9] if word.part != "determiner"]
        phrase = _phrase(following)
        aside = inverted and before[-1].text == ","
        if phrase and (not aside or _is_sayer(phrase, following[len(phrase) :])):
            return _named(text, phrase)
    passive = bool(before) and before[-1].text in ("is", "are", "was", "were", "been", "be")
    if passive or verb[0].lower().endswith(("ly", "ing", "ion", "ions", "mony")):
        return None
    while before and (before[-1].part in ("adverb", "auxiliary") or before[-1].text == "who"):
        before.pop()
    if before and before[-1].text == ",":
        before.pop()
        commas = [index for index, word in enumerate(before) if word.text == ","]
        if commas and before[commas[-1] - 1].part == "name" and before[-1].part != "mark":
            aside = before[commas[-1] + 1 :]
            if not any(word.part == "verb" for word in aside) or aside[0].text == "who":
                before = before[: commas[-1]]
    if before and before[-1].text.lower() in PRONOUNS:
        return before[-1].text, before[-1].start
    # A surname that is also a verb is not known for a name at the start of a sentence.
    if before and before[-1].opens and before[-1].part == "verb":
        return before[-1].text, before[-1].start
    phrase = _phrase(before[::-1])[::-1]
    if not phrase:
        return None
    ahead = before[: -len(phrase)]
    if len(ahead) > 1 and ahead[-1].text == "and" and ahead[-2].text[0].isupper():
        phrase = _phrase(ahead[-2::-1])[::-1] or ahead[-2:-1]
        ahead = ahead[: -len(phrase) - 1]
    named = _named(text, phrase)
    head = _phrase(ahead[-2::-1])[::-1] if ahead and ahead[-1].text in _BELONGS else ()
    if not (named and head):
        return named
    # "Lawyers for Orlen" are not Orlen, and "Mara Quell of Orlen" is Mara Quell.
    if is_personal(person := text[head[0].start : head[-1].end]) and head[-1].part == "name":
        return person, head[0].start
    return text[head[0].start : before[-1].end], head[0].start


def _is_sayer(phrase: Sequence[Word], rest: Sequence[Word]) -> bool:
    """Tell "…, says Orlen." from "Quell, the auditor, says Orlen lied."."""
    if rest and rest[0].part in ("verb", "auxiliary"):
        return False
    return phrase[-1].part == "name" or not rest or rest[0].text == "."


def _phrase(words: Sequence[Word]) -> Sequence[Word]:
    """Return the noun phrase that the words begin with."""
    for index, word in enumerate(words):
        inner = index and word.part in ("adjective", "possessive")
        if word.part not in ("name", "noun") and not inner:
            return words[:index]
    return words


def _named(text: str, phrase: Sequence[Word]) -> tuple[str, int] | None:
    start, end = phrase[0].start, phrase[-1].end
    names = [name for name in find_names(text) if start < name.end <= end]
    if names and (names[-1].end == end or is_personal(names[-1].text)):
        return names[-1].text, names[-1].start
    written = text[start:end]
    if not names and cue("voices").fullmatch(phrase[-1].text):
        if re.search(r"\b(?:our|my|this) \Z", text[:start], re.IGNORECASE):
            return None  # "Our study" is the source itself.
        article = re.search(r"\b(?:the|an?) \Z", text[:start], re.IGNORECASE)
        return f"{article[0] if article else ''}{written}".lower(), start
    return (written, start) if names or written.istitle() else None
