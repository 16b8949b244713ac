"""Completions for the fields of the form."""

import os
import re

from textual.suggester import Suggester

from ...agents.search import registry


class PathSuggester(Suggester):
    """Completes the last path of a list."""

    def __init__(self) -> None:
        super().__init__(use_cache=False, case_sensitive=True)

    async def get_suggestion(self, value: str) -> str | None:
        """Complete the value with the first matching file name."""
        folder, start = os.path.split(os.path.expanduser(value.rpartition(",")[2].lstrip()))
        try:
            names = os.listdir(folder or ".")
        except (OSError, ValueError):
            return None
        fitting = (one for one in names if one.startswith(start) and (start or one[0] != "."))
        if not (name := min(fitting, default="")) or not name.isprintable():
            return None
        return value + name[len(start) :] + os.sep * os.path.isdir(os.path.join(folder, name))


class BackendSuggester(Suggester):
    """Completes the last name of a list of back ends."""

    def __init__(self) -> None:
        super().__init__(case_sensitive=True)

    async def get_suggestion(self, value: str) -> str | None:
        """Return the text with the first name that fits."""
        start = re.split(r"[\s,]", value)[-1]
        fitting = (name for name in registry.names() if start and name.startswith(start))
        return next((value + name[len(start) :] for name in fitting), None)
