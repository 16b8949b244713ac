"""The ways in which a model call can fail for good."""

from ...ontology.errors import GraphResearcherError


class BadReply(GraphResearcherError):
    """The reply was empty, refused, cut off or of the wrong shape, also when asked again."""


class TooLarge(GraphResearcherError):
    """The prompt does not fit. `Model.room` now tells how much does."""


class OverBudget(GraphResearcherError):
    """The call was not started, because its worst case would pass the budget."""


class ModelError(GraphResearcherError):
    """The model cannot be used: it is unreachable or unknown, or the key or quota is bad."""
