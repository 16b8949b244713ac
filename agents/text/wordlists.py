"""The word lists in `words/`."""

import tomllib
from functools import cache
from importlib.resources import files


@cache
def word_lists(name: str) -> dict[str, frozenset[str]]:
    """Return each list of `words/NAME.toml`, whose words are parted by white space."""
    text = (files(__package__) / "words" / f"{name}.toml").read_text(encoding="utf-8")
    return {key: frozenset(words.split()) for key, words in tomllib.loads(text).items()}
