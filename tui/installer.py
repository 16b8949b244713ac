"""Installs the local models for the app."""

import asyncio
import os
import sys
from collections.abc import Callable
from contextlib import suppress

from ..agents.settings import Settings, variable


async def install_models(settings: Settings, progress: Callable[[str], None]) -> str | None:
    """Run `models install`, and return its error if it fails. Cancelling ends it.

    It has its own process, since converting a model takes the interpreter and much memory.
    """
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", __package__ or "", "models", "install"),
        env=os.environ | {variable("local_models"): settings.local_models or ""},
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.PIPE,
    )
    assert process.stderr
    last = "The models could not be installed."
    try:
        async for line in process.stderr:
            progress(last := line.decode(errors="replace").strip())
        return last if await process.wait() else None
    finally:
        with suppress(ProcessLookupError):
            process.kill()
