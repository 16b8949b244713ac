"""Sends one call within the budget, and counts what it cost."""

import json
import time
from dataclasses import dataclass, replace
from typing import Any, Protocol

from pydantic import BaseModel

from ...store.usage import Usage
from ..events import Agent
from .capacity import Capacity
from .dialect import Dialect
from .ledger import Ledger
from .log import logger
from .prices import Price
from .rejections import Rejection
from .retries import RetryableError
from .tokens import estimate

_TEMPERATURE_AFTER_LOOP = 0.7
_REFUSED_UNDONE = (501, 503, 529)  # After any other server error, the model may have done the work.


@dataclass(frozen=True)
class Call:
    """What an agent asks.

    Attributes:
        correction: A note on what was wrong with the previous reply.
        looped: That reply repeated itself.
    """

    agent: Agent
    system: str
    user: str
    reply: type[BaseModel]
    max_output: int
    for_report: bool
    correction: str = ""
    looped: bool = False


@dataclass(frozen=True, kw_only=True)
class Completion:
    """A model's reply. A count of 0 means that the server gave none.

    Attributes:
        input_tokens: All of the prompt, including the tokens read from or written to a cache.
        output_tokens: All that was generated, including the thinking.
    """

    text: str = ""
    cut_off: bool = False
    refused: bool = False
    thought: bool = False
    input_tokens: int = 0
    output_tokens: int = 0
    thinking_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0


class Connection(Protocol):
    """A model server. `Chat` implements it, and is slow to import."""

    prices: dict[str, Price | None]

    async def complete(
        self, model: str, messages: list[tuple[str, str]], parameters: dict[str, Any]
    ) -> Completion:
        """Send one request, or raise Rejection or RetryableError."""
        ...


async def send(
    server: Connection, model: str, call: Call, dialect: Dialect, capacity: Capacity, ledger: Ledger
) -> Completion:
    """Send a call if its worst case fits the budget. Raises Rejection or RetryableError."""
    messages = dialect.messages(call.system, call.user + call.correction, call.reply)
    size = sum(estimate(text) for _, text in messages)
    limit = capacity.output(call.max_output)
    if call.correction and not call.looped:
        limit = capacity.larger_output(call.max_output, size)
    if call.looped and dialect.temperature is not None:
        # Always taking the likeliest word leads into the same loop again.
        dialect = replace(dialect, temperature=max(dialect.temperature, _TEMPERATURE_AFTER_LOOP))
    parameters = dialect.parameters(call.reply, limit)
    billed, price = size + estimate(json.dumps(parameters)), server.prices[model]

    def worst_case() -> Usage:
        tokens = round(billed * capacity.density), max(limit, 2 * capacity.longest_overrun)
        return Usage(1, *tokens, 0, price and price.at_most(*tokens))

    async with ledger.hold(worst_case, for_report=call.for_report) as worst:
        logger.debug("%s: asks %s for %s", call.agent, model, call.reply.__name__)
        started = time.monotonic()
        try:
            done = await server.complete(model, messages, parameters)
        except (Rejection, RetryableError) as error:
            if isinstance(error, Rejection) and error.cause == "output_exhausted":
                done = Completion(
                    cut_off=True, thought=True, output_tokens=limit, thinking_tokens=limit
                )
            else:
                if ledger.has_budget and _may_be_billed(error):
                    ledger.add(worst, call.agent)
                raise
        # With a budget, what the server leaves uncounted is taken at its worst case.
        guess = worst if ledger.has_budget else Usage(1, size, estimate(done.text))
        tokens = done.input_tokens or guess.input_tokens, done.output_tokens or guess.output_tokens
        cost = price and price.of(*tokens, done.cache_read_tokens, done.cache_write_tokens)
        ledger.add(Usage(1, *tokens, 0, cost), call.agent)
        capacity.note_input(billed, done.input_tokens)
        capacity.note_output(limit, done.output_tokens, done.thinking_tokens)
    logger.info(
        "%s: %s from %s in %.1f s, %d tokens in (estimated %d), %d of %d out",
        *(call.agent, call.reply.__name__, model, time.monotonic() - started),
        *(tokens[0], size, tokens[1], limit),
    )
    return done


def _may_be_billed(error: Rejection | RetryableError) -> bool:
    if isinstance(error, Rejection):
        return error.status >= 500 and error.status not in _REFUSED_UNDONE
    return error.kind != "unreachable"
