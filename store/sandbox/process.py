"""Runs a query in a child process, since Oxigraph cannot stop a running query."""

import json
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import pyoxigraph

from ...ontology.terms import PREFIXES
from ..errors import SparqlError
from .child.main import REFUSED
from .child.parsing import Problem
from .guard import InvalidQueryError

MAX_CHARACTERS = 100_000
MAX_MEMORY = 1024 * 2**20
MAX_ANSWER = 128 * 2**20
_POLL = 0.05  # Seconds.
_NARROW = "Narrow it, or add a LIMIT."

# Isolated, it sees the standard library and these two folders, and never the current one.
_COMMAND = [
    *(sys.executable, "-I", "-S", "-c"),
    "import sys; sys.path += sys.argv[1:]; from child.main import main; main()",
    str(Path(__file__).parent),
    str(Path(pyoxigraph.__file__).parents[1]),
]


class QueryStoppedError(SparqlError):
    """The query was cancelled, or reached a limit of time, memory or size."""


def execute(
    text: str,
    store: Path | None,
    timeout: float,
    cancel: threading.Event | None = None,
    dataset: Mapping[str, Sequence[str]] | None = None,
) -> bytes:
    """Return what the child writes for a query on a snapshot. With no store it only parses."""
    if len(text) > MAX_CHARACTERS:
        raise InvalidQueryError(
            Problem(f"A query may have {MAX_CHARACTERS:,} characters, and this has {len(text):,}.")
        )
    request = {
        "text": text.encode(errors="replace").decode(),
        "prefixes": PREFIXES,
        "store": store and str(store.absolute()),
        "dataset": dataset or {},
    }
    pipe = subprocess.PIPE
    with (
        subprocess.Popen(_COMMAND, stdin=pipe, stdout=pipe, stderr=pipe, cwd=store) as child,
        ThreadPoolExecutor(1) as pool,
    ):
        try:
            reply = pool.submit(_communicate, child, json.dumps(request).encode() + b"\n")
            _supervise(child.pid, reply, timeout, cancel)
            return reply.result()
        finally:
            child.kill()


def _communicate(child: "subprocess.Popen[bytes]", request: bytes) -> bytes:
    assert child.stdin and child.stdout and child.stderr
    with suppress(OSError):  # It has ended already, and its status says why.
        child.stdin.write(request)
        child.stdin.flush()
    output = child.stdout.read(MAX_ANSWER + 1)
    if len(output) > MAX_ANSWER:
        raise QueryStoppedError(f"The answer is larger than {MAX_ANSWER >> 20} MB. {_NARROW}")
    stderr = child.stderr.read().decode(errors="replace")
    if child.wait() == REFUSED:
        raise InvalidQueryError(Problem(*json.loads(stderr.splitlines()[-1])))
    if child.returncode:
        cause = stderr.strip().rpartition("\n")[2] or f"status {child.returncode}"
        raise SparqlError(
            f"The query crashed its process ({cause}), as very deep nesting does. "
            "Simplify it. The research is unharmed."
        )
    return output


def _supervise(
    pid: int, reply: Future[bytes], timeout: float, cancel: threading.Event | None
) -> None:
    started = time.monotonic()
    while not wait([reply], _POLL).done:
        elapsed = time.monotonic() - started
        if cancel and cancel.is_set():
            raise QueryStoppedError("The query was cancelled.")
        if elapsed > timeout:
            raise QueryStoppedError(
                f"The query timed out after {timeout:g} s. Narrow it, or raise --timeout."
            )
        # A quick query ends before psutil has to be imported.
        if elapsed > 3 * _POLL and _memory(pid) > MAX_MEMORY:
            raise QueryStoppedError(
                f"The query was stopped at {MAX_MEMORY >> 20:,} MB of memory. {_NARROW}"
            )


def _memory(pid: int) -> int:
    import psutil

    try:
        process = psutil.Process(pid)
        # In a virtual environment on Windows, python.exe only launches the real one.
        family = [process, *(process.children() if psutil.WINDOWS else [])]
        return sum(one.memory_info().rss for one in family)
    except psutil.NoSuchProcess:
        return 0
