"""What reaches a report when a language model approves all its own sentences.

`sentences.jsonl` is fiction, model-written and model-labelled. Each quote has a true rewording, one
with an added clause and one with swapped roles. The even lines, measured here, were not tuned on.
"""

import json
from pathlib import Path
from statistics import fmean

from graphresearcher.agents.config import load_settings
from graphresearcher.agents.engines.llm.second_check import second_check
from graphresearcher.agents.engines.records import Checked, Claim
from graphresearcher.agents.guards.faults import fault
from graphresearcher.agents.meaning.choice import choose_meaning
from tests.benchmarks.figures import Figure
from tests.support.quoted import quoted


def outcomes(cases, kind):
    """Return for each sentence whether entailment refuses it, and whether the exact checks do."""
    claims = [Claim(case[kind], (quoted(case["quote"]),)) for case in cases]
    approved = dict.fromkeys(claims, Checked("supported"))
    checked = second_check(choose_meaning(load_settings()), approved)
    return [
        (checked[claim].verdict != "supported", bool(fault(claim.text, claim.statements)))
        for claim in claims
    ]


def refused_in_argument(cases, kind):
    """Return the share of the sentences that are refused when they are a reason for a judgment."""
    claims = [
        Claim(
            f"{case[kind].rstrip('.')}, which makes this the larger risk.",
            (quoted(case["quote"]), quoted("The council put off its decision.")),
            inference=True,
            loose=True,
        )
        for case in cases
    ]
    approved = dict.fromkeys(claims, Checked("supported"))
    checked = second_check(choose_meaning(load_settings()), approved)
    return fmean(one.verdict != "supported" for one in checked.values())


def measure(data):
    lines = Path(__file__).with_name("sentences.jsonl").read_bytes().splitlines()
    cases = [json.loads(line) for line in lines[1::2]]
    for kind in ("added", "swapped"):
        yield Figure(f"{kind}, kept out", fmean(map(any, outcomes(cases, kind))), at_least=0.8)
    true = outcomes(cases, "true")
    yield Figure("true, lost", fmean(map(any, true)), at_most=0.05)
    yield Figure("true, lost to entailment", fmean(refused for refused, _ in true))
    for kind in ("added", "swapped", "true"):
        yield Figure(f"{kind}, refused within an argument", refused_in_argument(cases, kind))
