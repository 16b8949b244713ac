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


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", path.read_text(encoding="utf-8"))
    for file, anchor in links:
        target = path.parent / file if file else path
        assert target.exists() and (not anchor or anchor in anchors(target)), (file, anchor)


def test_the_task_pages_can_be_followed_in_order(command, examples, monkeypatch):
    printed = []
    for name in ("research.md", "compare.md", "check.md", "edit.md", "hand-over.md"):
        for line in "".join(blocks(name, "sh")).replace("\\\n", "").splitlines():
            program, *arguments = shlex.split(line)
            if arguments[0] == "import":
                monkeypatch.setenv("GRAPHRESEARCHER_HOME", str(Path("recipient").absolute()))
            if arguments == ["edit", "draft-report.md"]:
                edit_as_shown(Path("draft-report.md"))
            ran = command(*arguments)
            assert (program, ran.status) == ("graphresearcher", 0), (line, ran.err)
            printed += [ran.out, ran.err]
    row = re.search(r"^\| Track .*", page("compare.md"), re.M)[0]
    for shown in (row, "Nothing has changed.", "the quotes lack the figure “€420 million”"):
        assert shown in "".join(printed)


def edit_as_shown(file):
    (lines,) = blocks("edit.md", "markdown")
    text = file.read_text(encoding="utf-8")
    quote = re.search(r"^> .*€412 million.* (\[@\w+\])\n", text, re.M)
    file.write_text(text.replace(quote[0], re.sub(r"\[@\w+\]", quote[1], lines), 1), "utf-8")


def test_the_python_examples_run(examples, model, capsys):
    exec("\n".join(blocks("programs.md", "python")), {})
    assert re.search(r"€\d+ million", capsys.readouterr().out)
