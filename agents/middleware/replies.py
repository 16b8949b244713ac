"""Parses a model's reply: finds its one complete JSON value, repairs it and validates it."""

import re
from typing import TypeVar

import json_repair
from pydantic import BaseModel, ValidationError

from .errors import BadReply
from .schemas import conform, schema_of

T = TypeVar("T", bound=BaseModel)

_THOUGHT = "(?:think|thinking|thought|reasoning)"
_THOUGHT_END = re.compile(f"</{_THOUGHT}>", re.IGNORECASE)
_JSON_OR_THOUGHT = re.compile(
    rf"(?P<open><{_THOUGHT}>)|(?P<close></{_THOUGHT}>)"
    r"""|(?:\[\s*){0,3}\{\s*(?:["'}]|\w+\s*:|\Z)"""
    # A list of plain values counts only on lines of its own: in prose, "[1]" is a citation.
    r"""|^[ \t]*\[(?=[\s\["]|[-\d\s,.\]]*$)""",
    re.IGNORECASE | re.MULTILINE,
)
_STRING = r'"(?:[^"\\]|\\.)*+"?'
_BRACKETS = re.compile(rf"{_STRING}|[\[\]{{}}]", re.DOTALL)

CUT_OFF = "it was cut off"


def parse_reply(text: str, reply: type[T]) -> T:
    """Return the reply that the text holds, or raise BadReply with what is wrong with it.

    A reply of one field may have a pattern `bare`, which finds that field's text outside of JSON.
    """
    bare: re.Pattern[str] | None = getattr(reply, "bare", None)
    if bare and (plain := bare.search(_THOUGHT_END.split(text)[-1])):
        return reply.model_validate(dict.fromkeys(reply.model_fields, plain[1]))
    problem = "it held no JSON object" if text.strip() else "it was empty"
    found: list[T] = []
    spans = _complete_spans(text)
    for span in spans:
        try:
            value = json_repair.loads(span)
            # Empty brackets are an answer only at the end of the reply, not inside prose.
            if not value and (len(spans) > 1 or not text.rstrip("` \n").endswith(span)):
                continue
            parsed = reply.model_validate(conform(value, schema_of(reply)))
        except ValidationError as error:
            problem = "; ".join(
                f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()[:3]
            )
        except BadReply as error:
            problem = str(error)
        except (ValueError, RecursionError):
            problem = "its JSON was not valid"
        else:
            found += [] if parsed in found else [parsed]
    if len(found) != 1:
        raise BadReply("it held several different answers" if found else problem)
    return found[0]


def _complete_spans(text: str) -> list[str]:
    """Return the outermost bracketed spans outside of thinking, or raise if one is not closed.

    json-repair would close a cut-off value, and part of a reply would pass for all of it.
    """
    spans: list[str] = []
    position = 0
    while mark := _JSON_OR_THOUGHT.search(text, position):
        if not mark.lastgroup and (end := _closing(text, mark.start())):
            spans.append(text[mark.start() : end])
            position = end
        elif thought := _THOUGHT_END.search(text, mark.start()):
            # Some chat templates open the thought themselves, so all before its end is thinking.
            spans = spans if mark["open"] else []
            position = thought.end()
        else:
            raise BadReply(CUT_OFF)
    return spans


def _closing(text: str, start: int) -> int | None:
    depth = 0
    for token in _BRACKETS.finditer(text, start):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth == 0:
            return token.end()
    return None
