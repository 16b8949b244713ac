"""Failures of a model call that retrying does not mend."""

from typing import Literal

from ...ontology.errors import GraphResearcherError

Kind = Literal["unusable", "cut_off", "refused"]


class BadReply(GraphResearcherError):
    """The reply was empty, refused, cut off or of the wrong shape, also when asked again."""

    def __init__(self, message: str, kind: Kind = "unusable") -> None:
        super().__init__(message)
        self.kind: Kind = kind


class TooLarge(GraphResearcherError):
    """The prompt does not fit. `Model.room` now tells how much does."""


class OverBudget(GraphResearcherError):
    """The call was not started, because its worst case would exceed the budget."""


class ModelError(GraphResearcherError):
    """The model cannot be used: it is unreachable or unknown, or the key or quota is bad."""
