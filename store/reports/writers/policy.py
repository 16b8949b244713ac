"""The Content Security Policy of a self-contained page."""

from base64 import b64encode
from hashlib import sha256


def content_policy(style: str, script: str | None = None) -> str:
    """Return a policy that allows exactly this inline style and script, and no request."""
    allowed = {"style-src": style, "script-src": script}
    hashes = (
        f"{directive} 'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
        for directive, text in allowed.items()
        if text
    )
    return "; ".join(["default-src 'none'", "base-uri 'none'", "form-action 'none'", *hashes])
