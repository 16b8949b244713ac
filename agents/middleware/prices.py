"""What a model's tokens cost, when that is known."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from ..settings import OPENAI_URL, Settings, bare_url


@dataclass(frozen=True)
class Price:
    """US dollars per million tokens."""

    input: float
    output: float

    def of(self, input_tokens: int, output_tokens: int) -> float:
        """Return the cost of a call in US dollars."""
        return (input_tokens * self.input + output_tokens * self.output) / 1e6


def price_of(model: str, settings: Settings) -> Price | None:
    """Return the user's price, else the provider's list price, else None."""
    if settings.input_price is not None and settings.output_price is not None:
        return Price(settings.input_price, settings.output_price)
    url = bare_url(settings.openai_base_url or OPENAI_URL)
    if urlsplit(url).scheme != "https":
        # No listed provider serves plain HTTP, and the list is slow to load.
        return None
    from genai_prices import Usage, calc_price

    try:
        # A small call, because some models cost more per token in very long ones.
        usage = Usage(input_tokens=1000, output_tokens=1000)
        listed = calc_price(usage, model, provider_api_url=url)
    except LookupError:
        return None
    return Price(
        float(listed.input_price * 1000) if settings.input_price is None else settings.input_price,
        float(listed.output_price * 1000)
        if settings.output_price is None
        else settings.output_price,
    )
