"""The terms by which a table's header or a form's label is matched."""

import re

from .terms import terms

_ASIDE = re.compile(r"\([^()]*\)")
_LONG_WORD = re.compile(r"%|[a-z]{5,}")


def without_asides(label: str) -> str:
    """Return a label without what stands in brackets, as in "Net income (loss)"."""
    return _ASIDE.sub(" ", label)


def qualifiers(text: str) -> set[str]:
    """Return what a search ignores, though it changes what a figure is: "other", "before", "%"."""
    return {word for word in _LONG_WORD.findall(text.lower()) if not terms(word, "en")}


def label_terms(label: str) -> set[str]:
    """Return a label's terms and qualifiers, without its asides."""
    label = without_asides(label)
    return {*terms(label, "en"), *qualifiers(label)}
