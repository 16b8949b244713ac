"""One model's token limits, as configured and as learnt from its server."""

from dataclasses import dataclass, field

# For the date, the schema, the chat template and the note that asks again.
FRAMING = 700
THINKING = 4000
_USUAL_CONTEXTS = tuple(2**power for power in range(11, 18))


@dataclass
class Capacity:
    """One model's limits, in tokens.

    Attributes:
        context: The most in one call, reply included.
        largest_prompt: Is below the smallest prompt that the server has refused or truncated.
        largest_output: The highest output limit that the server accepts.
        thinking: Is added to each reply's limit once the model is seen to think.
        density: The most tokens that the server may count for each one estimated.
        longest_overrun: The longest reply that went past its limit.
    """

    context: int
    largest_prompt: int
    largest_output: int
    thinking: int = 0
    density: float = 1.15
    longest_overrun: int = 0
    _estimates: dict[int, int] = field(default_factory=dict[int, int])
    _truncations: set[int] = field(default_factory=set[int])

    def output(self, wanted: int) -> int:
        """Return the limit for a reply, which leaves at least half of the context."""
        return min(wanted + self.thinking, self.context // 2, self.largest_output)

    def larger_output(self, wanted: int, prompt: int) -> int:
        """Return up to twice that limit, as far as the prompt leaves room."""
        usual = self.output(wanted)
        return max(usual, min(2 * usual, self.context - prompt - prompt // 4, self.largest_output))

    def room(self, wanted: int) -> int:
        """Return how many estimated tokens of prompt fit beside a reply."""
        free = self.context - self.output(wanted) - min(FRAMING, self.context // 8)
        return min(free, self.largest_prompt)

    def note_overflow(self, prompt: int, wanted: int, limit: int | None) -> None:
        """Lower the limits after an overflow, so that the same request is never sent again."""
        if limit and limit < self.context:
            sent, self.context = self.output(wanted), limit
            if prompt > self.room(wanted) or self.output(wanted) < sent:
                return
        self.largest_prompt = min(self.largest_prompt, prompt * 2 // 3)

    def note_input(self, estimated: int, counted: int) -> None:
        """Raise later worst cases if the server counts more input than was estimated."""
        # In a short prompt the chat template outweighs the text.
        self.density = max(self.density, counted / max(estimated, FRAMING))

    def note_output(self, limit: int, counted: int, thinking: int) -> None:
        """Leave room for as much thinking again, and notice a server that ignores the limit."""
        self.thinking = max(self.thinking, thinking * 3 // 2)
        if counted > limit:
            self.longest_overrun = max(self.longest_overrun, counted)

    def note_truncation(self, prompt: int, counted: int) -> bool:
        """Return whether the server silently cut the prompt, and if so lower the limits."""
        if counted not in self._truncations and not self._looks_truncated(prompt, counted):
            return False
        self._truncations.add(counted)
        self.context = min(self.context, 2 * counted)
        fits = counted - counted // 8
        self.largest_prompt = min(self.largest_prompt, fits if prompt > fits else prompt * 2 // 3)
        return True

    def _looks_truncated(self, prompt: int, counted: int) -> bool:
        # A low count alone proves nothing: the estimate is far too high for some scripts.
        if counted < _USUAL_CONTEXTS[0] // 2 or prompt <= counted * 1.25:
            return False
        # Servers cut to the context size. Ollama cuts to half of it, plus 2.
        sizes = (*_USUAL_CONTEXTS, self.context)
        if any(0 <= size - counted <= 2 or counted == size // 2 + 2 for size in sizes):
            return True
        # With any other size, prompts of clearly different lengths get the same count.
        return abs(self._estimates.setdefault(counted, prompt) - prompt) > prompt * 0.15
