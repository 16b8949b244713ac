"""One request to an OpenAI-compatible server. Importing this module takes seconds."""

import asyncio
import json
from typing import Any, cast

# On each request openai looks into httpx if anyone has begun to import it, and fails when the web
# search is doing so on another thread just then.
import httpx  # noqa: F401  # pyright: ignore[reportUnusedImport]
import openai
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatResult
from langchain_openai import ChatOpenAI

from ...store.network import CONNECT_TIMEOUT, http_client
from ..settings import OPENAI_URL, Settings
from .calls import Completion
from .prices import price_of
from .rejections import Rejection
from .retries import RetryableError, retry_after
from .secrets import excerpt, scrub
from .tracing import untraced


class _ChatModel(ChatOpenAI):
    """Keeps the reasoning text that some servers send, which the base class drops."""

    def _create_chat_result(self, response: Any, generation_info: Any = None) -> ChatResult:
        result = cast(ChatResult, cast(Any, super())._create_chat_result(response, generation_info))
        for choice, generation in zip(response.choices, result.generations, strict=True):
            sent = (
                getattr(choice.message, name, "") for name in ("reasoning_content", "reasoning")
            )
            reasoning = next((text for text in sent if text and isinstance(text, str)), "")
            generation.message.additional_kwargs["reasoning_text"] = reasoning.strip()
        return result


class Chat:
    """The connection to the model server, and the prices of its models."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.prices = {name: price_of(name, settings) for name in set(settings.models.values())}
        url = settings.openai_base_url or OPENAI_URL
        self._http = http_client(openai.DefaultAsyncHttpxClient, url)
        # The library takes any option that is not given here from the environment.
        self._client = _ChatModel(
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
        """Send one request, or raise Rejection or RetryableError."""
        seconds = self._settings.model_timeout
        try:
            with untraced():
                async with asyncio.timeout(seconds):
                    message = await self._client.ainvoke(
                        messages, {"callbacks": []}, model=model, extra_body=parameters
                    )
        except TimeoutError:
            raise RetryableError(f"did not answer in {seconds:g} s", "timeout") from None
        except openai.APIStatusError as error:
            wait = retry_after(error.response.headers)
            raise self._rejection(error.status_code, error.body, wait) from None
        except openai.APIConnectionError as error:
            raise self._connection_error(error) from None
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            # The library raises these for a 200 that holds an error, or anything but a completion.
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
        text, reasoning = message.text, message.additional_kwargs["reasoning_text"]
        if not text.strip() and reasoning.startswith("{") and reasoning.endswith("}"):
            # Given a schema, LM Studio files some models' whole reply as reasoning.
            text, reasoning = reasoning, ""
        usage: Any = message.usage_metadata or {}
        prompt, generated, thinking = _counts(usage)
        return Completion(
            text=scrub(text, self._settings),
            cut_off=finish in ("length", "max_tokens", "model_length"),
            refused=finish == "content_filter" or bool(message.additional_kwargs.get("refusal")),
            thought=bool(thinking or reasoning) or "<think" in text,
            input_tokens=prompt,
            output_tokens=generated,
            thinking_tokens=thinking,
            cache_read_tokens=_detail(usage, "input_token_details", "cache_read"),
            cache_write_tokens=_detail(usage, "input_token_details", "cache_creation"),
        )

    def _rejection(self, status: int, body: Any, wait: float | None) -> Rejection:
        detail = scrub(json.dumps(body, default=str), self._settings)
        return Rejection(status, excerpt(_message(body) or "", self._settings), detail, wait)

    def _connection_error(self, error: openai.APIConnectionError) -> RetryableError:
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


def _message(body: Any) -> str | None:
    """Return the message of an error's body. Gemini wraps it in a list."""
    match body:
        case {"message": inner} | {"error": inner} | [inner]:
            return _message(inner)
        case _:
            return body and str(body)


def _counts(usage: Any) -> tuple[int, int, int]:
    """Return the tokens of the prompt, of all that was generated, and of the thinking in that."""
    prompt, reply = usage.get("input_tokens", 0), usage.get("output_tokens", 0)
    thinking = _detail(usage, "output_token_details", "reasoning")
    # Gemini counts the thinking only in the total.
    unlisted = max(0, usage.get("total_tokens", 0) - prompt - reply)
    if unlisted and not prompt:
        return 0, 0, thinking  # How the total divides is unknown.
    if thinking > reply:  # So the reply's count leaves it out.
        unlisted = max(unlisted, thinking)
    return prompt, reply + unlisted, max(unlisted, thinking)


def _detail(usage: Any, group: str, name: str) -> int:
    """Return one count of a usage. The library puts the service tier before its name."""
    return sum(count for key, count in usage.get(group, {}).items() if key.endswith(name))
