"""No kill, signal, full disk or second process loses work."""

import random
import signal
import sys
import threading
from collections import Counter
from functools import partial

import pytest

from graphresearcher.store import Workspace
from tests.support import hub
from tests.support import kill_scenarios as scenarios
from tests.support.commands import assert_sound, asserted, wording
from tests.support.kills import kill, kill_after
from tests.support.processes import Child, fill_disk, signalled
from tests.support.research import QUESTION, write_corpus

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It sends POSIX signals.")


def contents(name):
    """How many nodes of each class a research has."""
    with Workspace().read(name) as graph:
        return Counter(type(node).__name__ for node in graph.search_nodes())


def assert_resumes(command, docs):
    (listed,) = command("list", "--json").json
    assert listed["status"] == "interrupted"
    assert_sound()
    resumed = command("resume", "--json").json
    whole = command("research", QUESTION, "--docs", docs, "--name", "whole", "--json").json
    assert (resumed["status"], wording(resumed)) == ("done", wording(whole))
    assert contents(resumed["id"]) == contents("whole")
    assert_sound(resumed["id"], shacl=False)


@pytest.mark.parametrize("seed", range(0, 17, 4))
def test_a_killed_research_resumes_and_pays_for_nothing_twice(command, docs, serve_model, seed):
    server, chance = serve_model(), random.Random(seed)
    child = Child(
        *("research", QUESTION, "--docs", docs),
        act=partial(signalled, signal.SIGKILL),
        at=3 + seed,  # The research makes about 19 commits, and is listed after the second.
        wait=chance.uniform(0, 0.01) if seed < 10 else 0,
    )
    assert child.finish()[0] == -signal.SIGKILL
    workspace = Workspace()
    cached = len(list(workspace.folder(workspace.find().id).cache.glob("[!.]*")))
    before = len(server.requests)
    assert_resumes(command, docs)
    whole = command("report", "--format", "json").json["usage"]["model_calls"]
    assert len(server.requests) - before - whole == whole - cached


@pytest.mark.parametrize("name", ["research", "grid", "edit", "refresh"])
def test_a_kill_at_a_seeded_moment_loses_nothing(docs, name):
    scenario = getattr(scenarios, name)(docs, QUESTION)
    for seed in range(2):
        scenario.check(kill(scenario, random.Random(seed)), shacl=False)


@pytest.mark.parametrize("name", ["correction", "ruling"])
def test_the_report_follows_a_change_that_was_saved_just_before_a_kill(docs, name):
    scenario = getattr(scenarios, name)(docs, QUESTION)
    scenario.check(kill_after(scenario, "committed"), shacl=False)


@pytest.mark.parametrize(
    "start",
    [("research", QUESTION), ("compare", "--row", "Varn bridge", "--column", "What did it cost?")],
)
def test_a_refresh_that_is_killed_after_it_finds_a_conflict_has_disclosed_it(command, docs, start):
    (docs / "gazette.md").unlink()
    assert command(*start, "--docs", docs, "--json").json["conflicts"] == []
    write_corpus(docs)
    scenario = scenarios.Scenario("refresh")
    scenario.check(kill_after(scenario, "committed", "#Conflict>"), shacl=False)


def test_a_round_that_is_killed_while_a_model_reads_goes_on_with_the_same_calls(
    serve_model, monkeypatch
):
    serve_model()
    monkeypatch.setenv("GRAPHRESEARCHER_CONTEXT_TOKENS", "8000")
    scenario = scenarios.research(scenarios.EXAMPLE, scenarios.QUESTION)
    assert sum("#Reading>" in update for update in scenario.whole.details("begun")) > 1
    scenario.check(kill_after(scenario, "committed", "#Reading>"), shacl=False)


def test_the_check_notices_a_lost_commit(docs):
    scenario = scenarios.ruling(docs, QUESTION)
    killed = kill_after(scenario, "committed")
    scenario.reset()
    with pytest.raises(AssertionError, match="not what had been committed"):
        scenario.check(killed)


def test_a_research_that_was_never_listed_keeps_no_index_alive(docs):
    kill_after(scenarios.research(docs, QUESTION), "begun", "UserRequest")
    assert Workspace().list_researches() == []
    assert Workspace().used_indexes() == set()


def test_a_killed_install_goes_on_and_leaves_nothing_over():
    with hub.install() as scenario:
        scenario.check(kill_after(scenario, "said", "50%"))
        scenario.check(kill_after(scenario, "os.rename", delay=0.05))


def test_ctrl_c_says_how_to_go_on(command, docs):
    act = partial(signalled, signal.SIGINT)
    status, said = Child("research", QUESTION, "--docs", docs, act=act, at=8).finish()
    assert status == 130 and "graphresearcher resume" in said and "Traceback" not in said
    assert_resumes(command, docs)


def test_a_closed_terminal_leaves_a_research_to_resume(command, docs):
    act = partial(signalled, signal.SIGHUP)
    assert Child("research", QUESTION, "--docs", docs, act=act, at=8).finish()[0] != 0
    assert_resumes(command, docs)


@pytest.mark.parametrize("at", [5, 9, 13])
def test_a_full_disk_is_named_and_loses_nothing(command, docs, at):
    status, said = Child("research", QUESTION, "--docs", docs, act=fill_disk, at=at).finish()
    assert status == 1 and "disk space" in said and "Traceback" not in said
    assert_resumes(command, docs)


def test_researches_run_side_by_side_on_one_folder(command, docs):
    children = [Child("research", QUESTION, "--docs", docs, "--name", n) for n in "abc"]
    assert [child.finish()[0] for child in children] == [0, 0, 0]
    assert contents("a") == contents("b") == contents("c")
    assert "€412 million" in asserted(command("report", "--format", "json").json)


def test_a_second_writer_is_told_who_holds_it_and_readers_go_on(command, docs, serve_model):
    asked, go_on = threading.Event(), threading.Event()

    def held(_, reply):
        asked.set()
        go_on.wait(60)
        return reply

    serve_model(plan=held)
    child = Child("research", QUESTION, "--docs", docs)
    assert asked.wait(60)
    try:
        refused = command("resume")
        assert refused.status == 1 and f"process {child.pid}" in refused.err
        assert command("list", "--json").json[0]["status"] == "running"
        assert QUESTION in command("export").out
    finally:
        go_on.set()
    assert child.finish()[0] == 0
