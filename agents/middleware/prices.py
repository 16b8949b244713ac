"""What a model's tokens cost, when that is known."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from ..settings import OPENAI_URL, Settings, bare_url


@dataclass(frozen=True)
class Price:
    """US dollars per million tokens. Input has other prices when a prompt cache is used."""

    input: float
    output: float
    cache_read: float
    cache_write: float

    def of(self, input_tokens: int, output_tokens: int, read: int = 0, written: int = 0) -> float:
        """Return a call's cost in US dollars. `input_tokens` includes the cached ones."""
        uncached = max(0, input_tokens - read - written)
        cached = read * self.cache_read + written * self.cache_write
        return (uncached * self.input + cached + output_tokens * self.output) / 1e6

    def at_most(self, input_tokens: int, output_tokens: int) -> float:
        """Return the most that a call can cost, whatever the cache does."""
        written = input_tokens if self.cache_write > self.input else 0
        return self.of(input_tokens, output_tokens, written=written)


def price_of(model: str, settings: Settings) -> Price | None:
    """Return the user's price, else the provider's list price, else None."""
    own_input, own_output = settings.input_price, settings.output_price
    if own_input is not None and own_output is not None:
        return Price(own_input, own_output, own_input, own_input)
    url = bare_url(settings.openai_base_url or OPENAI_URL)
    if urlsplit(url).scheme != "https":
        # No listed provider serves plain HTTP, and the list is slow to load.
        return None
    from genai_prices import Usage, calc_price

    def listed(own: float | None, **tokens: int) -> float:
        if own is not None:
            return own
        cost = calc_price(Usage(**tokens), model, provider_api_url=url)
        return float((cost.input_price + cost.output_price) * 1000)

    try:
        # A small call, because some models cost more per token in very long ones.
        return Price(
            listed(own_input, input_tokens=1000),
            listed(own_output, output_tokens=1000),
            listed(own_input, input_tokens=1000, cache_read_tokens=1000),
            listed(own_input, input_tokens=1000, cache_write_tokens=1000),
        )
    except LookupError:
        return None
