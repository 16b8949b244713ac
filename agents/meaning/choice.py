"""Chooses the way of reading."""

from functools import cache
from pathlib import Path

from ..settings import Settings
from .base import Meaning
from .catalog import missing_models, models_folder
from .plain import PlainMeaning


def choose_meaning(settings: Settings) -> Meaning:
    """Return the local models if they are installed, and else plain reading. It never downloads."""
    folder = models_folder(settings)
    return PlainMeaning() if folder is None or missing_models(folder) else _local(folder)


@cache
def _local(folder: Path) -> Meaning:
    """Share the loaded models between a process's researches."""
    from .local import LocalMeaning

    return LocalMeaning(folder)
