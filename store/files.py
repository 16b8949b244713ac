"""Atomic file writes."""

import os
import shutil
import time
import uuid
from contextlib import suppress
from pathlib import Path

_WAITS = (0.01, 0.05, 0.2)  # Seconds. Windows cannot replace a file while another process reads it.


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace a file's content in one step. A private file stays private."""
    temporary = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with temporary.open("wb") as file:
            with suppress(OSError):  # The file is new, or the file system has no permissions.
                shutil.copymode(path, temporary)
            file.write(content.encode() if isinstance(content, str) else content)
        _replace(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)


def _replace(temporary: Path, path: Path) -> None:
    for seconds in _WAITS:
        with suppress(PermissionError):
            return os.replace(temporary, path)
        time.sleep(seconds)
    os.replace(temporary, path)
