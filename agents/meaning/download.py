"""Downloads a model's file from the Hugging Face Hub, resuming and checking it."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path

import httpx

from ...ontology.errors import GraphResearcherError
from .catalog import File, Model

_HUB = "https://huggingface.co"
# A short time to connect, so that a machine without a network is told at once.
_TIMEOUT = httpx.Timeout(120, connect=4)


def download(model: Model, file: File, folder: Path, progress: Callable[[int], None]) -> Path:
    """Return the checked file in `folder`. `progress` is told how many bytes are there."""
    hub = os.environ.get("HF_ENDPOINT", _HUB).rstrip("/")
    path = folder / file.name
    path.touch()
    try:
        if path.stat().st_size < file.size:
            url = f"{hub}/{model.repository}/resolve/{model.revision}/{file.name}"
            _append(url, path, file.size, progress)
    except httpx.HTTPError as error:
        refused = isinstance(error, httpx.HTTPStatusError)
        cause = f"status {error.response.status_code}" if refused else type(error).__name__
        raise GraphResearcherError(
            f"{model.repository} could not be fetched from {hub} ({cause}). Check the network and"
            " run `graphresearcher models install` again, which goes on where it stopped. Or copy"
            " the models' folder from another machine, and set GRAPHRESEARCHER_LOCAL_MODELS."
        ) from None
    with path.open("rb") as content:
        intact = hashlib.file_digest(content, "sha256").hexdigest() == file.sha256
    if not intact:
        path.unlink()
        raise GraphResearcherError(
            f"{file.name} of {model.repository} does not have the expected checksum, and was"
            " deleted. Run `graphresearcher models install` again."
        )
    return path


def _append(url: str, path: Path, size: int, progress: Callable[[int], None]) -> None:
    have = path.stat().st_size
    headers = {"Range": f"bytes={have}-"} if have else {}
    with httpx.stream(
        "GET", url, headers=headers, timeout=_TIMEOUT, follow_redirects=True
    ) as reply:
        reply.raise_for_status()
        with path.open("ab" if reply.status_code == 206 else "wb") as out:
            for chunk in reply.iter_bytes():
                out.write(chunk)
                progress(out.tell())
                if out.tell() > size:
                    return
