"""What a user may ask for. Each request is checked before anything is written."""

from collections.abc import Callable
from dataclasses import replace

from ...ontology.errors import UsageError
from ...ontology.records import UserRequest
from ...ontology.text import normalise, one_line, shortened
from ...ontology.values import RunKind
from ...store import GraphManager
from ..search.limits import Limits, read_question
from ..settings import Settings
from . import runs
from .places import MAX_URLS, Places

Adder = Callable[[GraphManager], None]

QUESTION_LIMIT = 4_000
DRAFT_LIMIT = 200_000
CLAIM_LIMIT = 500
_TITLE = 80
_NO_LIMITS = Limits()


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


def question(
    text: str, settings: Settings, kind: RunKind, given: Places, inherited: Limits = _NO_LIMITS
) -> Adder:
    """Return the way to add a question with its run."""
    text = checked_words(text, "question")
    return _adder(text, None, settings, kind, _limits(given, read_question(text)[1], inherited))


def draft(text: str, settings: Settings, given: Places) -> Adder:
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
    start = shortened(one_line(text.strip().partition("\n")[0]), _TITLE)
    return _adder(start, text, settings, "check", _limits(given, _NO_LIMITS, _NO_LIMITS))


def waiting(graph: GraphManager) -> list[str]:
    """Return the requests with a query of the user's, or a grid's cell, that waits."""
    own = (query for query in graph.get_pending_queries() if query.origin == "user")
    asking = [one.id for query in own for one in graph.linking(UserRequest, "has_query", query.id)]
    return [*asking, *(row["request"] for row in graph.select("waiting-cells"))]


def _limits(given: Places, written: Limits, inherited: Limits) -> Limits:
    """Options outrank the limits written in a question, and those outrank an earlier one's."""
    pages = tuple(dict.fromkeys((*given.limits.pages, *written.pages)))
    if len(pages) > MAX_URLS:
        raise UsageError(f"The question has over {MAX_URLS} addresses. Give fewer.")
    limits = inherited.updated(written).updated(given.limits).checked()
    return replace(limits, pages=pages, only_pages=bool(pages) and not given.names_web)


def _adder(
    question: str, draft: str | None, settings: Settings, kind: RunKind, limits: Limits
) -> Adder:
    def add(graph: GraphManager) -> None:
        from ..text.language import detect_language

        language = settings.language or detect_language(draft or read_question(question)[0])
        with graph.transaction():
            request = graph.create_user_request(question, draft=draft, language=language)
            graph.update_node(request, **limits.stored())
            runs.begin(graph, kind, request, settings)

    return add
