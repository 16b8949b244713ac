"""Whom a page means by "she", by a surname or by "the auditor"."""

import re

from .cues import cue
from .names import find_names, full_name, is_personal
from .tagging import is_common, tag

_LOOK_BACK = 1_500
PRONOUNS = {"he": r"\b(?:he|his)\b", "she": r"\b(?:she|her)\b"}
_NO_AGENT = re.compile(r"\b(?:in|at|to|for|from|of|against|the|as) \W?\Z", re.IGNORECASE)


def _holder(role: str, page: str) -> str | None:
    """Return the one person whom the page names in a role: "the auditor, Ida Brenn"."""
    pattern = rf"\b(?i:{re.escape(role.split()[-1])}),? ([A-Z][^\n,]{{3,40}})"
    names = [name for after in re.findall(pattern, page) for name in find_names(after)[:1]]
    people = {name.text for name in names if name.start == 0 and is_personal(name.text)}
    return people.pop() if len(people) == 1 else None


def resolve(mention: str, page: str, position: int) -> str | None:
    """Return the full name for a name or for "he" or "she", or None if the page leaves it open."""
    pronoun = mention.lower()
    if cue("voices").fullmatch(mention.split()[-1]) and not mention.split()[-1].istitle():
        return (not mention.startswith(("a ", "an ")) and _holder(mention, page)) or mention
    if pronoun not in PRONOUNS:
        name = full_name(mention, page)
        # At the start of a sentence, only the page tells "Baker said" from "Everyone said".
        plain = " " not in name and is_common(name)
        return None if plain and not re.search(rf"[a-z] {re.escape(name)}\b", page) else name
    for paragraph in reversed(page[max(0, position - _LOOK_BACK) : position].split("\n")):
        words = tag(paragraph)
        people: list[str] = []
        for name in find_names(paragraph):
            following = next((word for word in words if word.start >= name.end), None)
            acts = following and (following.part in ("verb", "auxiliary", "adverb", "mark"))
            person = full_name(name.text, page)
            acts = acts and not _NO_AGENT.search(paragraph, max(0, name.start - 9), name.start)
            if acts and is_personal(person) and _pronoun_of(person, page) in (pronoun, None):
                people.append(person)
        if len(set(people)) > 1:
            people = [person for person in people if _pronoun_of(person, page) == pronoun]
            return people[0] if len(set(people)) == 1 else None
        if people:
            return people[0]
    return None


def _pronoun_of(person: str, page: str) -> str | None:
    """Return the pronoun that mostly follows the name before any other name does."""
    after = " ".join(re.findall(rf"{re.escape(person.split()[-1])}\b([^A-Z.]{{0,80}})", page))
    he, she = (len(re.findall(pattern, after)) for pattern in PRONOUNS.values())
    return "he" if he > she else "she" if she > he else None
