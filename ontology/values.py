"""The enumerations and the date type that properties take as values."""

import re
from calendar import monthrange
from datetime import date
from typing import Literal, Self

QueryStatus = Literal[
    "pending", "searching", "skipped", "sufficient", "needs_horizontal", "needs_vertical", "blocked"
]
QueryOrigin = Literal["question", "plan", "horizontal", "vertical", "reworded", "user", "claim"]
RunKind = Literal["research", "ask", "refresh", "check"]
RunStatus = Literal["running", "done", "interrupted", "failed"]
StopReason = Literal["sufficient", "low_novelty", "round_limit", "budget", "user", "search_failed"]
SearchOutcome = Literal["found", "empty", "error"]
CitationStatus = Literal["pending", "found", "not_found", "unseen"]
Standing = Literal["reported", "alleged", "testified", "estimated", "denied", "found"]
Bound = Literal["about", "more_than", "at_least", "less_than", "at_most"]
ConflictKind = Literal["fact", "time", "scope", "opinion", "source_quality"]
Verdict = Literal["prefer", "both", "neither", "open", "reject"]
ClaimVerdict = Literal["supported", "partly", "contradicted", "unsupported"]
Author = Literal["person", "agent"]
SentenceKind = Literal["finding", "inference", "process"]
SentenceStyle = Literal["prose", "quote", "item", "heading", "cell"]
SectionRole = Literal["answer", "findings", "claims", "disagreements", "gaps", "grid", "timeline"]
CellStatus = Literal["pending", "found", "not_found", "disputed"]
EditKind = Literal[
    "place", "remove", "retitle", "move_section", "sign_off", "verdict", "correct", "undo"
]
RequestForm = Literal["fact", "answer", "report"]
OutlineKind = Literal["findings", "table", "timeline", "analysis"]
Operation = Literal[
    "date", "sum", "mean", "difference", "ratio", "share", "rise", "fall", "yearly_rise"
]
CheckMethod = Literal["verbatim", "exact", "plain", "local_models", "model"]
CheckFault = Literal["mismatch", "unconfirmed"]
ChangeKind = Literal["new", "changed", "gone", "conflict", "review"]

_ISO_DATE = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d))?)?(?![\d-])", re.ASCII)


class PartialDate(str):
    """An ISO date as exact as it is known: `2020`, `2020-03` or `2020-03-14`."""

    __slots__ = ()

    @classmethod
    def parse(cls, text: str | None) -> Self | None:
        """Return the valid ISO date that the text starts with, if there is one."""
        found = _ISO_DATE.match((text or "").strip())
        if not found:
            return None
        try:
            date(*(int(part or 1) for part in found.groups()))
        except ValueError:
            return None
        return cls(found.group())


def date_parts(when: str) -> list[int]:
    """Return the year of an ISO date, and its month and day if they are known."""
    return [int(part) for part in when.split("-")]


def first_and_last_day(when: str) -> tuple[date, date]:
    """Return the ends of the period that `2023`, `2023-11` or `2023-11-17` stands for."""
    year, month, day = (*date_parts(when), 0, 0)[:3]
    last = date(year, month or 12, day or monthrange(year, month or 12)[1])
    return date(year, month or 1, day or 1), last
