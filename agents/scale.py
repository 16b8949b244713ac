"""How much a model reads and writes for a request, by the depth and by what is asked for."""

from dataclasses import dataclass

from ..ontology.records import UserRequest
from .settings import Settings

MIN_REPORT_WORDS = 400
"""The words from which a text gets an outline."""

_MAX_WORDS = {"quick": 1200, "standard": 2500, "deep": 8000}
_MAX_QUERIES = {"quick": 6, "standard": 12, "deep": 24}
_READING_TOKENS = {
    "fact": {"quick": 7_000, "standard": 11_000, "deep": 30_000},
    "answer": {"quick": 24_000, "standard": 42_000, "deep": 70_000},
    "report": {"quick": 24_000, "standard": 44_000, "deep": 125_000},
}
_ROUND_SHARE = 0.65  # Of the reading budget that is left, the share that one round may take.
_MIN_SHARE_LEFT = 0.1
_MIN_ROUND_TOKENS = 1500
# The tokens in and out that the other steps take for each token read, and for each word written.
_PER_TOKEN_READ = (1.5, 0.25)
_PER_WORD = (16, 4)


@dataclass(frozen=True)
class Estimate:
    """The tokens that a research is expected to take, if the sources hold that much."""

    input_tokens: int
    output_tokens: int


def most_words(settings: Settings) -> int:
    """Return the most words for a report whose length the user has not set."""
    affordable = (settings.max_tokens or 10**9) // 2 // sum(_PER_WORD)
    return max(MIN_REPORT_WORDS, min(_MAX_WORDS[settings.depth], affordable))


def most_needs(settings: Settings) -> int:
    """Return how many queries an outline may start with."""
    return max(
        _MAX_QUERIES[settings.depth], min((settings.words or 0) // 300, _MAX_QUERIES["deep"])
    )


def reading_budget(settings: Settings, request: UserRequest) -> int:
    """Return the tokens of source text that a run may read. A long report gets more."""
    by_depth = _READING_TOKENS[request.form or "answer"]
    tokens = max(by_depth[settings.depth], min(16 * (settings.words or 0), by_depth["deep"]))
    return min(tokens, (settings.max_tokens or 10**9) // 4)


def round_budget(settings: Settings, request: UserRequest, spent: int) -> int:
    """Return the tokens that a round may read, after earlier ones have `spent` so many."""
    left = reading_budget(settings, request) - spent
    return max(_MIN_ROUND_TOKENS, int(left * (1 if settings.rounds == 1 else _ROUND_SHARE)))


def has_reading_left(settings: Settings, request: UserRequest, spent: int) -> bool:
    """Say whether enough reading is left for a further round. The user's limit outranks this."""
    total = reading_budget(settings, request)
    return bool(settings.max_rounds) or total - spent >= total * _MIN_SHARE_LEFT


def estimate(settings: Settings, request: UserRequest, words: int) -> Estimate:
    """Return what a run that writes so many words is expected to take."""
    read = reading_budget(settings, request)
    sent, received = (
        int(read * r + words * w) for r, w in zip(_PER_TOKEN_READ, _PER_WORD, strict=True)
    )
    return Estimate(sent, received)
