"""The default location of the workspace."""

import os
from pathlib import Path

from platformdirs import user_cache_path, user_data_path

APP = "graphresearcher"


def chosen_home() -> Path | None:
    """Return the folder for all data and caches, if the environment names one."""
    if home := os.environ.get("GRAPHRESEARCHER_HOME"):
        return Path(home).expanduser().absolute()
    base = os.environ.get("REPO_BASE_DIR")
    return Path(base).absolute() / f".{APP}" if base else None


def default_home() -> Path:
    """Return the workspace's folder."""
    return chosen_home() or user_data_path(APP, appauthor=False)


def default_cache() -> Path:
    """Return the folder for the default workspace's search indexes."""
    home = chosen_home()
    return home / "cache" if home else user_cache_path(APP, appauthor=False)
