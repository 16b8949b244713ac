"""The kind of answer that a question asks for, and whether a sentence offers one."""

from .wordlists import word_patterns

_LONGEST_SIMPLE_QUESTION = 25


def asked_for(question: str) -> str | None:
    """Return `money`, `number`, `date`, `cause` or `name`, if a short question asks for one."""
    if len(question.split()) > _LONGEST_SIMPLE_QUESTION:
        return None
    asks = word_patterns("asks")
    return next((kind for kind in asks if asks[kind].search(question.strip())), None)


def offers(kind: str, sentence: str) -> bool:
    """Say whether the sentence holds something of that kind."""
    return bool(word_patterns("offers")[kind].search(sentence))
