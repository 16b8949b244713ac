"""One request to an OpenAI-compatible server. Importing this module takes seconds."""

import json
from dataclasses import dataclass
from typing import Any, cast

# On each request openai looks into httpx if anyone has begun to import it, and fails when the web
# search is doing so on another thread just then.
import httpx  # noqa: F401  # pyright: ignore[reportUnusedImport]
import openai
from langchain_core.messages import AIMessage
from langchain_openai import ChatOpenAI

from ...store.network import CONNECT_TIMEOUT, http_client
from ..settings import OPENAI_URL, Settings
from .prices import price_of
from .rejections import Rejection
from .retries import RetryableError, retry_after
from .secrets import excerpt, scrub
from .tracing import untraced


@dataclass(frozen=True, kw_only=True)
class Completion:
    """What came back. A count of 0 means that the server gave none."""

    text: str
    cut_off: bool
    refused: bool
    thought: bool
    input_tokens: int
    output_tokens: int


class Chat:
    """The connection to the model server, and the prices of its models."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.prices = {name: price_of(name, settings) for name in set(settings.models.values())}
        url = settings.openai_base_url or OPENAI_URL
        self._http = http_client(openai.DefaultAsyncHttpxClient, url)
        # Whatever is left unsaid here, the library takes from the environment.
        self._client = ChatOpenAI(
            model=settings.model,
            base_url=url,
            api_key=self._key,
            openai_proxy=None,
            http_async_client=self._http,
            timeout=openai.Timeout(None, connect=CONNECT_TIMEOUT),
            max_retries=0,
            use_responses_api=False,
            disable_streaming=True,
            cache=False,
        )

    async def complete(
        self, model: str, messages: list[tuple[str, str]], parameters: dict[str, Any]
    ) -> Completion:
        """Send one request, or raise Rejection or RetryableError. The caller sets the timeout."""
        try:
            with untraced():
                message = await self._client.ainvoke(
                    messages, {"callbacks": []}, model=model, extra_body=parameters
                )
        except openai.APIStatusError as error:
            wait = retry_after(error.response.headers)
            raise self._rejection(error.status_code, error.body, wait) from None
        except openai.APIConnectionError as error:
            raise self._lost(error) from None
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            # The library trips over a 200 that holds an error, or anything but a completion.
            body: Any = error.args[0] if error.args else ""
            raise self._rejection(_status_within(body), body, None) from None
        return self._completion(message)

    async def aclose(self) -> None:
        """Close the connections."""
        await self._http.aclose()

    async def _key(self) -> str:
        return self._settings.openai_api_key or "none"

    def _completion(self, message: AIMessage) -> Completion:
        finish = message.response_metadata.get("finish_reason")
        if finish == "error":
            raise RetryableError("failed in the middle of its reply")
        usage: Any = message.usage_metadata or {}
        reasoning = usage.get("output_token_details", {}).get("reasoning")
        return Completion(
            text=scrub(message.text, self._settings),
            cut_off=finish in ("length", "max_tokens", "model_length"),
            refused=finish == "content_filter" or bool(message.additional_kwargs.get("refusal")),
            thought=bool(reasoning) or "<think" in message.text,
            input_tokens=usage.get("input_tokens", 0),
            output_tokens=usage.get("output_tokens", 0),
        )

    def _rejection(self, status: int, body: Any, wait: float | None) -> Rejection:
        detail = scrub(json.dumps(body, default=str), self._settings)
        said = cast(Any, body).get("message", detail) if isinstance(body, dict) else body
        return Rejection(status, excerpt(str(said or ""), self._settings), detail, wait)

    def _lost(self, error: openai.APIConnectionError) -> RetryableError:
        cause: BaseException = error
        while isinstance(cause, openai.APIError) and cause.__cause__:
            cause = cause.__cause__
        name = type(cause).__name__
        said = excerpt(str(cause), self._settings) or name
        if name.startswith(("Connect", "Proxy")):
            return RetryableError(f"cannot be reached ({said})", "unreachable")
        return RetryableError(f"dropped the connection ({said})")


def _status_within(body: Any) -> int:
    """Return the status that an error inside a 200 names, else that of a bad gateway."""
    error = cast(dict[str, Any], body) if isinstance(body, dict) else {}
    if str(error.get("code")).isdecimal() and 400 <= int(error["code"]) < 600:
        return int(error["code"])
    return 400 if error.get("type") == "invalid_request_error" else 502
