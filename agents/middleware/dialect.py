"""The form of request that a server accepts, and how to find it."""

import json
import re
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Literal, Self

from pydantic import BaseModel

from .schemas import schema_of

Format = Literal["json_schema", "json_object"] | None

_TOKEN_PARAMETERS = ("max_tokens", "max_completion_tokens")
_FORMAT = re.compile(r"response_format|schema|json[_ ](?:object|mode)|structured.output|grammar")
_EFFORT = re.compile(r"reasoning.effort|support thinking")
_SYSTEM_ROLE = re.compile(r"system (?:role|message|prompt)|role.{0,40}system|developer instruction")


@dataclass(frozen=True, kw_only=True)
class Dialect:
    """The optional parts of a request. Each rejection removes one.

    Attributes:
        token_parameters: The names left to try for the limit on output.
        show_schema: The schema goes in the prompt even if `response_format` carries it too.
        forbid_storing: Sends `store: false`, without which an OpenAI project can log prompts.
    """

    format: Format = "json_schema"
    temperature: float | None
    reasoning_effort: str | None = None
    token_parameters: tuple[str, ...] = _TOKEN_PARAMETERS
    system_role: bool = True
    show_schema: bool = False
    forbid_storing: bool = False

    @classmethod
    def first(cls, temperature: float, effort: str | None, *, official: bool) -> Self:
        """Return the first dialect to try.

        Only OpenAI gets `store` and the newer token parameter: others reject or ignore them.
        """
        names = _TOKEN_PARAMETERS[::-1] if official else _TOKEN_PARAMETERS
        return cls(
            temperature=temperature,
            reasoning_effort=effort,
            token_parameters=names,
            forbid_storing=official,
        )

    @property
    def reasons(self) -> bool:
        """Whether the model is asked to think. It then takes no temperature."""
        return self.reasoning_effort not in (None, "none")

    def messages(self, system: str, user: str, reply: type[BaseModel]) -> list[tuple[str, str]]:
        """Return the roles and texts to send, with today's date."""
        system += f"\n\nToday is {date.today().isoformat()}. Reply with one JSON object only."
        if self.show_schema or self.format != "json_schema":
            schema = json.dumps(schema_of(reply), ensure_ascii=False, separators=(",", ":"))
            system += f" It must be an instance of this JSON Schema:\n{schema}"
        if self.system_role:
            return [("system", system), ("user", user)]
        return [("user", f"{system}\n\n{user}")]

    def parameters(self, reply: type[BaseModel], max_output: int) -> dict[str, Any]:
        """Return the rest of the request's body."""
        body: dict[str, Any] = dict.fromkeys(self.token_parameters[:1], max_output)
        if self.forbid_storing:
            body["store"] = False
        if self.reasoning_effort:
            body["reasoning_effort"] = self.reasoning_effort
        if self.temperature is not None and not self.reasons:
            body["temperature"] = self.temperature
        if self.format == "json_object":
            body["response_format"] = {"type": self.format}
        elif self.format:
            name = re.sub(r"[^\w-]", "_", reply.__name__, flags=re.ASCII)[:64]
            schema = {"name": name, "strict": True, "schema": schema_of(reply)}
            body["response_format"] = {"type": self.format, "json_schema": schema}
        return body

    def without(self, error: str, *, guess: bool, keep_limit: bool) -> Self | None:
        """Drop the part that a server's error names or, with `guess`, the likeliest one.

        With `keep_limit`, the last parameter that limits the output is never dropped.
        """
        words = error.lower()
        names = self.token_parameters[1:] or (self.token_parameters if keep_limit else ())
        options: list[tuple[object, Self]] = [
            (
                _FORMAT.search(words),
                replace(self, format="json_object" if self.format == "json_schema" else None),
            ),
            ("temperature" in words, replace(self, temperature=None)),
            (_EFFORT.search(words), replace(self, reasoning_effort=None)),
            (
                any(name in words for name in _TOKEN_PARAMETERS),
                replace(self, token_parameters=names),
            ),
            (_SYSTEM_ROLE.search(words), replace(self, system_role=False)),
        ]
        left = [(named, simpler) for named, simpler in options if simpler != self]
        fallback = left[0][1] if guess and left else None
        return next((simpler for named, simpler in left if named), fallback)
