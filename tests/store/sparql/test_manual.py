"""The examples of docs/sparql.md, on a real research."""

import re
import shlex
import shutil

import pytest

from graphresearcher.store.queries import parameters, saved_query
from graphresearcher.store.sparql.endpoint import Endpoint
from tests.support.linked import oxigraph, rows
from tests.support.manual import blocks, page


@pytest.mark.parametrize("text", blocks("sparql.md", "sparql"), ids=lambda text: text.split()[0])
def test_each_query_has_an_answer(harbour, text):
    assert rows(text, workspace=harbour) not in ([], ["false"])


def test_each_command_runs(harbour, home, tmp_path, command, serve_model, monkeypatch):
    shutil.copytree(harbour.home / "researches", home / "researches")
    serve_model()
    monkeypatch.setattr(Endpoint, "serve_forever", lambda self: None)
    with oxigraph(tmp_path / "server") as url:
        for line in "".join(blocks("sparql.md", "sh")).splitlines():
            own = line.replace("http://localhost:7878", url).replace("--port 7879", "--port 0")
            program, *arguments = shlex.split(own)
            ran = command(*arguments)
            assert (program, ran.status) == ("graphresearcher", 0), (line, ran.err)
            assert (ran.out or "-o" in arguments) and not re.search("^0 rows", ran.err, re.M), line
    assert "412 million" in (tmp_path / "trail.csv").read_text(encoding="utf-8")


def test_the_saved_queries_are_as_the_table_says():
    table = page("sparql.md").partition("| `--saved` |")[2].partition("\n\n")[0].splitlines()[2:]
    assert len(table) >= 12
    for row in table:
        names, takes = (re.findall("`(.*?)`", cell) for cell in row.split("|")[1:3])
        assert [[*parameters(saved_query(name))] for name in names] == [takes] * len(names)
