"""Reads what a model server's error means, whichever server it is."""

import re
from typing import Literal

Cause = Literal["too_large", "quota", "filtered", "key", "model", "address", "busy", "request"]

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
_FILTERED = re.compile(r"content[ _](?:filter|policy|management)|moderation|flagged", re.IGNORECASE)
_KEY = re.compile(r"(?:invalid|incorrect|valid)[ _]api[ _]key|api key not valid", re.IGNORECASE)
_MODEL = re.compile(
    r"model_not_found|(?:unknown|invalid|no such|not a valid) model"
    r"|\bmodel\b.{0,120}?(?:not found|not exist)",
    re.IGNORECASE,
)


class Rejection(Exception):
    """An error that a server sent. `detail` is all of it, and `str` gives its message."""

    def __init__(self, status: int, message: str, detail: str, wait: float | None = None) -> None:
        super().__init__(f"HTTP {status}: {message}" if message else f"HTTP {status}")
        self.status, self.detail, self.wait = status, detail, wait

    @property
    def cause(self) -> Cause:
        """What went wrong. Servers disagree about statuses, so their words count first."""
        if self.status == 402 or _QUOTA.search(self.detail):
            return "quota"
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
    def limit(self) -> int | None:
        """The most tokens that the server says a request may have."""
        found = _LIMIT.search(self.detail)
        return int(found[1].replace(",", "")) if found else None
