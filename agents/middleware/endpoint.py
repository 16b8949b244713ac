"""Gets one completion from one model: within the budget, the time limit and its dialect."""

import asyncio
import json
import time
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from pydantic import BaseModel

from ...store.usage import Usage
from ..events import Agent
from ..settings import OPENAI_URL, Settings, bare_url, variable
from .capacity import THINKING, Capacity, was_truncated
from .dialect import Dialect
from .errors import BadReply, ModelError, TooLarge
from .ledger import Ledger
from .log import logger
from .rejections import Rejection
from .retries import RetryableError
from .tokens import estimate

if TYPE_CHECKING:
    from .chat import Chat, Completion

_UNSTICKING = 0.7  # A temperature.


@dataclass(frozen=True)
class Call:
    """What an agent asks.

    Attributes:
        complaint: What was wrong with the reply before.
        looped: That reply said the same over and over.
    """

    agent: Agent
    system: str
    user: str
    reply: type[BaseModel]
    max_output: int
    for_report: bool
    complaint: str = ""
    looped: bool = False


class Endpoint:
    """One model on the server, with what the run has learnt about it."""

    def __init__(self, name: str, settings: Settings, ledger: Ledger) -> None:
        self.name, self._settings, self._ledger = name, settings, ledger
        self.url = bare_url(settings.openai_base_url or OPENAI_URL)
        self.dialect = Dialect.first(
            settings.temperature, settings.effort_for(name), official=self.url == OPENAI_URL
        )
        thinking = THINKING if self.dialect.reasons else 0
        self.capacity = Capacity(settings.context_tokens, settings.context_tokens, thinking)
        self._has_answered = False
        self._fatal: str | None = None

    async def complete(self, chat: "Chat", call: Call) -> "Completion":
        """Return a completion, changing the request for as long as that can help."""
        prompt = estimate(call.system) + estimate(call.user)
        dialect = known = self.dialect
        while not self._fatal:
            if prompt > (room := self.capacity.room(call.max_output)):
                raise TooLarge(f"A prompt of about {prompt} tokens is over the {room} that fit.")
            try:
                completion = await self._send(chat, call, dialect)
            except TimeoutError:
                seconds = self._settings.model_timeout
                raise RetryableError(f"did not answer in {seconds:g} s", "timeout") from None
            except Rejection as rejection:
                logger.warning("%s: %s said %s", call.agent, self.name, rejection.detail[:2000])
                if rejection.cause == "too_large":
                    self.capacity.refused(prompt, call.max_output, rejection.limit)
                else:
                    dialect = self._adapt(dialect, rejection, call.agent)
            else:
                if was_truncated(prompt, completion.input_tokens):
                    logger.warning("%s: %s read only part of the prompt", call.agent, self.name)
                    self.capacity.refused(prompt, call.max_output, completion.input_tokens)
                    continue
                if dialect != known:
                    logger.info("%s accepts %s", self.name, dialect)
                    self.dialect = dialect
                self._has_answered = True
                return completion
        raise ModelError(self._fatal)

    async def _send(self, chat: "Chat", call: Call, dialect: Dialect) -> "Completion":
        price, capacity = chat.prices[self.name], self.capacity

        def usage(tokens_in: int, tokens_out: int) -> Usage:
            return Usage(1, tokens_in, tokens_out, 0, price and price.of(tokens_in, tokens_out))

        messages = dialect.messages(call.system, call.user + call.complaint, call.reply)
        size = sum(estimate(text) for _, text in messages)
        output = capacity.output(call.max_output)
        if call.complaint and not call.looped:
            # A reply that ran out of room gets more, as far as the prompt leaves any.
            output = max(output, min(2 * output, capacity.context - size - size // 4))
        if call.looped and dialect.temperature is not None:
            # Always taking the likeliest word leads into the same loop again.
            dialect = replace(dialect, temperature=max(dialect.temperature, _UNSTICKING))
        parameters = dialect.parameters(call.reply, output)
        billed = size + estimate(json.dumps(parameters))
        worst = usage(round(billed * capacity.density), output)
        async with self._ledger.hold(worst, for_report=call.for_report):
            logger.debug("%s: asks %s for %s", call.agent, self.name, call.reply.__name__)
            started = time.monotonic()
            async with asyncio.timeout(self._settings.model_timeout):
                done = await chat.complete(self.name, messages, parameters)
            spent = usage(done.input_tokens or size, done.output_tokens or estimate(done.text))
            self._ledger.add(spent, call.agent)
        capacity.counted(billed, done.input_tokens)
        logger.info(
            "%s: %s from %s in %.1f s, %d tokens in (estimated %d), %d of %d out",
            *(call.agent, call.reply.__name__, self.name, time.monotonic() - started),
            *(spent.input_tokens, size, spent.output_tokens, output),
        )
        return done

    def show_schema(self) -> None:
        """Put the schema in later prompts too: some servers accept it and then ignore it."""
        self.dialect = replace(self.dialect, show_schema=True)

    def _adapt(self, dialect: Dialect, rejection: Rejection, agent: Agent) -> Dialect:
        """Return a plainer dialect to try, or raise what the rejection means."""
        cause = rejection.cause
        if cause in ("request", "address") or rejection.status in (500, 501):
            guess = cause == "request" and not self._has_answered
            if plainer := dialect.without(rejection.detail, guess=guess):
                return plainer
        if cause == "busy":
            kind = "rate_limit" if rejection.status == 429 else "fault"
            raise RetryableError(f"answered {rejection}", kind, rejection.wait) from None
        if cause == "filtered" or (cause == "request" and self._has_answered):
            raise BadReply(f"The model server refused the request ({rejection}).") from None
        self._fatal = f"{self._advice(rejection, agent)} The server said: {rejection}"
        raise ModelError(self._fatal) from None

    def _advice(self, rejection: Rejection, agent: Agent) -> str:
        label, own = self._settings.label, f"{agent.lower()}_model"
        model = label(own if getattr(self._settings, own) else "model")
        match rejection.cause:
            case "key":
                return f"{self.url} does not accept the key. Check {label('openai_api_key')}."
            case "quota":
                return f"The quota of {label('openai_api_key')} is spent. Add credit or change it."
            case "model":
                return f"{self.url} has no model {self.name!r}. Check --model or {model}."
            case _:
                return (
                    f"{self.url} does not take chat requests for {self.name!r}. Check "
                    f"{variable('openai_base_url')}, which mostly ends in /v1, and {model}."
                )
