"""Tallies a run's model requests, to explain a run in which the model did nothing."""

from collections import Counter

from ..settings import variable
from .errors import BadReply, OverBudget, TooLarge

_CONTEXT = variable("context_tokens")
_CAUSES = {
    "budget": "the budget is too small for a call. Raise --max-tokens or --max-cost",
    "too_large": f"the prompts do not fit its context. Raise the server's, and {_CONTEXT}",
    "cut_off": (
        "its replies were cut off, as happens when a model thinks too long or loops. "
        f"Lower {variable('reasoning_effort')}, or raise {_CONTEXT}"
    ),
    "refused": "its server refused the requests. The research's log has the server's words",
    "unusable": "its replies were empty or not the JSON that was asked for. Try a larger model",
}


class Outcomes:
    """How many requests got a usable reply, and why the others did not."""

    def __init__(self) -> None:
        self.answered = 0
        self._failures = Counter[str]()

    def add_failure(self, error: BadReply | OverBudget | TooLarge) -> None:
        """Count a try that failed without ending the run."""
        if isinstance(error, BadReply):
            self._failures[error.kind] += 1
        else:
            self._failures["budget" if isinstance(error, OverBudget) else "too_large"] += 1

    @property
    def likely_cause(self) -> str | None:
        """The commonest cause of failure, with what to do, or None if nothing failed."""
        # Unusable replies use the budget up, so it is the cause only if nothing else went wrong.
        causes = [one for one, _ in self._failures.most_common()]
        return _CAUSES[min(causes, key=lambda one: one == "budget")] if causes else None
