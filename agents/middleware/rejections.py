"""Classifies the errors of model servers."""

import re
from typing import Literal

Cause = Literal[
    "too_large",
    "output_exhausted",
    "quota",
    "filtered",
    "key",
    "model",
    "address",
    "busy",
    "request",
]

_TOO_LARGE = re.compile(
    r"context[ _](?:length|size|window|limit)|maximum context|exceed_context|(?:request|prompt"
    r"|input|message)s?[ _](?:is |are )?too[ _](?:long|large)|input token(?:s| count).{0,30}exceed"
    r"|maximum model length|reduce (?:the length|your message size)",
    re.IGNORECASE,
)
_LIMIT = re.compile(
    r"(?:n_ctx\W+|context (?:length|size|window)(?: is| of)?(?: only)?\W+|\bLimit:? |tokens > "
    r"|model length of |tokens allowed \()(\d[\d,]{2,})",
    re.IGNORECASE,
)
_QUOTA = re.compile(
    r"insufficient[ _](?:quota|credits|balance|funds)|exceeded your current quota"
    r"|credit balance|billing[ _]hard[ _]limit",
    re.IGNORECASE,
)
_DAILY = re.compile(r"per[ _]?day", re.IGNORECASE)
_PER_MINUTE = re.compile(r"per[ _]?minute", re.IGNORECASE)
_WAIT = re.compile(
    r"(?:(?:retry|try again) (?:in|after) |retryDelay\W+)"
    r"(?:(\d+)h)?(?:(\d+)m(?!s))?(\d+(?:\.\d+)?) ?(ms|s)",
    re.IGNORECASE,
)
_OUTPUT_EXHAUSTED = re.compile(r"output limit was reached", re.IGNORECASE)
_OUTPUT_PARAMETER = re.compile(r"max_(?:completion_|output_)?tokens")
_OUTPUT_LIMIT = re.compile(
    r"(?:at most|less than(?: or equal to)?|<=|\d >|range\b.{0,40}?\d+,|between \d+ and)"
    r"\W{1,3}(\d{3,})"
)
_FILTERED = re.compile(r"content[ _](?:filter|policy|management)|moderation|flagged", re.IGNORECASE)
_KEY = re.compile(r"(?:invalid|incorrect|valid)[ _]api[ _]key|api key not valid", re.IGNORECASE)
_MODEL = re.compile(
    r"model_not_found|DeploymentNotFound|no endpoints (?:found|available)"
    r"|(?:unknown|invalid|no such|not a valid) model"
    r"|\b(?:model|deployment)\b.{0,120}?(?:not found|not exist)",
    re.IGNORECASE,
)


class Rejection(Exception):
    """An error that a server sent. `detail` is all of it, and `str` gives its message."""

    def __init__(self, status: int, message: str, detail: str, wait: float | None = None) -> None:
        super().__init__(f"HTTP {status}: {message}" if message else f"HTTP {status}")
        self.status, self.detail = status, detail
        self.wait = _wait_named(detail) if wait is None else wait

    @property
    def cause(self) -> Cause:
        """What went wrong. Servers disagree about statuses, so the message counts first."""
        if self.status == 402 or self._is_quota:
            return "quota"
        if _OUTPUT_EXHAUSTED.search(self.detail):
            return "output_exhausted"
        if self.status == 413 or _TOO_LARGE.search(self.detail):
            return "too_large"
        if self.status in (400, 403) and _FILTERED.search(self.detail):
            return "filtered"
        if _MODEL.search(self.detail):
            return "model"
        if self.status in (401, 403) or _KEY.search(self.detail):
            return "key"
        if self.status in (404, 405) or 300 <= self.status < 400:
            return "address"
        return "busy" if self.status in (408, 409, 429) or self.status >= 500 else "request"

    @property
    def _is_quota(self) -> bool:
        # Gemini words a rate limit as a spent quota, and names a short wait for a daily one too.
        temporary = _PER_MINUTE.search(self.detail) or _wait_named(self.detail) is not None
        return bool(_QUOTA.search(self.detail) and (_DAILY.search(self.detail) or not temporary))

    @property
    def names_output_limit(self) -> bool:
        """Whether the error is about the parameter that limits a reply's length."""
        return bool(_OUTPUT_PARAMETER.search(self.detail))

    @property
    def output_limit(self) -> int | None:
        """The highest value that the server says this parameter may have."""
        found = self.names_output_limit and _OUTPUT_LIMIT.search(self.detail)
        return int(found[1]) if found else None

    @property
    def limit(self) -> int | None:
        """The most tokens that the server says a request may have."""
        found = _LIMIT.search(self.detail)
        return int(found[1].replace(",", "")) if found else None


def _wait_named(detail: str) -> float | None:
    """Return the seconds in a message such as "Please retry in 1m30.5s"."""
    if not (found := _WAIT.search(detail)):
        return None
    hours, minutes, seconds = (float(part or 0) for part in found.groups()[:3])
    return 3600 * hours + 60 * minutes + seconds * (0.001 if found[4].lower() == "ms" else 1)
