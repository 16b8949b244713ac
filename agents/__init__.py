"""The four agents and what they work with."""

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .api import acheck, aresearch, check, research

__all__ = ["acheck", "aresearch", "check", "research"]

# ONNX Runtime reads this as it loads. Without it, it reports its use to Microsoft.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


def __getattr__(name: str) -> object:
    """Import the API on first use, so that commands which only read the settings start fast."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import api

    return getattr(api, name)
