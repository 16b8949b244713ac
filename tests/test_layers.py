import ast
import subprocess
import sys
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
    "tavily": "agents",
    "pyoxigraph.Store": "store",
}


def imports(path):
    """Yield the layer or the library of each import, and the full name of what it takes."""
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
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


def test_listing_loads_no_heavy_library():
    code = (
        "import sys; from graphresearcher.tui.cli import main; main(['list']); print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert "pyoxigraph" in loaded.stdout.split()
    assert not {"textual", "langgraph", "rdflib", "pydantic", "httpx"} & {*loaded.stdout.split()}
