"""How the readers write layout in plain text."""

import re
import unicodedata

from ...ontology.text import one_line

_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_LIGATURE = re.compile("[\ufb00-\ufb06]")


def tidy(text: str) -> str:
    """Return one normalised line without the soft hyphens and ligatures that would hide a word."""
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return one_line(text.replace("\xad", "").replace("\u200b", ""))


def join_surrogates(text: str) -> str:
    """Put together each character past U+FFFF that a library gives as its two UTF-16 halves."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore")


def raised(text: str) -> str:
    """Return superscript digits as such, so that 412 with footnote 1 does not read as 4121."""
    return text.translate(_RAISED)
