"""Testimony, an allegation or an estimate keeps its speaker."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ...ontology.structure import Structure
from ...ontology.values import Standing
from ...store.figures.figure_check import missing_figures
from ...store.figures.figures import read_figures
from ...store.views.records import StatementView
from ..text.cues import cue
from ..text.language import detect_language
from ..text.names import find_names, name_words, same_name
from ..text.sentences import sentences_of
from ..text.speakers import STANDINGS, own_voice, read_standing
from ..text.tagging import has_verb
from ..text.terms import terms

_NEEDS_SPEAKER: dict[Standing | None, str] = {
    "testified": "testimony",
    "alleged": "an allegation",
    "estimated": "an estimate",
    "denied": "a denial",
}
_FIRST_PERSON = re.compile(r"[“\"][^”\"]*\b(?:I|[Ww]e)\b")
_LANGUAGES_WITH_CUES = ("en", "de", "zh", "ja")


def _needs_speaker(statement: StatementView) -> str | None:
    """Return what the statement is, if it is no plain fact. A model's word can only add to that."""
    quoted = statement.quoted
    what = _NEEDS_SPEAKER.get(read_standing(quoted)) or _NEEDS_SPEAKER.get(
        statement.structure.standing
    )
    if not what and statement.speaker and _FIRST_PERSON.search(quoted):
        return "someone's own account"
    return what


def _plain_part(statement: StatementView) -> str:
    quoted = statement.quoted
    return own_voice(quoted) if _needs_speaker(statement) else quoted


def lost_speaker(
    text: str, statements: Sequence[StatementView], *, row: str | None = None
) -> str | None:
    """Return why the sentence tells as plain fact what only someone says, or None.

    A table's cell comes with its `row`, in which it is enough to name the speaker.
    """
    is_label = not has_verb(text) and not re.search(r"[.!。！]\W*$", text)
    if is_label and not read_figures(text):
        return None
    wording, tabular = (text, is_label) if row is None else (row, True)
    plain = [part for statement in statements if (part := _plain_part(statement))]
    own = set(terms(text)) - set(terms(" ".join(plain)))
    unsupported = missing_figures(text, plain)
    for statement in statements:
        what, quoted = _needs_speaker(statement), statement.quoted
        takes_figure = len(missing_figures(text, [*plain, quoted])) < len(unsupported)
        borrowed = len(own & set(terms(quoted)))
        relies = takes_figure or not plain or borrowed > 1
        if what and relies and not _is_attributed(wording, statement, what, tabular):
            whose = f": say that it comes from {statement.speaker}" if statement.speaker else ""
            return f"it tells {what} as plain fact{whose}"
    return None


def repeated_without_credit(text: str, statements: Sequence[StatementView]) -> str | None:
    """Return why a sentence loses its speaker beyond doubt: it repeats them without credit."""
    added = set(terms(text)) - set(terms(" ".join(one.quoted for one in statements)))
    # That a model has called a statement an allegation is only a reason for doubt.
    as_quoted = [replace(one, structure=Structure()) for one in statements]
    return None if added else uncredited(text, as_quoted)


def uncredited(
    text: str, statements: Sequence[StatementView], *, row: str | None = None
) -> str | None:
    """Return why a sentence that credits nobody needs a speaker, or None.

    Whether one that credits somebody credits the right one is for a check of meaning.
    """
    wording = row or text
    names_speaker = any(_names_speaker(wording, one) for one in statements)
    if names_speaker or cue(*STANDINGS, "attributing").search(wording):
        return None
    # One quote can hold both an allegation and plain facts.
    is_spoken = any(_is_spoken(_closest(text, one.quoted), one) for one in statements)
    return lost_speaker(text, statements, row=row) if is_spoken else None


def _closest(text: str, quoted: str) -> str:
    """Return the quote's sentence that has the most of a text's terms."""
    own = set(terms(text))
    return max(
        sentences_of(quoted), key=lambda one: len(own.intersection(terms(one))), default=quoted
    )


def _is_spoken(sentence: str, statement: StatementView) -> bool:
    if read_standing(sentence) in _NEEDS_SPEAKER or (
        statement.speaker and re.search('[“”"]', sentence)
    ):
        return True
    # If no word of the quote says whose it is, the reader has taken that from around it.
    return bool(statement.speaker) and read_standing(statement.quoted) not in _NEEDS_SPEAKER


def _names_speaker(text: str, statement: StatementView) -> bool:
    """Whether a text names a statement's speaker, in any form."""
    speaker = statement.speaker
    if not speaker:
        return False
    return bool(
        speaker in text
        or set(name_words(speaker)) & set(name_words(text))
        or set(terms(speaker)) & set(terms(text))
        or any(same_name(speaker, name.text) for name in find_names(text))
    )


def _is_attributed(text: str, statement: StatementView, what: str, tabular: bool) -> bool:
    language, speaker = detect_language(text), statement.speaker
    marked = (
        bool(cue(*STANDINGS, "attributing").search(text)) or language not in _LANGUAGES_WITH_CUES
    )
    if speaker is None:
        hedged = any(figure.bound for figure in read_figures(text))
        return marked or (what == _NEEDS_SPEAKER["estimated"] and hedged)
    if _names_speaker(text, statement):
        return marked or tabular
    # A translation may spell the name in its own way.
    return marked and language != detect_language(statement.quoted)
