"""The word lists in `words/`."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def word_lists(name: str) -> dict[str, frozenset[str]]:
    """Return each list of `words/NAME.toml`, whose words are parted by white space."""
    return {key: frozenset(words.split()) for key, words in _read(name).items()}


@cache
def word_patterns(name: str) -> dict[str, re.Pattern[str]]:
    """Return each array of `words/NAME.toml` as one pattern that ignores case."""
    return {key: re.compile("|".join(options), re.I) for key, options in _read(name).items()}


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((files(str(__package__)) / "words" / f"{name}.toml").read_text("utf-8"))
