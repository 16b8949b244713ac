"""Replies kept on disk, so that a resumed research pays for nothing twice."""

import json
from pathlib import Path

from ...ontology.text import sha256
from ...store.files import write_atomically
from .log import logger


class Cache:
    """Texts keyed by request. A failure to read or write is only a miss."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, request: object) -> str | None:
        """Return the text stored for a request, which is any JSON value."""
        try:
            digest, _, text = self._path(request).read_bytes().decode().partition("\n")
        except (OSError, UnicodeDecodeError):
            return None
        return text if digest == sha256(text) else None

    def put(self, request: object, text: str) -> None:
        """Store a text atomically."""
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path(request), f"{sha256(text)}\n{text}")
        except OSError as error:
            logger.warning("A reply was not cached: %s", error)

    def _path(self, request: object) -> Path:
        return self._folder / sha256(json.dumps(request, sort_keys=True))[:40]
