"""The size of a default install."""

import tempfile
from pathlib import Path

from tests.benchmarks.figures import Figure
from tests.installed import build_wheel, install


def measure(data):
    with tempfile.TemporaryDirectory() as scratch:
        environment = Path(scratch, "environment")
        install(build_wheel(Path(scratch)), environment)
        files = (path for path in environment.rglob("*") if "__pycache__" not in path.parts)
        size = sum(path.lstat().st_size for path in files if not path.is_dir())
    return [Figure("Installed size", size / 1e6, "MB", at_most=550)]
