"""Whether a text is about a namesake, as Lake Orlen is of Lake Tarn."""

from .mentions import names_another
from .names import Name, find_names
from .tagging import tag


def subject_names(text: str) -> list[Name]:
    """Return the names that stand before the first verb."""
    verbs = (word.start for word in tag(text) if word.part in ("verb", "auxiliary"))
    end = next(verbs, len(text))
    return [name for name in find_names(text) if name.end <= end]


def namesake(name: str, text: str) -> str | None:
    """Return the like name that the text has for its subject, if it lacks this one."""
    others = subject_names(text) if names_another(text, [name]) else []
    return next((other.text for other in others if names_another(other.text, [name])), None)


def is_about_namesake(question: str, text: str) -> bool:
    """Whether a text is about something that only shares a word with what a question names."""
    others = (namesake(name.text, text) for name in find_names(question))
    return any(other and other not in question for other in others)
