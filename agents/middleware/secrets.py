"""Keeps keys out of everything that is shown or stored, for servers echo them."""

from base64 import b64encode
from collections.abc import Iterator
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from ...ontology.text import one_line
from ..settings import NAMES, Settings


def scrub(text: str, settings: Settings) -> str:
    """Return the text without the settings' keys and passwords."""
    for secret in sorted(filter(_is_secret, _credentials(settings)), key=len, reverse=True):
        for spelling in (secret, quote(secret, safe=""), secret.replace("/", "\\/")):
            text = text.replace(spelling, "[hidden]")
    return text


def excerpt(text: str, settings: Settings) -> str:
    """Return a server's words as one short line that is safe to show."""
    line = scrub(one_line(text), settings)
    return line if len(line) <= 300 else f"{line[:300]}…"


def _credentials(settings: Settings) -> Iterator[str]:
    yield from filter(None, (getattr(settings, name) for name in NAMES if name.endswith("_key")))
    for url in filter(None, (getattr(settings, name) for name in NAMES if name.endswith("_url"))):
        parts = urlsplit(str(url))
        if parts.username or parts.password:
            user, password = unquote(parts.username or ""), unquote(parts.password or "")
            yield password or user
            yield b64encode(f"{user}:{password}".encode()).decode()
        for name, value in parse_qsl(parts.query):
            if name.lower().endswith(("key", "token")):
                yield value


def _is_secret(value: str) -> bool:
    # Local servers take placeholders such as "none", and replacing those would falsify quotes.
    keylike = value.startswith(("sk-", "tvly-")) or any(map(str.isdigit, value))
    return len(value) >= (6 if keylike else 12)
