"""What the app remembers between starts."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..store.files import write_atomically

_HISTORY = 100


class Preferences:
    """The theme and the SPARQL history. Errors in reading or writing the file are ignored."""

    def __init__(self, home: Path) -> None:
        self._path = home / "app.json"

    @property
    def theme(self) -> str | None:
        """The theme that was chosen last."""
        theme = self._read().get("theme")
        return theme if isinstance(theme, str) else None

    @property
    def history(self) -> list[str]:
        """The SPARQL queries that were run, the latest first."""
        match self._read().get("history"):
            case [*queries]:
                return [one for one in queries if isinstance(one, str)]
            case _:
                return []

    def remember_theme(self, theme: str) -> None:
        """Keep the theme for the next start."""
        self._write(theme=theme)

    def remember_query(self, query: str) -> None:
        """Put a query at the head of the history."""
        self._write(history=[*dict.fromkeys([query, *self.history])][:_HISTORY])

    def _read(self) -> dict[str, Any]:
        with suppress(OSError, ValueError, TypeError):
            return {**json.loads(self._path.read_bytes())}
        return {}

    def _write(self, **values: object) -> None:
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path, json.dumps(self._read() | values, indent=1))
