"""Prints each figure beside its baseline and its target."""

import argparse
import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

NAMES = (
    "startup",
    "screen",
    "model",
    "indexing",
    "documents",
    "graph",
    "grid",
    "follow_ups",
    "rulings",
    "kills",
    "everything",
    "size",
    "quality",
    "second_check",
    "question",
    "inference",
    "draft",
)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that docs/measurements.md describes")
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(NAMES)}; by default all")
    given = parser.parse_args()
    if unknown := set(given.names) - set(NAMES):
        parser.error(f"there is no benchmark {min(unknown)}")
    if not (given.data / "news").is_dir():
        parser.error(f"{given.data} has no folder news: see docs/measurements.md")
    for name in [
        name for name in os.environ if name.startswith(("OPENAI_", "TAVILY_", "GRAPHRES"))
    ]:
        del os.environ[name]
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package is not compiled anew.
    missed = False
    for name in given.names or NAMES:
        with tempfile.TemporaryDirectory() as home:
            os.environ["GRAPHRESEARCHER_HOME"] = home
            for figure in import_module(f"{__package__}.{name}").measure(given.data.resolve()):
                missed |= not figure.met
                sys.stdout.write(f"{figure}\n")
                sys.stdout.flush()
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
