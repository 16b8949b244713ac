"""The offline engine on public suites, each on the half that was not tuned on. It sees no label."""

import json
import os
import re
import subprocess
import sys
import tempfile
from difflib import SequenceMatcher
from itertools import accumulate
from pathlib import Path
from statistics import fmean

from graphresearcher.ontology.text import one_line
from tests.benchmarks.figures import Figure

READ = 6_000  # Characters of quotes that count, in the order in which the report cites them.
CHAIN = 1_200  # The same, for a question of two hops.
FIRST_QUOTE = 700


def results(cases, news, **environment):
    """Research each case through `batch`, in its own documents or else in the news."""
    with tempfile.TemporaryDirectory() as scratch:
        jobs = []
        for number, case in enumerate(cases):
            folder = Path(scratch, str(number))
            for place, document in enumerate(case.get("documents", ())):
                folder.mkdir(exist_ok=True)
                (folder / f"{place}.md").write_text(as_markdown(document), encoding="utf-8")
            kind = "draft" if "draft" in case else "question"
            jobs.append({kind: case[kind], "docs": [str(folder if folder.exists() else news)]})
        ran = subprocess.run(
            [sys.executable, "-m", "graphresearcher.tui", "batch", "-", "--engine", "offline"],
            input="\n".join(map(json.dumps, jobs)).encode(),
            capture_output=True,
            check=True,
            env=os.environ | environment,
        )
    return list(zip(cases, map(json.loads, ran.stdout.splitlines()), strict=True))


def as_markdown(document):
    known = {key: value for key, value in document.items() if value and key != "text"}
    head = "".join(f"{key}: {json.dumps(v, ensure_ascii=False)}\n" for key, v in known.items())
    return f"---\n{head}---\n\n{document['text']}" if head else document["text"]


def recall(case, result, budget=READ):
    """The share of gold sentences of which the quotes that a reader reaches hold half or more."""
    quote = {one["id"]: one_line(one["quote"]) for one in result["evidence"]}
    sentences = (one for section in result["sections"] for one in section["sentences"])
    cited = list(dict.fromkeys(quote[one] for s in sentences for one in s["evidence"]))
    read = [q for q, end in zip(cited, accumulate(map(len, cited)), strict=True) if end <= budget]
    return fmean(
        2 * sum(len(one) for one in read if one in gold or gold in one) >= len(gold)
        for gold in map(one_line, case["gold"])
    )


def evidence(pairs):
    answerable = [(case, result) for case, result in pairs if case["gold"]]
    declined = [not result["answered"] for case, result in pairs if not case["gold"]]
    missed = [not result["answered"] for _, result in answerable]
    yield Figure("evidence, recall", fmean(recall(*pair) for pair in answerable), at_least=0.7)
    yield Figure("evidence, unanswerable declined", fmean(declined))
    yield Figure("evidence, answerable declined", fmean(missed))


def detection(suite, outcomes, *, found=None, balanced=None, alarms=None):
    """Score pairs of what is so and what the product said."""
    hits = fmean(said for truth, said in outcomes if truth)
    yield Figure(f"{suite}, found", hits, at_least=found)
    if others := [said for truth, said in outcomes if not truth]:
        yield Figure(f"{suite}, false alarms", fmean(others), at_most=alarms)
        yield Figure(
            f"{suite}, balanced accuracy", (hits + 1 - fmean(others)) / 2, at_least=balanced
        )


def conflicts(pairs):
    def real(conflict):
        return len([side for side in conflict["sides"] if side["evidence"]]) > 1

    return [(case["conflict"], any(map(real, result["conflicts"]))) for case, result in pairs]


def doubts(pairs):
    return [
        (case["label"] != "supported", {c["verdict"] for c in result["claims"]} != {"supported"})
        for case, result in pairs
    ]


def claims(suite, pairs, *, false=None, true=None, contradicted=None):
    verdicts = [(case["true"], {c["verdict"] for c in result["claims"]}) for case, result in pairs]
    approved = [[v == {"supported"} for holds, v in verdicts if holds is t] for t in (False, True)]
    denied = fmean("contradicted" in found for holds, found in verdicts if holds)
    yield Figure(f"{suite}, false approved", fmean(approved[0]), at_most=false)
    yield Figure(f"{suite}, true approved", fmean(approved[1]), at_least=true)
    yield Figure(f"{suite}, true contradicted", denied, at_most=contradicted)


def first_finding(result):
    return next(one for one in result["sections"][0]["sentences"] if one["evidence"])


def gives_the_cell(case, result):
    """The first finding has the cell's figure, and none from the rest of its row."""
    text = first_finding(result)["text"] if result["answered"] else ""
    figures = {one.rstrip(".,") for one in re.findall(r"\d[\d.,]*", text)}
    return figures & {case["figure"], *case["others"]} == {case["figure"]}


def is_right(case, result):
    """The first finding quotes half of a gold passage, or there is no answer and none is given."""
    if not (case["gold"] and result["answered"]):
        return not case["gold"] and not result["answered"]
    quote = {one["id"]: one_line(one["quote"]) for one in result["evidence"]}
    quoted = " ".join(map(quote.get, first_finding(result)["evidence"]))[:FIRST_QUOTE]
    return any(
        2 * SequenceMatcher(None, quoted, gold, False).find_longest_match().size >= len(gold)
        for gold in map(one_line, case["gold"])
    )


def answers(suite, pairs, right, wrong=None, judge=is_right):
    outcomes = [(judge(case, result), result["answered"]) for case, result in pairs]
    yield Figure(f"{suite}, right", fmean(ok for ok, _ in outcomes), at_least=right)
    yield Figure(f"{suite}, wrong", fmean(said and not ok for ok, said in outcomes), at_most=wrong)


def measure(data):
    def run(suite, **environment):
        lines = (data / f"{suite}.jsonl").read_bytes().splitlines()
        step = 2 if suite == "pairs" else 1  # Its two labels alternate.
        held_out = [json.loads(line) for n, line in enumerate(lines) if n // step % 2]
        return results(held_out, data / "news", **environment)

    yield from claims("claims", run("claims"), false=0.08, true=0.5, contradicted=0.07)
    yield from answers("answers", run("answers"), 0.73, 0.17)
    yield from answers("papers", run("papers"), 0.65, 0.2)
    yield from answers("tables", run("tables"), 0.8, 0.15, gives_the_cell)
    linked = [r["answered"] and recall(case, r, CHAIN) == 1 for case, r in run("hops")]
    yield Figure("hops, right", fmean(linked), at_least=0.6)
    yield from detection("pairs", conflicts(run("pairs")), balanced=0.76, alarms=0.15)
    yield from detection("wiki", conflicts(run("wiki")), found=0.4)
    yield from detection("pages", conflicts(run("pages")), balanced=0.62, alarms=0.2)
    yield from detection("support", doubts(run("support")), balanced=0.75)
    yield from evidence(run("evidence"))
    plain = {"GRAPHRESEARCHER_LOCAL_MODELS": "off"}
    yield from claims("claims, plain", run("claims", **plain), false=0.05)
    yield from answers("papers, plain", run("papers", **plain), 0.45)
