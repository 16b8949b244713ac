"""One write, and one query's subgraph, in a large graph against a small one."""

import time
from itertools import product
from statistics import median

from graphresearcher.store import Workspace
from tests.benchmarks.figures import Figure

REPEATS = 19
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


def filled(nodes):
    """Return the id of a new research of this size, its request, and some of its queries."""
    with Workspace().create() as graph:
        request = graph.create_user_request("How many trains?")
        queries = [add_query(graph, request, number) for number in range(nodes // NODES + 1)]
    return graph.id, request, queries[:: len(queries) // REPEATS][:REPEATS]


def measure(data):
    """Open both anew, with nothing cached, and take turns, so that a busy moment slows both."""
    researches = [filled(1_000), filled(100_000)]
    reads, writes = ([], []), ([], [])
    with Workspace().open(researches[0][0]) as small, Workspace().open(researches[1][0]) as large:
        for n, (size, graph) in product(range(REPEATS), enumerate((small, large))):
            _, request, queries = researches[size]
            reads[size].append(timed(graph.get_query_subgraph, queries[n]))
            writes[size].append(timed(add_query, graph, request, -1 - n))
    return [
        Figure(f"{name} at 100,000 nodes", median(times[1]), "ms", median(times[0]), "at 1,000", 2)
        for name, times in (("One write", writes), ("One query's subgraph", reads))
    ]
