"""The offline engine on five public suites. The product sees no label."""

import json
import subprocess
import sys
import tempfile
from itertools import accumulate
from pathlib import Path
from statistics import fmean

from graphresearcher.ontology.text import one_line
from tests.benchmarks.figures import Figure

READ = 6_000  # Characters of quotes that count, in the order in which the report cites them.


def results(cases, news):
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
        )
    return list(zip(cases, map(json.loads, ran.stdout.splitlines()), strict=True))


def as_markdown(document):
    known = {key: value for key, value in document.items() if value and key != "text"}
    head = "".join(f"{key}: {json.dumps(v, ensure_ascii=False)}\n" for key, v in known.items())
    return f"---\n{head}---\n\n{document['text']}" if head else document["text"]


def recall(case, result):
    """The share of gold sentences of which the quotes that a reader reaches hold half or more."""
    quote = {one["id"]: one_line(one["quote"]) for one in result["evidence"]}
    sentences = (one for section in result["sections"] for one in section["sentences"])
    cited = list(dict.fromkeys(quote[one] for s in sentences for one in s["evidence"]))
    read = [q for q, end in zip(cited, accumulate(map(len, cited)), strict=True) if end <= READ]
    return fmean(
        2 * sum(len(one) for one in read if one in gold or gold in one) >= len(gold)
        for gold in map(one_line, case["gold"])
    )


def evidence(pairs):
    answerable = [(case, result) for case, result in pairs if case["gold"]]
    declined = [not result["answered"] for case, result in pairs if not case["gold"]]
    missed = [not result["answered"] for _, result in answerable]
    yield Figure("evidence, recall", fmean(recall(*pair) for pair in answerable), at_least=0.72)
    yield Figure("evidence, unanswerable declined", fmean(declined), at_least=0.7)
    yield Figure("evidence, answerable declined", fmean(missed), at_most=0.08)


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


def measure(data):
    def run(suite):
        lines = (data / f"{suite}.jsonl").read_bytes().splitlines()
        return results([json.loads(line) for line in lines], data / "news")

    yield from evidence(run("evidence"))
    yield from detection("pairs", conflicts(run("pairs")), balanced=0.73, alarms=0.15)
    yield from detection("wiki", conflicts(run("wiki")), found=0.35)
    yield from detection("pages", conflicts(run("pages")), balanced=0.62, alarms=0.2)
    yield from detection("support", doubts(run("support")), balanced=0.76)
