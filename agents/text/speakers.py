"""Who says a sentence, and whether it is testimony, an allegation or an estimate."""

import re

from ...ontology.values import Standing
from .clauses import CLAUSE_BREAK
from .cues import cue
from .names import find_names, full_name, is_personal
from .tagging import has_verb

STANDINGS: tuple[Standing, ...] = (
    "testified",
    "denied",
    "alleged",
    "estimated",
    "found",
    "reported",
)
_BREAK = re.compile(rf"\.\s|{CLAUSE_BREAK.pattern}")
_TRANSCRIPT = re.compile(r"([A-ZÀ-Ý][A-ZÀ-Ý.'’ -]{4,40}): ")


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
    breaks = list(_BREAK.finditer(text, 0, found.start()))
    return text[: breaks[-1].start()] if breaks and not trailing else ""


def read_speaker(page: str, start: int, end: int) -> str | None:
    """Return who is named beside a verb of speech in a span, or who has the floor."""
    turn = _TRANSCRIPT.match(page, page.rfind("\n", 0, start) + 1)
    if turn and is_personal(turn[1].title()):
        return turn[1].title()
    text = page[start:end]
    for verb in cue(*STANDINGS).finditer(text):
        # The speaker follows in "…, said Quell" and in "according to Quell".
        follows = " " in verb[0] or text[: verb.start()].rstrip().endswith(('"', "”"))
        for name in find_names(text) if follows else reversed(find_names(text)):
            between = text[verb.end() : name.start] if follows else text[name.end : verb.start()]
            is_beside = (name.start >= verb.end()) == follows and not has_verb(between)
            if is_beside and is_personal(person := full_name(name.text, page)):
                return person
        role = re.search(rf"\b[Tt]he (?:\w+ )?(?:{cue('voices').pattern}) \Z", text[: verb.start()])
        if role:
            return role[0].strip().lower()
    return None
