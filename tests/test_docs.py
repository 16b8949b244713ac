"""The manual names all that exists, and its examples run."""

import re
import shlex
import shutil
from dataclasses import MISSING, fields
from pathlib import Path

import pytest

from graphresearcher.agents.settings import NAMES, Settings, variable
from graphresearcher.tui.cli import cli
from tests.support.manual import ROOT, blocks, page

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.fixture
def examples():
    shutil.copytree(ROOT / "examples", "examples")


def test_every_setting_is_listed_with_its_default():
    for each in (one for one in fields(Settings) if one.name in NAMES):
        default = "" if each.default in (None, MISSING) else f"`{each.default}`"
        row = f"| `{variable(each.name)}` | {default} | {each.metadata['help']} |"
        assert row in page("commands.md")


def test_every_command_and_option_is_named():
    manual = "\n".join(path.read_text(encoding="utf-8") for path in PAGES)
    for name, command in cli.commands.items():
        assert re.search(rf"^\| .*`{name}\b", page("commands.md"), re.M), name
        for names in (one.opts for one in command.params if one.param_type_name == "option"):
            assert any(re.search(rf"(?<![\w-]){one}\b", manual) for one in names), (name, names)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", path.read_text(encoding="utf-8")):
        assert (path.parent / target).exists(), target


def test_the_shell_examples_run(command, examples):
    for line in "".join(blocks("commands.md", "sh")).replace("\\\n", "").splitlines():
        program, *arguments = shlex.split(line, comments=True)
        ran = command(*arguments)
        assert (program, ran.status) == ("graphresearcher", 0), (line, ran.err)
    assert Path("report.docx").exists()


def test_the_python_examples_run(examples, model, capsys):
    exec("\n".join(blocks("python.md", "python")), {})
    assert re.search(r"€\d+ million", capsys.readouterr().out)
