"""How much a model reads and writes for a request, by the depth and by what is asked for."""

from dataclasses import dataclass

from ..ontology.records import UserRequest
from .settings import Settings

LEAST_REPORT = 400
"""The words from which a text gets an outline."""

_WORDS = {"quick": 1200, "standard": 2500, "deep": 8000}
_NEEDS = {"quick": 6, "standard": 12, "deep": 24}
_READING = {
    "fact": {"quick": 7_000, "standard": 11_000, "deep": 30_000},
    "answer": {"quick": 24_000, "standard": 42_000, "deep": 70_000},
    "report": {"quick": 24_000, "standard": 44_000, "deep": 125_000},
}
_FIRST_ROUND = 0.65  # Of the reading. Each later round may take as much of what is left.
_WORTH_A_ROUND = 0.1
_LEAST_READING = 1500
# The tokens in and out that the other steps take for each token read, and for each word written.
_PER_TOKEN_READ = (1.5, 0.25)
_PER_WORD = (16, 4)


@dataclass(frozen=True)
class Estimate:
    """The tokens that a research is expected to take, if the sources hold that much."""

    input_tokens: int
    output_tokens: int


def most_words(settings: Settings) -> int:
    """Return the room for a report whose length the user has not set."""
    affordable = (settings.max_tokens or 10**9) // 2 // sum(_PER_WORD)
    return max(LEAST_REPORT, min(_WORDS[settings.depth], affordable))


def most_needs(settings: Settings) -> int:
    """Return how many needs an outline may start with."""
    return max(_NEEDS[settings.depth], min((settings.words or 0) // 300, _NEEDS["deep"]))


def total_reading(settings: Settings, request: UserRequest) -> int:
    """Return the tokens of source text that a run may read. A long report gets more."""
    by_depth = _READING[request.form or "answer"]
    tokens = max(by_depth[settings.depth], min(16 * (settings.words or 0), by_depth["deep"]))
    return min(tokens, (settings.max_tokens or 10**9) // 4)


def round_reading(settings: Settings, request: UserRequest, spent: int) -> int:
    """Return the tokens that a round may read, after earlier ones have `spent` so many."""
    left = total_reading(settings, request) - spent
    return max(_LEAST_READING, int(left * (1 if settings.rounds == 1 else _FIRST_ROUND)))


def can_go_on(settings: Settings, request: UserRequest, spent: int) -> bool:
    """Say whether enough reading is left for a further round. The user's limit outranks this."""
    total = total_reading(settings, request)
    return bool(settings.max_rounds) or total - spent >= total * _WORTH_A_ROUND


def estimate(settings: Settings, request: UserRequest, words: int) -> Estimate:
    """Return what a run that writes so many words is expected to take."""
    read = total_reading(settings, request)
    sent, received = (
        int(read * r + words * w) for r, w in zip(_PER_TOKEN_READ, _PER_WORD, strict=True)
    )
    return Estimate(sent, received)
