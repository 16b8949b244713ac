"""Names the check that a sentence has been through."""

from collections.abc import Iterable

from ...ontology.text import one_line
from ...ontology.values import CheckMethod
from ...store.views.records import StatementView
from ..context import Context


def check_method(
    context: Context, text: str, cited: Iterable[StatementView], *, offline: bool = False
) -> CheckMethod | None:
    """Return how this run checks a sentence that cites these statements. None if it cites none.

    `offline` says that the offline engine had to do the check.
    """
    quotes = [quote for statement in cited for quote in statement.quotes]
    if not quotes:
        return None
    if any(text in (one_line(quote.text), quote.cell) for quote in quotes):
        return "verbatim"
    if context.settings.chosen_engine == "llm" and not offline:
        return "model"
    return "local_models" if context.meaning.understands(text) else "plain"
