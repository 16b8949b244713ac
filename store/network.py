"""How HTTP clients connect: to a model, to the web search and to a triple store."""

from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import urlsplit

from ..ontology.errors import UsageError

T = TypeVar("T")

CONNECT_TIMEOUT = 5.0


def is_local(url: str) -> bool:
    """Whether an address is on this machine."""
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")


def http_client(kind: Callable[..., T], url: str, **options: Any) -> T:
    """Return a client that follows no redirect, and uses no proxy for this machine."""
    try:
        return kind(follow_redirects=False, trust_env=not is_local(url), **options)
    except (ImportError, ValueError, OSError):
        # The library's message can hold the proxy's password.
        raise UsageError(
            "No connection can be set up. Check HTTPS_PROXY, ALL_PROXY, NO_PROXY and "
            "SSL_CERT_FILE. A SOCKS proxy needs `pip install socksio`."
        ) from None
