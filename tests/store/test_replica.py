"""A replica and its owner, joined by queues."""

import threading
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from types import SimpleNamespace

import pytest

from graphresearcher.ontology.errors import GraphResearcherError
from graphresearcher.ontology.records import Query
from graphresearcher.store import Workspace
from graphresearcher.store.replica import Primary, Replica


@pytest.fixture
def pair(tmp_path):
    up, down = SimpleQueue(), SimpleQueue()

    def deliver(queue, side):
        for message in iter(queue.get, None):
            side.receive(message)

    with Workspace().create() as owner:
        request = owner.create_user_request("Why?")
        primary = Primary(owner, tmp_path, down.put)
        with Replica(primary.path, owner.id, up.put) as replica:
            ends = [(up, primary), (down, replica)]
            threads = [threading.Thread(target=deliver, args=end) for end in ends]
            for thread in threads:
                thread.start()
            yield SimpleNamespace(owner=owner, replica=replica, request=request)
            for (queue, _), thread in zip(ends, threads, strict=True):
                queue.put(None)
                thread.join()
        primary.close()


def triples(graph):
    return {str(quad) for quad in graph.reader.match(None, None, None)}


def test_writers_on_both_sides_lose_nothing_and_share_no_position(pair):
    shared = pair.owner.create_query(pair.request, "Shared", origin="plan")

    def write(number):
        graph = (pair.owner, pair.replica)[number % 2]
        graph.create_query(pair.request, f"Query {number}", origin="plan")
        with graph.transaction():
            graph.update_node(shared, reason=f"{graph.require(shared, Query).reason or ''}x")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(40)))
    with pair.replica.transaction():  # Holding the lock, it is up to date.
        assert triples(pair.replica) == triples(pair.owner)
    assert pair.owner.require(shared, Query).reason == "x" * 40
    assert sorted(query.position for query in pair.owner.queries()) == list(range(41))


def test_a_write_that_the_owner_cannot_save_is_made_on_neither_side(pair, monkeypatch):
    def full(*_):
        raise GraphResearcherError("The disk is full.")

    with monkeypatch.context() as patch, pytest.raises(GraphResearcherError, match="is full"):
        patch.setattr(pair.owner, "_apply", full)
        pair.replica.create_query(pair.request, "Lost", origin="plan")
    pair.replica.create_query(pair.request, "Kept", origin="plan")
    for graph in (pair.owner, pair.replica):
        assert [query.text for query in graph.queries()] == ["Kept"]
