"""Tries a model's step, and tells the user when the offline engine has to do it instead."""

from collections.abc import Awaitable
from typing import TypeVar

from ..events import Agent, Event, Listener
from ..middleware.errors import BadReply, OverBudget, TooLarge

Result = TypeVar("Result")

_CAUSES = {
    BadReply: "The model gave no usable reply",
    OverBudget: "The budget allowed no further model call",
    TooLarge: "The request was too large for the model",
}


async def attempt(
    step: Awaitable[Result], listener: Listener, agent: Agent, action: str
) -> Result | None:
    """Return the step's result, or warn that the offline engine does it and return None."""
    try:
        return await step
    except (BadReply, OverBudget, TooLarge) as error:
        warn(listener, agent, _CAUSES[type(error)], action)
        return None


def warn(listener: Listener, agent: Agent, cause: str, action: str) -> None:
    """Say why the offline engine did something."""
    listener(Event(agent, f"{cause}, so the offline engine {action}.", warning=True))
