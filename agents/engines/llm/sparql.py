"""Has a model turn a request in words into a SPARQL query."""

import re
from collections.abc import Callable
from typing import ClassVar

from ....ontology.errors import GraphResearcherError
from ....ontology.text import normalise
from ...middleware.model import Model
from .prompt_format import inert
from .prompts import prompt
from .replies import Reply

_FENCE = re.compile(r"\A```\w*\s*|\s*```\Z")


class QueryReply(Reply):
    """The text of a query."""

    bare: ClassVar = re.compile(
        r"(?:\A|^```\w*)\s*((?:PREFIX|BASE|SELECT|ASK|CONSTRUCT|DESCRIBE)\s.*?)(?:```|\Z)",
        re.DOTALL | re.MULTILINE,
    )
    query: str


async def write_query(
    model: Model, request: str, vocabulary: str, parse: Callable[[str], str | None]
) -> str:
    """Return a query that `parse` accepts. It gives an error message, or None for a good query."""
    asked = f"Vocabulary:\n{vocabulary}\n\nRequest: {inert(request, None)}"
    query = await _ask(model, asked)
    if error := parse(query):
        query = await _ask(model, f"{asked}\n\nEarlier attempt:\n{query}\n\nIts error: {error}")
        error = parse(query)
    if error:
        raise GraphResearcherError(
            f"The model's query is not valid: {error}\n\n{query}\n\n"
            "Mend it and run it with `sparql`, or ask in other words."
        )
    return query


async def _ask(model: Model, text: str) -> str:
    reply = await model.ask("Orchestrator", prompt("sparql"), text, QueryReply, max_output=1000)
    return _FENCE.sub("", normalise(reply.query).strip())
