"""Keeps LangChain and LangGraph from uploading prompts and state to LangSmith."""

import os
from contextlib import AbstractContextManager

from langsmith.run_helpers import tracing_context  # pyright: ignore[reportUnknownVariableType]


def untraced() -> AbstractContextManager[None]:
    """Return a context in which nothing is traced, whatever the environment says."""
    # These variables of an old tracer only make LangChain raise when tracing is off.
    for retired in ("LANGCHAIN_TRACING", "LANGCHAIN_HANDLER"):
        os.environ.pop(retired, None)
    return tracing_context(enabled=False)
