"""`check` on a draft of 500 claims, beside one of 50."""

import os
import random
import subprocess
import sys

from graphresearcher.agents.documents.files import read_file, walk
from graphresearcher.agents.documents.passages import passages_of
from tests.benchmarks.figures import Figure

FEW, MANY = 50, 500


def claims(news):
    """Return a sentence of each article, with two words exchanged so that it is no mere copy."""
    chance, found = random.Random(1), []
    for path in sorted(walk([news])):
        sentences = [one.text.split() for one in passages_of(read_file(path)) if one.is_sentence]
        if fitting := [words for words in sentences if 10 <= len(words) <= 25]:
            words = chance.choice(fitting)
            words[4], words[5] = words[5], words[4]
            found.append(" ".join(words))
    chance.shuffle(found)
    return list(dict.fromkeys(found))


def check(draft, news):
    """Return the CPU seconds and the peak megabytes of one command."""
    command = [sys.executable, "-m", "graphresearcher.tui", "check", "-", "--docs", news]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(command, stdin=subprocess.PIPE, cwd=news, **quiet)
    with process.stdin:
        process.stdin.write("\n\n".join(draft).encode())
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"The check of {len(draft)} claims failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1e3


def measure(data):
    news = data / "news"
    draft = claims(news)
    check(draft[:1], news)  # Builds the index.
    (few, _), (many, peak) = (check(draft[:count], news) for count in (FEW, MANY))
    yield Figure(f"Checking {MANY} claims", many, "s", few, f"{FEW} claims", at_most=11)
    yield Figure("Its peak memory", peak, "MB", at_most=1500)
