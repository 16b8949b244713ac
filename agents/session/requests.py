"""What a user may ask for. Each request is checked before anything is written."""

from collections.abc import Callable

from ...ontology.errors import UsageError
from ...ontology.records import UserRequest
from ...ontology.text import normalise, one_line
from ...ontology.values import RunKind
from ...store import GraphManager
from ..settings import Settings
from . import runs

Adder = Callable[[GraphManager], None]

QUESTION_LIMIT = 4_000
DRAFT_LIMIT = 200_000
CLAIM_LIMIT = 500
_TITLE = 80


def checked_words(text: str, what: str) -> str:
    """Return a question or a query on one line, or raise UsageError."""
    text = one_line(text)
    if not any(character.isalnum() for character in text):
        raise UsageError(f"The {what} is empty. Say in words what you want to know.")
    if len(text) > QUESTION_LIMIT:
        raise UsageError(
            f"The {what} has {len(text):,} characters, and the limit is {QUESTION_LIMIT:,}. "
            "Shorten it, or use `check` for a draft."
        )
    return text


def question(text: str, settings: Settings, kind: RunKind) -> Adder:
    """Return the way to add a question with its run."""
    text = checked_words(text, "question")
    return _adder(text, None, settings, kind)


def draft(text: str, settings: Settings) -> Adder:
    """Return the way to add a draft with the run that checks it."""
    from ..text.claims import split_claims

    text = normalise(text)
    if len(text) > DRAFT_LIMIT:
        raise UsageError(
            f"The draft has {len(text):,} characters, and the limit is {DRAFT_LIMIT:,}. "
            "Check it in parts."
        )
    claims = len(split_claims(text))
    if not claims:
        raise UsageError("The draft makes no claim. Give a text of whole sentences.")
    if claims > CLAIM_LIMIT:
        raise UsageError(
            f"The draft makes {claims} claims, and the limit is {CLAIM_LIMIT}. Check it in parts."
        )
    start = one_line(text.strip().partition("\n")[0])
    if len(start) > _TITLE:
        start = (start[:_TITLE].rpartition(" ")[0] or start[:_TITLE]) + "…"
    return _adder(start, text, settings, "check")


def waiting(graph: GraphManager) -> list[str]:
    """Return the requests for which the user has added a query that is yet to be searched."""
    own = (query for query in graph.get_pending_queries() if query.origin == "user")
    return [one.id for query in own for one in graph.linking(UserRequest, "has_query", query.id)]


def _adder(question: str, draft: str | None, settings: Settings, kind: RunKind) -> Adder:
    def add(graph: GraphManager) -> None:
        from ..text.language import detect_language

        language = settings.language or detect_language(draft or question)
        with graph.transaction():
            request = graph.create_user_request(question, draft=draft, language=language)
            runs.begin(graph, kind, request, settings)

    return add
