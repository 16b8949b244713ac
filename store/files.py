"""Writing a file so that it is whole or unchanged."""

import os
import shutil
import time
import uuid
from contextlib import suppress
from pathlib import Path

_WAITS = (0.01, 0.05, 0.2)  # Seconds. Windows replaces no file while another process reads it.


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace a file's content in one step. A private file stays private."""
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("wb") as file:
            with suppress(OSError):  # The file is new, or its disk knows no permissions.
                shutil.copymode(path, draft)
            file.write(content.encode() if isinstance(content, str) else content)
        _replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _replace(draft: Path, path: Path) -> None:
    for seconds in _WAITS:
        with suppress(PermissionError):
            return os.replace(draft, path)
        time.sleep(seconds)
    os.replace(draft, path)
