"""Links to sources, and to passages in them."""

import re
from urllib.parse import quote as percent_encode
from urllib.parse import unquote

from ...ontology.text import one_line
from ..views.records import Quote

_LINKABLE = re.compile(r"https?://[^/]", re.IGNORECASE)
_NOT_ASCII = re.compile(r"(?:%[89A-F][0-9A-F])+", re.IGNORECASE)
_BEFORE_DRIVE = re.compile("^/(?=[A-Za-z]:/)")
_WHOLE = 10  # A text fragment holds a passage of up to this many words whole.
_ENDS = 5  # Words that mark each end of a longer one.


def source_link(url: str) -> str | None:
    """Return a source's address as a link, if it is a web page."""
    return percent_encode(url, safe="%/:?#@!$&'()*+,;=[]") if _LINKABLE.match(url) else None


def passage_link(quote: Quote) -> str | None:
    """Return a link that opens the source at a quote: by its page, or by a text fragment."""
    link = source_link(quote.url)
    if link is None:
        return None
    if quote.page:
        return f"{link.partition('#')[0]}#page={quote.page}"
    # A browser matches each end within one block, and a stored line or table cell is one.
    pieces = [words for part in re.split(r"\n| \| ", quote.text) if (words := part.split())]
    if not pieces:
        return link
    whole = len(pieces) == 1 and len(pieces[0]) <= _WHOLE
    ends = pieces if whole else [pieces[0][:_ENDS], pieces[-1][-_ENDS:]]
    text = ",".join(percent_encode(" ".join(end), safe="").replace("-", "%2D") for end in ends)
    return f"{link}{'' if '#' in link else '#'}:~:text={text}"


def address(url: str) -> str:
    """Return a source's address as the app shows it: a file by its path, and letters unescaped."""
    if url.startswith("file:///"):
        return one_line(_BEFORE_DRIVE.sub("", unquote(url.removeprefix("file://"))))
    return one_line(_NOT_ASCII.sub(_letters, url))


def _letters(escapes: re.Match[str]) -> str:
    return text if (text := unquote(escapes[0])).isalnum() else escapes[0]
