"""A sentence has to be about its quotes at all, whoever approves it."""

from collections.abc import Sequence

from ..text.language import detect_language
from ..text.terms import joined_terms, terms

_ROOT = 4  # Letters that are looked for, since "Kosten" and "gekostet" are stemmed apart.
_SHARE = 0.25  # Of a finding's words. An inference or a table's cell needs only one.


def unrelated(text: str, known: Sequence[str], *, loosely: bool) -> bool:
    """Say whether a text has too few of the known texts' words. A translation has no need to."""
    language, source = detect_language(text), " ".join(known)
    if language != detect_language(source):
        return False
    own, theirs = {term[:_ROOT] for term in terms(text, language)}, joined_terms(source, language)
    return sum(root in theirs for root in own) < (1 if loosely else _SHARE * len(own))
