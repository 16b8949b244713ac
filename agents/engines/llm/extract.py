"""Has a model pick statements from numbered sentences."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated

from ...documents.page import Page
from ...documents.passages import Passage
from ...middleware.errors import BadReply
from ...middleware.model import Model
from ...middleware.tokens import estimate
from ..records import Brief, Extract, QueryView
from .asking import Step, fitting
from .excerpts import in_reading_order, sentence_prompt, with_neighbours
from .grounding import Picked, grounded
from .prompt_format import Prompt, inert, pick, request
from .replies import AtMost, Reply

_FEW_STATEMENTS = 8
_MOST_STATEMENTS = 28
_READ_PER_STATEMENT = 250  # For a long report, a statement may be taken for so many tokens.
_STATEMENT = 200  # The tokens that one may take in the reply.
_EXCERPT = 3400  # The tokens that are read for a single query.


class ExtractReply(Reply):
    """The statements that answer the queries."""

    statements: Annotated[list[Picked], AtMost(_MOST_STATEMENTS)]


EXTRACT = Step(
    name="extract", agent="Searcher", reply=ExtractReply, max_input=11_000, max_output=6000
)


async def extract(
    model: Model, brief: Brief, query: QueryView, passages: Sequence[Passage]
) -> list[Extract]:
    """Read the best passages with their neighbours, for one query or one claim of a draft."""
    brief = replace(brief, form="answer")
    worth_reading = fitting(
        with_neighbours(passages), lambda some: _lay_out(brief, [query], some), _EXCERPT
    )
    return await read(model, brief, [query], worth_reading)


def reading_size(model: Model) -> int:
    """Return the tokens of source text that suit one call. Its reply needs about half as many."""
    free = replace(EXTRACT, max_input=1_000_000, max_output=0).room(model)
    return max(500, min(7500, free * 5 // 9))


async def read(
    model: Model, brief: Brief, queries: Sequence[QueryView], sentences: Sequence[Passage]
) -> list[Extract]:
    """Return the statements of these sentences that answer any of the queries."""
    most = min(len(sentences), _limit(brief, queries, sentences) + 2)
    parts = await EXTRACT.sized(_STATEMENT * most).ask_in_parts(
        model, in_reading_order(sentences), lambda some: _lay_out(brief, queries, some)
    )
    extracts = [
        replace(
            grounded(picked, own, brief.question),
            queries=tuple(query.id for query in pick(queries, picked.queries)),
        )
        for shown, reply in parts
        for picked in reply.statements
        for own in _by_page(pick(shown.items, picked.sentences))
    ]
    if not extracts and any(reply.statements for _, reply in parts):
        raise BadReply("The model cited only sentences that do not exist.")
    return list({(found.page.url, found.spans, found.text): found for found in extracts}.values())


def _limit(brief: Brief, queries: Sequence[QueryView], sentences: Sequence[Passage]) -> int:
    """Return how many statements to ask for."""
    tokens = sum(estimate(sentence.text) for sentence in sentences)
    share = tokens // _READ_PER_STATEMENT
    wanted = share if brief.form == "report" else min(share, 4 + 4 * len(queries))
    return min(max(wanted, _FEW_STATEMENTS), _MOST_STATEMENTS)


def _lay_out(
    brief: Brief, queries: Sequence[QueryView], sentences: Sequence[Passage]
) -> Prompt[Passage]:
    asked = [f"Query {number}: {inert(one.words)}" for number, one in enumerate(queries, 1)]
    if queries[0].origin == "claim":
        brief = replace(brief, question="Is the claim true?")
        asked = [f"Claim: {inert(queries[0].words)}"]
    elif len(queries) == 1:
        asked = [f"Query: {inert(queries[0].words)}"]
    use = ", for a long report" if brief.form == "report" else ""
    head = [*request(brief), f"Limit: {_limit(brief, queries, sentences)} statements{use}"]
    return sentence_prompt(head, asked, sentences)


def _by_page(sentences: Iterable[Passage]) -> list[list[Passage]]:
    pages: dict[Page, list[Passage]] = {}
    for sentence in sentences:
        pages.setdefault(sentence.page, []).append(sentence)
    return list(pages.values())
