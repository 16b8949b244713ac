"""Gets one completion from one model, adapting the request to what its server accepts."""

from dataclasses import replace
from urllib.parse import urlsplit

from pydantic import BaseModel

from ..events import Agent, Event, Listener
from ..settings import OPENAI_URL, Settings, bare_url, variable
from .calls import Call, Completion, Connection, send
from .capacity import THINKING, Capacity
from .dialect import Dialect, Format
from .errors import BadReply, ModelError, TooLarge
from .ledger import Ledger
from .log import logger
from .rejections import Rejection
from .retries import RetryableError
from .tokens import estimate


class Endpoint:
    """One model on the server, with what the run has learnt about it."""

    def __init__(self, name: str, settings: Settings, ledger: Ledger, listener: Listener) -> None:
        self.name, self._settings, self._ledger, self._listener = name, settings, ledger, listener
        self.url = bare_url(settings.openai_base_url or OPENAI_URL)
        self.dialect = Dialect.first(
            settings.temperature, settings.effort_for(name), official=_is_openai(self.url)
        )
        size = settings.context_tokens
        self.capacity = Capacity(size, size, size, THINKING if self.dialect.reasons else 0)
        # A server that takes most schemas can still refuse one as too complex.
        self._formats: dict[type[BaseModel], Format] = {}
        self._has_answered = self._warned_of_truncation = False
        self._fatal: str | None = None

    async def complete(self, chat: Connection, call: Call) -> Completion:
        """Return a completion, changing the request for as long as that can help."""
        prompt = estimate(call.system) + estimate(call.user)
        known = replace(self.dialect, format=self._formats.get(call.reply, self.dialect.format))
        dialect = known
        while not self._fatal:
            if prompt > (room := self.capacity.room(call.max_output)):
                raise TooLarge(f"A prompt of about {prompt} tokens is over the {room} that fit.")
            largest_output = self.capacity.largest_output
            try:
                completion = await send(chat, self.name, call, dialect, self.capacity, self._ledger)
            except Rejection as rejection:
                logger.warning("%s: %s said %s", call.agent, self.name, rejection.detail[:2000])
                if rejection.cause == "too_large":
                    self.capacity.note_overflow(prompt, call.max_output, rejection.limit)
                elif (limit := rejection.output_limit) and limit < largest_output:
                    self.capacity.largest_output = min(self.capacity.largest_output, limit)
                else:
                    dialect = self._adapt(dialect, rejection, call.agent)
                continue
            if self.capacity.note_truncation(prompt, completion.input_tokens):
                self._warn_of_truncation(call.agent, completion.input_tokens)
                continue
            if dialect != known:
                self._remember(dialect, call.reply)
            self._has_answered = True
            return completion
        raise ModelError(self._fatal)

    def show_schema(self) -> None:
        """Put the schema in later prompts too: some servers accept it and then ignore it."""
        self.dialect = replace(self.dialect, show_schema=True)

    def _remember(self, dialect: Dialect, reply: type[BaseModel]) -> None:
        logger.info("%s accepts %s for %s", self.name, dialect, reply.__name__)
        if self._has_answered:
            self._formats[reply] = dialect.format
            dialect = replace(dialect, format=self.dialect.format)
        self.dialect = dialect

    def _warn_of_truncation(self, agent: Agent, counted: int) -> None:
        if not self._warned_of_truncation:
            self._warned_of_truncation = True
            message = (
                f"The model server cut a prompt to {counted:,} tokens, so the model was shown "
                "less at a time. Raise its context size (OLLAMA_CONTEXT_LENGTH for Ollama)."
            )
            self._listener(Event(agent, message, warning=True))

    def _adapt(self, dialect: Dialect, rejection: Rejection, agent: Agent) -> Dialect:
        """Return a simpler dialect to try, or raise the error that the rejection means."""
        cause = rejection.cause
        if cause in ("request", "address") or rejection.status in (500, 501):
            # After a first answer, only the schema is new enough to be worth a guess.
            guess = cause == "request" and (
                not self._has_answered or dialect.format == "json_schema"
            )
            if simpler := dialect.without(
                rejection.detail, guess=guess, keep_limit=self._ledger.has_budget
            ):
                return simpler
        if cause == "busy":
            kind = "rate_limit" if rejection.status == 429 else "fault"
            raise RetryableError(f"answered {rejection}", kind, rejection.wait) from None
        if cause == "filtered" or (cause == "request" and self._has_answered):
            message = f"The model server refused the request ({rejection})."
            raise BadReply(message, "refused") from None
        self._fatal = f"{self._advice(rejection, agent)} The server said: {rejection}"
        raise ModelError(self._fatal) from None

    def _advice(self, rejection: Rejection, agent: Agent) -> str:
        label, own = self._settings.label, f"{agent.lower()}_model"
        model, key = (
            label(own if getattr(self._settings, own) else "model"),
            label("openai_api_key"),
        )
        match rejection.cause:
            case "key":
                return f"{self.url} does not accept the key. Check {key}."
            case "quota":
                return (
                    f"The quota of {key} is spent. Add credit, wait for it to renew or change it."
                )
            case "model":
                return f"{self.url} has no model {self.name!r}. Check --model or {model}."
            case _ if self._ledger.has_budget and rejection.names_output_limit:
                return (
                    f"{self.url} accepts no limit on a reply's length, so a budget cannot be "
                    "kept. Remove --max-tokens and --max-cost, or use another server."
                )
            case _:
                return (
                    f"{self.url} does not take chat requests for {self.name!r}. Check "
                    f"{variable('openai_base_url')}, which usually ends in /v1, and {model}."
                )


def _is_openai(url: str) -> bool:
    """Whether an address is OpenAI's own, or that of one of its regions."""
    return f".{urlsplit(url).hostname}".endswith(f".{urlsplit(OPENAI_URL).hostname}")
