import os
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from pyoxigraph import NamedNode

from graphresearcher.agents.documents.errors import MAX_TEXT_BYTES
from graphresearcher.agents.documents.files import Unreadable, read_file, walk
from graphresearcher.ontology.text import normalise
from tests.support.documents import lines, pdf, read_saved

EXAMPLES = Path(__file__).parents[3] / "examples" / "harbour-line"
NOTE = (
    "---\ntitle: Café\nurl: https://a.example/x\n---\n\nThe café’s “tram” cost €4.\n\nIt is late.\n"
)
posix = pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")


def make(*names):
    for name in names:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text("Text.")


def walked(*names):
    return [path.as_posix() for path in walk([Path(name) for name in names])]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_however_it_was_saved_it_reads_the_same(encoding, newline):
    saved = NOTE.replace("\n", newline).encode(encoding)
    read, clean = read_saved("Résumé 1.MD", saved), read_saved("clean.md", NOTE)
    assert (read.text, read.title, read.url) == (clean.text, clean.title, clean.url)


def test_a_path_is_a_valid_iri():
    assert NamedNode(read_saved("é [1] #100%.txt", "Text.").url).value.startswith("file:///")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_utf8_is_read():
    make(os.fsdecode(b"docs/caf\xe9.txt"))
    (page,) = map(read_file, walk([Path("docs")]))
    assert page.title == "café"
    assert page.url.endswith("caf%E9.txt")


@pytest.mark.parametrize(
    ("name", "data", "reason"),
    [
        ("a.exe", b"x", r"\.exe files are not supported: save it as"),
        ("LICENSE", b"x", "without an extension"),
        ("a.pdf", b"", "empty"),
        ("a.md", b"---\ntitle: A\n---\n \n", "no text"),
        ("a.txt", bytes(range(256)) * 4, "binary"),
        ("a.txt", pdf(["Text."]), "binary"),
    ],
    ids=range(6),
)
def test_an_unreadable_file_says_why(name, data, reason):
    with pytest.raises(Unreadable, match=reason):
        read_saved(name, data)


def test_a_file_past_the_limit_is_refused():
    with open("a.txt", "wb") as file:
        file.truncate(MAX_TEXT_BYTES + 1)
    with pytest.raises(Unreadable, match="over the limit of 50 MB"):
        read_file(Path("a.txt"))


def test_walk_is_sorted_skips_what_is_hidden_and_repeats_nothing():
    make(
        "d/b.md", "d/a/z.png", "d/c.txt", "d/.git/x.md", "d/.DS_Store", "d/~$b.docx", "d/Thumbs.db"
    )
    assert walked("d", "d/a", "d/b.md") == ["d/a/z.png", "d/b.md", "d/c.txt"]
    assert walked("d/.git") == ["d/.git/x.md"]


@posix
def test_links_are_followed_once_and_never_upwards():
    make("d/a.md", "other/b.md", "private.md")
    for name, target in {"again.md": "a.md", "loop": ".", "up": "..", "more": "../other"}.items():
        Path("d", name).symlink_to(target)
    assert walked("d") == ["d/a.md", "d/more/b.md"]


@posix
def test_pipes_and_broken_links_are_named_and_never_opened():
    os.mkdir("d")
    os.mkfifo("d/pipe.md")
    Path("d/gone.md").symlink_to("nowhere")
    Path("d/self.md").symlink_to("self.md")
    for path, reason in zip(walked("d"), ["gone", "pipe", "could not be read"], strict=True):
        with pytest.raises(Unreadable, match=reason):
            read_file(Path(path))


def test_a_folder_that_cannot_be_listed_is_named(monkeypatch):
    make("d/locked/a.md", "d/z.md")
    scandir = os.scandir

    # Permissions would not stop a test that runs as root.
    def refuse(folder):
        if Path(folder).name == "locked":
            raise PermissionError
        return scandir(folder)

    with monkeypatch.context() as patched:
        patched.setattr(os, "scandir", refuse)
        assert walked("d") == ["d/locked", "d/z.md"]
    with pytest.raises(Unreadable, match="permissions"):
        read_file(Path("d/locked"))


@pytest.mark.parametrize("path", list(walk([EXAMPLES])), ids=lambda path: path.name)
def test_each_example_reads_and_is_marked_as_fiction(path):
    page = read_file(path)
    assert normalise(page.text) == page.text
    assert urlsplit(page.url).hostname.endswith(".example")
    assert "fiction" in " ".join(lines(page)[-2:])
