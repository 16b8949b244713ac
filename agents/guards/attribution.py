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
from ..text.sentences import split_sentences
from ..text.speakers import STANDINGS, own_voice, read_standing
from ..text.tagging import has_verb
from ..text.terms import terms

_GUARDED: dict[Standing | None, str] = {
    "testified": "testimony",
    "alleged": "an allegation",
    "estimated": "an estimate",
    "denied": "a denial",
}
_FIRST_PERSON = re.compile(r"[“\"][^”\"]*\b(?:I|[Ww]e)\b")
_WITH_CUES = ("en", "de", "zh", "ja")


def _guarded(statement: StatementView) -> str | None:
    """Return what the statement is, if it is no plain fact. A model's word can only add to that."""
    quoted = statement.quoted
    what = _GUARDED.get(read_standing(quoted)) or _GUARDED.get(statement.structure.standing)
    if not what and statement.speaker and _FIRST_PERSON.search(quoted):
        return "someone's own account"
    return what


def _plain_part(statement: StatementView) -> str:
    quoted = statement.quoted
    return own_voice(quoted) if _guarded(statement) else quoted


def lost_speaker(
    text: str, statements: Sequence[StatementView], *, inference: bool, row: str | None = None
) -> str | None:
    """Return why the sentence tells as plain fact what only someone says, or None.

    A table's cell comes with its `row`, in which it is enough to name the speaker.
    """
    is_label = not has_verb(text) and not re.search(r"[.!。！]\W*$", text)
    if is_label and not read_figures(text):
        return None
    # An inference from what several people say cannot name them all.
    summary = inference and len({statement.speaker for statement in statements}) > 1
    if summary and cue(*STANDINGS, "attributing", "voices").search(text):
        return None
    wording, tabular = (text, is_label) if row is None else (row, True)
    plain = [part for statement in statements if (part := _plain_part(statement))]
    own = set(terms(text)) - set(terms(" ".join(plain)))
    for statement in statements:
        what, quoted = _guarded(statement), statement.quoted
        takes_figure = len(missing_figures(text, [*plain, quoted])) < len(
            missing_figures(text, plain)
        )
        borrowed = len(own & set(terms(quoted)))
        relies = takes_figure or (not inference and (not plain or borrowed > 1))
        if what and relies and not _is_attributed(wording, statement, what, tabular):
            whose = f": say that it comes from {statement.speaker}" if statement.speaker else ""
            return f"it tells {what} as plain fact{whose}"
    return None


def untold_speaker(text: str, statements: Sequence[StatementView]) -> str | None:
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
    if cue(*STANDINGS, "attributing").search(wording) or any(
        _names(wording, s) for s in statements
    ):
        return None
    # One quote can hold both an allegation and plain facts.
    is_spoken = any(_is_spoken(_closest(text, one.quoted), one) for one in statements)
    return lost_speaker(text, statements, inference=False, row=row) if is_spoken else None


def _closest(text: str, quoted: str) -> str:
    """Return the quote's sentence that has the most of a text's terms."""
    own = set(terms(text))
    sentences = [quoted[start:end] for start, end in split_sentences(quoted)]
    return max(sentences, key=lambda one: len(own.intersection(terms(one))), default=quoted)


def _is_spoken(sentence: str, statement: StatementView) -> bool:
    if read_standing(sentence) in _GUARDED or (statement.speaker and re.search('[“”"]', sentence)):
        return True
    # If no word of the quote says whose it is, the reader has taken that from around it.
    return bool(statement.speaker) and read_standing(statement.quoted) not in _GUARDED


def _names(text: str, statement: StatementView) -> bool:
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
    marked = bool(cue(*STANDINGS, "attributing").search(text)) or language not in _WITH_CUES
    if speaker is None:
        hedged = any(figure.bound for figure in read_figures(text))
        return marked or (what == _GUARDED["estimated"] and hedged)
    if _names(text, statement):
        return marked or tabular
    # A translation may spell the name in its own way.
    return marked and language != detect_language(statement.quoted)
