"""Indexing annual reports beside the first release, large workbooks, and one very large text.

Each job is a new process. Times are CPU times.
"""

import io
import os
import signal
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

import openpyxl

from tests.benchmarks.figures import Figure

RELEASE = "c52c8e4"
LARGE = 45_000_000
INDEX = """
import sys, time
from pathlib import Path
try:
    from graphresearcher.agents.search.local.backend import LocalSearch
except ImportError:
    from graphresearcher.agents.search.local import LocalSearch
LocalSearch([Path(sys.argv[1])], Path(sys.argv[2]), lambda event: None).prepare()
print(time.process_time())
"""


def measure(data):
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        reports = data / "cases" / "files" / "annual-reports" / "docs"
        then, now = index(reports, scratch, released(scratch)), index(reports, scratch)
        small, large = (index(workbook(scratch, rows), scratch) for rows in (10_000, 100_000))
        text = large_text(data / "news", scratch)
        return [
            Figure("Indexing three annual reports", now, "s", then, RELEASE, at_most=3),
            Figure("Indexing 100,000 rows", large, "s", small, "10,000 rows", at_most=12),
            Figure("Ctrl-C while a 45 MB text is indexed", stopping(text), "s", at_most=2),
            Figure("A research in a 45 MB text, plain reading", memory(text), "MB", at_most=600),
        ]


def released(scratch):
    """Unpack the first release, and return the folder from which it is imported."""
    folders = ("agents", "ontology", "store", "tui")
    archive = subprocess.check_output(["git", "archive", RELEASE, *folders])
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(scratch / "released" / "graphresearcher", filter="data")
    return scratch / "released"


def index(path, scratch, code=""):
    command = [sys.executable, "-c", INDEX, path, tempfile.mkdtemp(dir=scratch)]
    return float(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(code)}))


def workbook(scratch, rows):
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Wells")
    sheet.append(["Well", "District", "Depth (m)", "Yield", "Drilled"])
    for n in range(rows):
        sheet.append([f"W{n}", f"District {n % 97}", n % 311, n * 7 % 1013 / 10, 1950 + n % 70])
    book.save(path := scratch / f"{rows}.xlsx")
    return path


def large_text(news, scratch):
    articles = b"\n\n".join(path.read_bytes() for path in sorted(news.iterdir()))
    text = (articles * (LARGE // len(articles) + 1))[:LARGE].rpartition(b"\n")[0]
    (path := scratch / "large.txt").write_bytes(b"Notes\n\n" + text)
    return path


def research(path):
    program = "import sys; from graphresearcher.tui.cli import main; sys.exit(main(sys.argv[1:]))"
    question = ["research", "Why was Sam Altman fired?", "--engine", "offline", "--docs", path]
    plain = os.environ | {"GRAPHRESEARCHER_LOCAL_MODELS": "off"}
    return subprocess.Popen(
        [sys.executable, "-c", program, *question],
        env=plain,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        # A shell's background job would pass on that it ignores Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def stopping(path):
    with research(path) as process:
        next(line for line in process.stderr if b"Indexing" in line)
        time.sleep(2)
        process.send_signal(signal.SIGINT)
        started = time.perf_counter()
        process.communicate()
        return time.perf_counter() - started


def memory(path):
    with research(path) as process:
        said = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(said.decode())
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
