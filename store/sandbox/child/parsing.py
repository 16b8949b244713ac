"""Finds why a text may not run as a query, without ever evaluating a SERVICE call.

Oxigraph cannot switch SERVICE off, and no pattern finds every spelling of it. So each text that is
parsed here has the letters `service` changed. Only the keyword then stops parsing: names do not.
"""

import re
from itertools import count
from typing import NamedTuple

from pyoxigraph import Store

_ANY_CASE = re.IGNORECASE | re.ASCII
_WITHIN_SERVICE = re.compile("(?<=ser)v(?=ice)", _ANY_CASE)
_SERVICE_CALL = re.compile(r"service((?:\s|#.*)*+silent)?", _ANY_CASE)
_UPDATE = re.compile(
    r"(?:\s|#[^\n]*|(?:PREFIX|BASE)[^<]*<[^>]*>)*+"
    r"(?:INSERT|DELETE|LOAD|CLEAR|DROP|CREATE|ADD|MOVE|COPY|WITH)\b",
    _ANY_CASE,
)
_PLACE = re.compile(r"error at (\d+):(\d+): expected (?:one of )?(.*)", re.DOTALL)
_KEYWORD = re.compile(r"(?:^|, )([A-Z][A-Za-z0-9_]+)(?=,|$)")
_REASON = re.compile(r"(?:^|, )([A-Z][A-Za-z]* [A-Za-z*][^,\[]+)")
_GAP = " " * 20  # Longer than any keyword.


class Problem(NamedTuple):
    """Why a query cannot run. Lines and columns count from 1."""

    message: str
    line: int | None = None
    column: int | None = None


def find_problem(text: str, prefixes: dict[str, str]) -> Problem | None:
    """Return None only for a query that parses and calls no SERVICE."""
    # A mark that the text lacks keeps different names different.
    mark = next(mark for number in count() if (mark := f"z{number}") not in text)
    if _parse(_WITHIN_SERVICE.sub(rf"\g<0>{mark}", text), prefixes) is None:
        return None
    if _UPDATE.match(text):
        return Problem("Updates are refused: use SELECT, ASK, CONSTRUCT or DESCRIBE.")
    harmless = _WITHIN_SERVICE.sub("z", _SERVICE_CALL.sub("GRAPH", text))
    if _parse(harmless, prefixes) is None:
        return Problem("SERVICE is refused, for a query never reaches the network. Remove it.")
    return _locate(text, prefixes)


def _parse(text: str, prefixes: dict[str, str]) -> str | None:
    try:
        Store().query(text, prefixes=prefixes)
    except SyntaxError as error:
        return str(error)
    except RuntimeError:  # It parses. What else is wrong shows when it runs.
        return None
    return None


def _locate(text: str, prefixes: dict[str, str]) -> Problem:
    """Name the word at which parsing fails.

    Oxigraph reports where the longest keyword that it tried would have ended, often several words
    too far. With wide gaps between the words, that place is in the gap after the right one.
    """
    spaced = re.sub(r"\S+", rf"\g<0>{_GAP}", _WITHIN_SERVICE.sub("z", text))
    found = _PLACE.match(_parse(spaced, prefixes) or "")
    if not found or not text.strip():
        return Problem("This is no query. Start with SELECT, ASK, CONSTRUCT or DESCRIBE.", 1, 1)
    before = spaced.split("\n")[: int(found[1]) - 1]
    reached = sum(len(line) + 1 for line in before) + int(found[2]) - 1
    reached -= max(map(len, _KEYWORD.findall(found[3])), default=0)
    words = list(re.finditer(r"\S+", text))
    word = words[max(1, len(spaced[: reached + 1].split())) - 1]
    start, detail = word.start(), f"near {word[0][:40]}"
    reasons: list[str] = _REASON.findall(found[3])
    undeclared = _undeclared(text[: word.end()], prefixes)
    if undeclared and undeclared.end() > start:
        start, detail = undeclared.start(), f"the prefix {undeclared[0]} is not declared"
    elif reasons := [reason for reason in reasons if not reason.startswith("Prefix")]:
        detail = reasons[0]
    elif reached >= len(spaced):
        start, detail = word.end(), "the query ends too early. Is a bracket or a quote left open?"
    line, column = text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start)
    return Problem(f"Syntax error at line {line}, column {column}: {detail}", line, column)


def _undeclared(text: str, prefixes: dict[str, str]) -> re.Match[str] | None:
    """Return the first prefix, outside IRIs, strings and comments, that nothing declares."""
    known = {*prefixes, *re.findall(r"PREFIX\s*([\w.-]*):", text, _ANY_CASE)}
    tokens = re.finditer(r"""<[^\s>]*>?|"[^"]*"?|'[^']*'?|#.*|([\w-]+)(:?)""", text)
    return next((token for token in tokens if token[2] and token[1] not in known), None)
