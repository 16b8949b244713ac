"""What a run has learnt about how much one model takes and gives."""

from dataclasses import dataclass

# For the date, the schema, the chat template and the note that asks again.
FRAMING = 700
THINKING = 4000
_USUAL_CONTEXTS = (2048, 4096, 8192, 16384)


@dataclass
class Capacity:
    """One model's limits, in tokens.

    Attributes:
        context: The most in one call, reply included.
        largest_prompt: Is below the smallest prompt that the server has refused.
        thinking: What is added to each reply's allowance once the model is seen to think.
        density: The most tokens that the server may count for each one estimated.
    """

    context: int
    largest_prompt: int
    thinking: int = 0
    density: float = 1.15

    def output(self, wanted: int) -> int:
        """Return the allowance for a reply, which leaves at least half of the context."""
        return min(wanted + self.thinking, self.context // 2)

    def room(self, wanted: int) -> int:
        """Return how many estimated tokens of prompt fit beside a reply."""
        free = self.context - self.output(wanted) - min(FRAMING, self.context // 8)
        return min(free, self.largest_prompt)

    def refused(self, prompt: int, wanted: int, limit: int | None) -> None:
        """Learn from an overflow, so that the same request is never sent again."""
        if limit and limit < self.context:
            sent, self.context = self.output(wanted), limit
            if prompt > self.room(wanted) or self.output(wanted) < sent:
                return
        self.largest_prompt = min(self.largest_prompt, prompt * 2 // 3)

    def counted(self, estimated: int, real: int) -> None:
        """Learn from a server's count, so that later worst cases are not too low."""
        # In a short prompt the chat template outweighs the text.
        self.density = max(self.density, real / max(estimated, FRAMING))


def was_truncated(estimated: int, real: int) -> bool:
    """Whether a server, without saying so, cut a prompt down to exactly its context size."""
    return estimated > real * 1.25 and any(0 <= size - real <= 2 for size in _USUAL_CONTEXTS)
