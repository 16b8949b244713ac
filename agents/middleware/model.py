"""Asks a model for a typed reply."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from pydantic import BaseModel

from ...ontology.text import normalise
from ...store.network import is_local
from ..events import Agent, Event, Listener
from ..settings import Settings
from .cache import Cache
from .calls import Call, Completion
from .capacity import THINKING
from .endpoint import Endpoint
from .errors import BadReply, ModelError, OverBudget, TooLarge
from .lazy import Lazy
from .ledger import Ledger
from .log import logger
from .replies import CUT_OFF, parse_reply
from .retries import Retrier, RetryableError
from .schemas import schema_of

if TYPE_CHECKING:
    from .chat import Chat

T = TypeVar("T", bound=BaseModel)

_LOOP = 300  # A reply that repeats this many characters is in a loop.


class Model:
    """The agents' client for their models. It loads and connects on the first uncached call."""

    def __init__(
        self, settings: Settings, cache: Cache, ledger: Ledger, listener: Listener
    ) -> None:
        self._settings, self._cache, self._listener = settings, cache, listener
        shared = {
            name: Endpoint(name, settings, ledger, listener) for name in settings.models.values()
        }
        self._endpoints = {agent: shared[name] for agent, name in settings.models.items()}
        self._retrier = Retrier("The model server", settings, listener)
        self._outcomes = ledger.outcomes
        self._chat = Lazy(self._connect)

    def room(self, agent: Agent, max_output: int) -> int:
        """Return how many tokens of prompt, by `estimate`, fit beside a reply of this size."""
        return self._endpoints[agent].capacity.room(max_output)

    async def ask(
        self,
        agent: Agent,
        system: str,
        user: str,
        reply: type[T],
        *,
        max_output: int,
        for_report: bool = False,
    ) -> T:
        """Return the model's reply, or raise BadReply, TooLarge, OverBudget or ModelError."""
        call = Call(agent, normalise(system), normalise(user), reply, max_output, for_report)
        try:
            parsed = await self._ask(call, reply)
        except (BadReply, OverBudget, TooLarge) as error:
            self._outcomes.add_failure(error)
            raise
        self._outcomes.answered += 1
        return parsed

    async def _ask(self, call: Call, reply: type[T]) -> T:
        agent, system, user = call.agent, call.system, call.user
        endpoint = self._endpoints[agent]
        temperature = self._settings.temperature
        effort = self._settings.effort_for(endpoint.name)
        request = [endpoint.url, endpoint.name, temperature, effort, system, user, schema_of(reply)]
        if (text := self._cache.get(request)) is not None:
            with suppress(BadReply):
                logger.debug("%s: %s from the cache", agent, reply.__name__)
                return parse_reply(text, reply)
        while True:
            completion = await self._complete(endpoint, call)
            try:
                parsed = _read(completion, reply)
            except BadReply as problem:
                logger.warning("%s: unusable reply (%s): %.2000r", agent, problem, completion.text)
                if call.correction:
                    message = f"The model's reply was unusable twice: {problem}."
                    raise BadReply(message, problem.kind) from None
                self._outcomes.add_failure(problem)  # The budget may not allow the second try.
                self._listener(Event(agent, f"Asking again, as the reply was unusable: {problem}"))
                call = _corrected(call, endpoint, completion, problem)
            else:
                self._cache.put(request, completion.text.encode(errors="ignore").decode())
                return parsed

    async def aclose(self) -> None:
        """Close the connections."""
        if self._chat.made:
            await self._chat.made.aclose()

    def _connect(self) -> "Chat":
        from .chat import Chat

        url = self._endpoints["Orchestrator"].url
        if self._settings.origin("openai_base_url") == ".env" and not is_local(url):
            message = f"Prompts go to {url}, as the .env file in this folder says"
            self._listener(Event("Orchestrator", message, warning=True, passing=True))
        return Chat(self._settings)

    async def _complete(self, endpoint: Endpoint, call: Call) -> Completion:
        chat = await self._chat.get()
        try:
            return await self._retrier.run(call.agent, partial(endpoint.complete, chat, call))
        except RetryableError as failure:
            label = self._settings.label
            advice = {
                "unreachable": f"Check that it is running, and {label('openai_base_url')}",
                "timeout": f"Raise {label('model_timeout')} or lower {label('concurrency')}",
                "rate_limit": f"Try again later, or lower {label('concurrency')}",
                "fault": f"Try again later, or check {label('openai_base_url')}",
            }[failure.kind]
            raise ModelError(f"The model server at {endpoint.url} {failure}. {advice}.") from None


def _read(completion: Completion, reply: type[T]) -> T:
    if completion.refused:
        raise BadReply("it was a refusal", "refused")
    if completion.cut_off:
        raise BadReply(CUT_OFF, "cut_off")
    return parse_reply(completion.text, reply)


def _corrected(call: Call, endpoint: Endpoint, completion: Completion, problem: BadReply) -> Call:
    """Return the call to repeat, and learn what later calls need to avoid the same failure."""
    if completion.cut_off:
        # A reply that is cut off before its first word spent its limit on hidden thinking.
        if completion.thought or not completion.text.strip():
            endpoint.capacity.thinking = max(endpoint.capacity.thinking, THINKING)
    elif completion.text.strip() and not completion.refused:
        endpoint.show_schema()
    note = f"\n\nYour last reply was unusable: {problem}. Send the whole JSON object, and be brief."
    text = completion.text
    return replace(
        call, correction=note, looped=len(text) > _LOOP and text[-_LOOP:] in text[:-_LOOP]
    )
