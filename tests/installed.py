"""Installs the last commit as a wheel and from its git URL, outside the checkout, and uses it."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
LAYERS = ("agents", "ontology", "store", "tui")
QUESTION = "What did the Harbour Line cost?"

OPEN_THE_APP = """
import asyncio
from graphresearcher.agents.config import load_settings
from graphresearcher.agents.session.session import Session
from graphresearcher.tui.app import ResearchApp

async def main():
    settings = load_settings()
    with Session.open(settings) as session:
        app = ResearchApp(settings, session)
        async with app.run_test(size=(140, 40)) as pilot, asyncio.timeout(60):
            for key in "23451":
                await pilot.press(key)
            while "412" not in app.export_screenshot():
                await pilot.pause(0.1)

asyncio.run(main())
"""


def run(*command, **options):
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, **options).stdout


def uv(*arguments, **options):
    return run(sys.executable, "-m", "uv", "--quiet", *arguments, **options)


def build_wheel(scratch):
    """Build from a clone, so that no stray file of the checkout can stand in for a missing one."""
    run("git", "clone", "--quiet", ROOT, scratch / "clone")
    uv("build", "--wheel", "--out-dir", scratch / "wheel", scratch / "clone")
    return next((scratch / "wheel").glob("*.whl"))


def install(what, environment):
    """Make a new environment with the product in it, and return its folder of programs."""
    uv("venv", "--python", sys.executable, environment)
    uv("pip", "install", "--python", environment, "-c", ROOT / "constraints.txt", what)
    return environment / ("Scripts" if os.name == "nt" else "bin")


def check_contents(wheel):
    tracked = run("git", "ls-tree", "-r", "--name-only", "HEAD", *LAYERS, cwd=ROOT, text=True)
    packed = set(zipfile.ZipFile(wheel).namelist())
    missing = [name for name in tracked.splitlines() if f"graphresearcher/{name}" not in packed]
    assert tracked and not missing, f"The wheel lacks {missing}"


def use(programs, folder):
    shutil.copytree(ROOT / "examples" / "harbour-line", folder / "docs")
    place = {"cwd": folder, "env": os.environ | {"GRAPHRESEARCHER_HOME": str(folder / "home")}}

    def command(*arguments):
        return run(programs / "graphresearcher", *arguments, **place)

    assert b"Local models" in command("models", "install")
    options = ("--docs", "docs", "--engine", "offline", "--json")
    assert json.loads(command("research", QUESTION, *options))["answered"]
    run(programs / "python", "-c", OPEN_THE_APP, **place)
    assert b"412" in command("sparql", "--saved", "conflict-sides")
    for kind in ("turtle", "jsonld", "html"):
        command("export", "--format", kind, "-o", f"graph.{kind}")
        assert b"412" in (folder / f"graph.{kind}").read_bytes()
    for kind in ("html", "docx"):
        command("report", "--format", kind, "-o", f"report.{kind}")
    command("audit", "graph.turtle")


def main():
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        wheel = build_wheel(scratch)
        check_contents(wheel)
        for label, what in (("wheel", wheel), ("git", f"git+{ROOT.as_uri()}")):
            use(install(what, scratch / f"{label}-environment"), scratch / f"{label}-work")
            sys.stdout.write(f"Installed from {label}: it researches, opens and exports.\n")


if __name__ == "__main__":
    main()
