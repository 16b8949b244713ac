"""One write, and one query's subgraph, in a large graph against a small one."""

import time
from statistics import median

from graphresearcher.store import Workspace
from tests.benchmarks.figures import Figure

REPEATS = 30
STATEMENTS = 10  # For each query. With their quotes, selectors and matches that is 53 nodes.
NODES = 53


def add_query(graph, request, number):
    """Write what a search does: a query, a source, its document, and statements with quotes."""
    lines = [f"Bridge {number} carried {n + 10} trains on day {n}." for n in range(STATEMENTS)]
    text = "\n".join(lines)
    with graph.transaction():
        query = graph.create_query(request, f"How many trains did bridge {number} carry?")
        document = graph.create_document(graph.create_source(f"https://{number}.example/"), text)
        for line in lines:
            quote = graph.create_evidence(document, text.index(line), text.index(line) + len(line))
            graph.create_statement(line, [quote], query=query)
    return query


def timed(action, *arguments):
    started = time.perf_counter()
    action(*arguments)
    return 1000 * (time.perf_counter() - started)


def at(nodes):
    """Return the median times of a write and of a subgraph, with nothing cached."""
    with Workspace().create() as graph:
        request = graph.create_user_request("How many trains?")
        queries = [add_query(graph, request, number) for number in range(nodes // NODES + 1)]
    with Workspace().open(graph.id) as graph:
        chosen = queries[:: max(1, len(queries) // REPEATS)]
        reads = [timed(graph.get_query_subgraph, query) for query in chosen]
        writes = [timed(add_query, graph, request, -n) for n in range(1, REPEATS + 1)]
    return median(writes), median(reads)


def measure(data):
    names = ("One write at 100,000 nodes", "One query's subgraph at 100,000 nodes")
    return [
        Figure(name, large, "ms", small, "the time at 1,000", at_most=2)
        for name, small, large in zip(names, at(1_000), at(100_000), strict=True)
    ]
