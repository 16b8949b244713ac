"""Runs users' queries: read-only, on a snapshot, in a process that can be stopped."""

import threading
from collections.abc import Callable, Mapping, Sequence

from ..errors import SparqlError
from ..sandbox.process import execute
from ..workspace import Workspace
from .answers import Answer
from .everything import snapshot_of_all

TIMEOUT = 30.0


def run_query(
    workspace: Workspace,
    research_id: str | None,
    text: str,
    *,
    everything: bool = False,
    timeout: float = TIMEOUT,
    cancel: threading.Event | None = None,
    dataset: Mapping[str, Sequence[str]] | None = None,
    tell: Callable[[str], None] | None = None,
) -> Answer:
    """Answer a query on one research, or on all. It blocks, and raises SparqlError.

    `dataset` may give the IRIs of the `default_graph` and the `named_graphs`. `tell` is given
    the reason for a long wait.
    """
    with (
        snapshot_of_all(workspace, cancel, tell) if everything else workspace.snapshot(research_id)
    ) as store:
        return Answer.read(execute(text, store, timeout, cancel, dataset))


def query_error(text: str) -> str | None:
    """Return why a query would be refused, or None if it can run."""
    try:
        execute(text, None, TIMEOUT)
    except SparqlError as error:
        return str(error)
    return None
