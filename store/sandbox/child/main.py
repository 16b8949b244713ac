"""Answers the one request on stdin: the form and the results to stdout, or a Problem to stderr."""

import json
import os
import sys
import threading
from typing import Any, NoReturn

from pyoxigraph import NamedNode, QueryBoolean, QueryResultsFormat, QueryTriples, RdfFormat, Store

from .parsing import Problem, find_problem

REFUSED = 3


def main() -> NoReturn:
    """Run the request, and end at once if the parent does."""
    request = json.loads(sys.stdin.buffer.readline())
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        problem = find_problem(request["text"], request["prefixes"])
        if not problem and request["store"]:
            _answer(request)
    except (RuntimeError, OSError, ValueError) as error:
        problem = Problem(f"The query failed: {error}")
    if problem:
        os.write(2, json.dumps(problem).encode())
    os._exit(REFUSED if problem else 0)


def _exit_with_parent() -> None:
    os.read(0, 1)  # Returns when the pipe closes, however the parent ended.
    os._exit(1)


def _answer(request: dict[str, Any]) -> None:
    dataset: dict[str, Any] = {
        part: [NamedNode(iri) for iri in iris] for part, iris in request["dataset"].items()
    }
    store = Store.read_only(request["store"])
    result = store.query(request["text"], prefixes=request["prefixes"], **dataset)
    out = sys.stdout.buffer
    if isinstance(result, QueryTriples):
        out.write(b"graph\n")
        result.serialize(out, RdfFormat.N_TRIPLES)
    else:
        out.write(b"ask\n" if isinstance(result, QueryBoolean) else b"select\n")
        result.serialize(out, QueryResultsFormat.JSON)
    out.flush()
