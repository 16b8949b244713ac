"""Installs and removes the local models."""

import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock, Timeout

from ...ontology.errors import GraphResearcherError
from .catalog import MODELS, Model
from .download import download

_ROOM = 5  # Free bytes needed for each byte downloaded: a model is written thrice, and may double.

Progress = Callable[[str], None]


def install(folder: Path, progress: Progress) -> None:
    """Install the missing models. After an interruption, it goes on from what was downloaded."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "install.lock", timeout=0):
            for model in MODELS:
                if not model.path(folder).is_dir():
                    _install(model, folder, progress)
                # Also for a model that is there, in case a kill came just after it was finished.
                shutil.rmtree(_partial(model, folder), ignore_errors=True)
    except Timeout:
        raise GraphResearcherError(
            "Another process is installing the models. Wait for it."
        ) from None
    except OSError as error:
        raise GraphResearcherError(_no_room(folder, error.strerror or str(error))) from None


def remove(folder: Path) -> None:
    """Delete the models, also those of other revisions, and nothing else that the folder holds."""
    for model in MODELS:
        for path in folder.glob(f"{model.task}-{'[0-9a-f]' * 8}-[0-9]*"):
            shutil.rmtree(path)


def _install(model: Model, folder: Path, progress: Progress) -> None:
    """Build a model beside its place, and move it there when it is complete."""
    partial = _partial(model, folder)
    built = partial / "built"
    shutil.rmtree(built, ignore_errors=True)
    needed = _ROOM * model.size - sum(path.stat().st_size for path in partial.glob("*"))
    if (free := shutil.disk_usage(folder).free) < needed:
        cause = f"{needed / 1e6:,.0f} MB are needed for a while, and {free / 1e6:,.0f} MB are free"
        raise GraphResearcherError(_no_room(folder, cause))
    partial.mkdir(exist_ok=True)

    def downloaded(size: int) -> None:
        share = 10 * (10 * size // model.weights.size)
        progress(f"Downloading {model.repository}: {share}% of {model.size / 1e6:.0f} MB")

    tokenizer = download(model, model.tokenizer, partial, lambda _: None)
    weights = download(model, model.weights, partial, downloaded)

    progress(f"Converting {model.repository}")
    from .convert import convert

    built.mkdir()
    convert(model, weights, built)
    shutil.copy(tokenizer, built)
    built.rename(model.path(folder))


def _partial(model: Model, folder: Path) -> Path:
    return Path(f"{model.path(folder)}.partial")


def _no_room(folder: Path, cause: str) -> str:
    return (
        f"The models cannot be written to {folder}: {cause}. Free some disk space, or set"
        " GRAPHRESEARCHER_LOCAL_MODELS to another folder."
    )
