"""The words that code writes into a report, in the report's language."""

import re
import tomllib
from functools import cache
from pathlib import Path


@cache
def _languages(path: Path) -> dict[str, dict[str, str]]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


class Phrasebook:
    """One language's table of a TOML file. A missing language falls back to English."""

    def __init__(self, path: Path, language: str | None) -> None:
        languages = _languages(path)
        code = re.split("[-_]", language or "")[0].lower()
        self._phrases = languages.get(code, languages["en"])

    def __call__(self, name: str, /, **values: object) -> str:
        """Return a phrase with its placeholders filled."""
        return self._phrases[name].format(**values)
