import ast
import subprocess
import sys
from collections import defaultdict
from functools import cache
from graphlib import CycleError, TopologicalSorter
from os.path import commonprefix
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = ["ontology", "store", "agents", "tui"]
ONLY_IN = {
    "textual": "tui",
    "click": "tui",
    "mcp": "tui",
    "langgraph": "agents",
    "langchain_openai": "agents",
    "pyoxigraph.Store": "store",
}


@cache
def import_statements(path):
    nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    return [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]


def imports(path):
    """Yield the layer or the library of each import, and the full name of what it takes."""
    package = path.relative_to(ROOT).parts[:-1]
    for node in import_statements(path):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
            base = package[: len(package) - node.level + 1] if node.level else ()
            yield (*base, *(node.module or node.names[0].name).split("."))[0]


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_down(layer):
    forbidden = {"graphresearcher", *LAYERS[LAYERS.index(layer) + 1 :]}
    forbidden |= {library for library, home in ONLY_IN.items() if home != layer}
    found = {(path.name, name) for path in (ROOT / layer).rglob("*.py") for name in imports(path)}
    assert found
    assert not {(path, name) for path, name in found if name in forbidden}


def imported_files(root, path):
    """Yield the file that each relative import names, wherever in the file it stands."""
    for node in import_statements(path):
        if isinstance(node, ast.ImportFrom) and node.level:
            module = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            for alias in node.names:
                candidates = [
                    file
                    for target in (module / alias.name, module)
                    for file in (target / "__init__.py", target.with_name(f"{target.name}.py"))
                ]
                # By exact name: on macOS and Windows, `Graph` would match graph.py.
                yield next(f for f in candidates if f in source_files(root))


@cache
def source_files(root):
    return {path for layer in LAYERS for path in (root / layer).rglob("*.py")}


def find_cycle(root, layer):
    """Return a cycle among the files and subfolders of any one folder, or None."""
    edges = defaultdict(set)
    for path in (root / layer).rglob("*.py"):
        for target in imported_files(root, path):
            ends = [one.relative_to(root).parts for one in (path, target)]
            depth = len(commonprefix(ends)) + 1
            edges["/".join(ends[0][:depth])].add("/".join(ends[1][:depth]))
    try:
        TopologicalSorter(edges).prepare()
    except CycleError as error:
        return error.args[1][::-1]
    return None


@pytest.mark.parametrize("layer", LAYERS)
def test_no_folder_has_an_import_cycle(layer):
    assert find_cycle(ROOT, layer) is None


def test_a_lazy_import_between_folders_counts_as_a_cycle(tmp_path):
    files = {
        "a/one.py": "from ..b import two",
        "a/three.py": "",
        "b/two.py": "def late():\n    from ..a.three import name",
    }
    for name, text in files.items():
        (tmp_path / "store" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "store" / name).write_text(text)
    assert {*find_cycle(tmp_path, "store")} == {"store/a", "store/b"}


def test_listing_loads_no_heavy_library():
    code = (
        "import sys; from graphresearcher.tui.cli import main; main(['list']); print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    modules = {*loaded.stdout.split()}
    assert "graphresearcher.store.workspace" in modules
    assert not {"textual", "langgraph", "rdflib", "pydantic", "httpx", "pyoxigraph"} & modules
