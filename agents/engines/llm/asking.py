"""Asks a model about as many items as fit, and about fewer when the server says they do not."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, Self, TypeVar

from ...events import Agent
from ...middleware.errors import TooLarge
from ...middleware.model import Model
from ...middleware.tokens import estimate
from ...together import together
from .prompt_format import Prompt
from .prompts import prompt
from .replies import Reply

Item = TypeVar("Item")
Shown = TypeVar("Shown")
Answer = TypeVar("Answer", bound=Reply)

_LEAST_OUTPUT = 250


@dataclass(frozen=True, kw_only=True)
class Step(Generic[Answer]):
    """One kind of request to a model.

    Attributes:
        name: Its file in `prompts`.
        max_input: The tokens that its prompt may take, however large the model's context is.
        max_output: The tokens that its reply may take.
        for_report: It may spend the part of the budget that is kept back for the report.
    """

    name: str
    agent: Agent
    reply: type[Answer]
    max_input: int
    max_output: int
    for_report: bool = False

    def sized(self, tokens: int) -> Self:
        """Allow the reply only about so many tokens, for a budget must cover its worst case."""
        return replace(self, max_output=min(self.max_output, _LEAST_OUTPUT + tokens))

    async def ask(
        self,
        model: Model,
        items: Sequence[Item],
        lay_out: Callable[[Sequence[Item]], Prompt[Shown]],
    ) -> tuple[Prompt[Shown], Answer]:
        """Ask about the first items that fit, and leave out the rest."""
        _, shown, answer = await self._ask_first(model, items, lay_out)
        return shown, answer

    async def ask_in_parts(
        self,
        model: Model,
        items: Sequence[Item],
        lay_out: Callable[[Sequence[Item]], Prompt[Shown]],
    ) -> list[tuple[Prompt[Shown], Answer]]:
        """Ask about all the items, side by side in as many requests as that takes."""

        async def ask_all(rest: Sequence[Item]) -> list[tuple[Prompt[Shown], Answer]]:
            count, shown, answer = await self._ask_first(model, rest, lay_out)
            return [(shown, answer), *(await ask_all(rest[count:]) if rest[count:] else ())]

        answers = await together(map(ask_all, self.split(model, items, lay_out)))
        return [part for parts in answers for part in parts]

    def room(self, model: Model) -> int:
        """Return the tokens that a prompt may take beside the instructions and the reply."""
        free = model.room(self.agent, self.max_output) - estimate(prompt(self.name))
        return min(free, self.max_input)

    def split(
        self,
        model: Model,
        items: Sequence[Item],
        lay_out: Callable[[Sequence[Item]], Prompt[Shown]],
    ) -> list[Sequence[Item]]:
        """Cut the items into runs that each fit a prompt."""
        runs: list[Sequence[Item]] = []
        while items:
            runs.append(fitting(items, lay_out, self.room(model)))
            items = items[len(runs[-1]) :]
        return runs

    async def _ask_first(
        self,
        model: Model,
        items: Sequence[Item],
        lay_out: Callable[[Sequence[Item]], Prompt[Shown]],
    ) -> tuple[int, Prompt[Shown], Answer]:
        system = prompt(self.name)
        while True:
            items = fitting(items, lay_out, self.room(model))
            shown = lay_out(items)
            try:
                answer = await model.ask(
                    self.agent,
                    system,
                    shown.text,
                    self.reply,
                    max_output=self.max_output,
                    for_report=self.for_report,
                )
            except TooLarge:
                if len(items) <= 1:
                    raise
                # The new room may still be too generous, so shrink in any case.
                items = items[: len(items) * 2 // 3]
            else:
                return len(items), shown, answer


def fitting(
    items: Sequence[Item], lay_out: Callable[[Sequence[Item]], Prompt[Shown]], tokens: int
) -> Sequence[Item]:
    """Return the first items whose prompt takes no more than so many tokens, and at least one."""
    if estimate(lay_out(items).text) <= tokens:
        return items
    counts = range(1, len(items) + 1)
    count = bisect_right(counts, tokens, key=lambda n: estimate(lay_out(items[:n]).text))
    return items[: max(count, 1)]
