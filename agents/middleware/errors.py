"""Failures of a model call that retrying does not mend."""

from ...ontology.errors import GraphResearcherError


class BadReply(GraphResearcherError):
    """The reply was empty, refused, cut off or of the wrong shape, also when asked again."""


class TooLarge(GraphResearcherError):
    """The prompt does not fit. `Model.room` now tells how much does."""


class OverBudget(GraphResearcherError):
    """The call was not started, because its worst case would exceed the budget."""


class ModelError(GraphResearcherError):
    """The model cannot be used: it is unreachable or unknown, or the key or quota is bad."""
