"""Kills a command between two of its steps, and checks that nothing is lost.

A step is the start or the end of a commit, a rename, the removal of a folder, or a line for the
user. The command tells this process of each. After the chosen step it goes on, but waits before
the next, so a kill never comes after the work is over, however busy the machine is.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
from dataclasses import dataclass
from functools import partial

from graphresearcher.store.reading import GraphReader
from graphresearcher.store.transaction import Transaction
from tests.support.processes import Child


@dataclass(frozen=True)
class Step:
    kind: str
    detail: str
    time: float


@dataclass(frozen=True)
class Trace:
    """What a command did, until it ended or was killed."""

    steps: list[Step]
    status: int
    output: str

    def details(self, kind):
        return [step.detail for step in self.steps if step.kind == kind]


def traced(arguments, prepare=None, *, last=None, delay=0.0):
    """Run a command. Send it SIGKILL `delay` seconds after step `last`, counted from 1."""
    ours, theirs = multiprocessing.Pipe(duplex=False)
    child = Child(*arguments, prepare=partial(_report_steps, theirs, last, prepare))
    theirs.close()
    steps = []
    with ours:
        while len(steps) != last:
            if not ours.poll(120):
                child.finish()
                raise AssertionError(f"The command hangs after {len(steps)} steps.")
            try:
                steps.append(ours.recv())
            except EOFError:
                break
        else:
            time.sleep(delay)
            os.kill(child.pid, signal.SIGKILL)
        return Trace(steps, *child.finish())


def kill(scenario, chance):
    """Kill a scenario's command at a moment that `chance` picks, and return what it had done."""
    steps = scenario.whole.steps
    while True:
        at = chance.randrange(1, len(steps))
        delay = chance.uniform(0, steps[at].time - steps[at - 1].time)
        scenario.reset()
        trace = traced(scenario.arguments, scenario.prepare, last=at, delay=delay)
        if trace.status == -signal.SIGKILL:
            return trace
        # Snapshots are taken by the clock, so a run can have fewer steps than the first had.
        assert trace.status == 0, trace.output


def kill_after(scenario, kind, words="", delay=0.0):
    """Kill a scenario's command after the first step of a kind, once a step has had these words."""
    steps = scenario.whole.steps
    first = next(n for n, step in enumerate(steps) if words in step.detail)
    at = next(n + 1 for n in range(first, len(steps)) if steps[n].kind == kind)
    scenario.reset()
    return traced(scenario.arguments, scenario.prepare, last=at, delay=delay)


def _report_steps(pipe, last, prepare):
    if prepare:
        prepare()
    lock, taken = threading.Lock(), 0

    def step(kind, detail=""):
        nonlocal taken
        with lock:
            if taken == last:
                threading.Event().wait()
            taken += 1
            pipe.send(Step(kind, detail, time.monotonic()))

    finish, forget, write = Transaction.finish, GraphReader.forget, sys.stderr.write

    def begun(transaction):
        if finished := finish(transaction):
            step("begun", finished[0])
        return finished

    def committed(reader, *changed):
        step("committed")
        forget(reader, *changed)

    def said(text):
        if text:
            step("said", text)
        return write(text)

    def on_audit_event(event, arguments):
        if event in ("os.rename", "shutil.rmtree"):
            step(event, str(arguments[0]))

    Transaction.finish, GraphReader.forget, sys.stderr.write = begun, committed, said
    sys.addaudithook(on_audit_event)
