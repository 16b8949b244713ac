"""The clipboard, and opening a source in another program."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from textual.widget import Widget

from ...ontology.errors import UsageError
from ...ontology.text import normalise
from ..messages import ShowMessage
from .text import site, text
from .typed_app import app_of

PLATFORM: str = sys.platform


def copy(sender: Widget, words: str, message: str = "Copied.") -> None:
    """Put text on the clipboard, through the terminal."""
    if not words:
        raise UsageError("There is nothing to copy here.")
    words = normalise(words)
    app_of(sender).copy_to_clipboard(words)
    if PLATFORM == "darwin":  # Its Terminal ignores the clipboard sequence.
        import subprocess

        with suppress(OSError, subprocess.SubprocessError):
            subprocess.run(["pbcopy"], input=words.encode(), timeout=2, check=False)
    sender.post_message(ShowMessage(text(message)))


def safe_address(url: str) -> str:
    """Return the URL of a web page or a local document. Raise UsageError for any other.

    An imported research is untrusted, and opening an arbitrary URL could run a program.
    """
    refusal = UsageError(f"Only web pages and local documents are opened, not {url}")
    try:
        parts = urlsplit(url)
    except ValueError:
        raise refusal from None
    if url.isprintable() and parts.scheme in ("http", "https") and parts.hostname:
        return url
    if parts.scheme != "file" or parts.netloc not in ("", "localhost"):
        raise refusal
    from urllib.request import url2pathname

    from ...agents.documents.files import SUFFIXES

    name = url2pathname(parts.path)
    if "\0" in name or name.replace("\\", "/").startswith("//"):  # Another machine's share.
        raise refusal
    path = Path(os.path.realpath(name))
    if path.suffix.lower() not in SUFFIXES:
        raise refusal
    if not os.path.isfile(path):
        raise UsageError(f"{path} is no longer there. The app still shows its stored text.")
    return path.as_uri()


def open_address(sender: Widget, url: str) -> None:
    """Open a source in the browser, or copy its address where there is no desktop."""
    import webbrowser

    address = safe_address(url)
    desktop = PLATFORM in ("darwin", "win32") or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )
    # Without a desktop the choice would fall on a text browser, which takes over the terminal.
    if desktop and webbrowser.open(address):
        sender.post_message(ShowMessage(text(f"Opened {site(address)}.")))
    else:
        copy(sender, address, f"There is no browser here, so the address was copied: {address}")
