from concurrent.futures import ThreadPoolExecutor, wait

from graphresearcher.store import Workspace
from graphresearcher.tui.read_gate import ReadGate


def test_a_closed_gate_holds_back_only_the_reads_of_other_threads(monkeypatch):
    monkeypatch.setattr("graphresearcher.tui.read_gate._MAX_WAIT", 3600)
    gate = ReadGate()
    with Workspace().create() as graph, ThreadPoolExecutor(1) as pool:
        graph.create_user_request("Why?")
        graph.reader.before_read = gate.wait
        gate.close()
        read = pool.submit(graph.requests)
        is_held = not wait([read], timeout=0.05).done
        own = graph.requests()
        gate.open()
        assert is_held and read.result() == own and own[0].question == "Why?"
