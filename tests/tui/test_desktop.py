import pytest

from graphresearcher.ontology.errors import UsageError
from graphresearcher.tui.widgets.desktop import safe_address
from tests.support.pilot import using
from tests.support.staged import staged


@pytest.mark.parametrize(
    "url", ["javascript:void(0)", "mailto:a@example.org", "http://[", "-x", ""]
)
def test_only_pages_and_documents_are_opened(url):
    with pytest.raises(UsageError, match="Only web pages"):
        safe_address(url)


def test_a_local_file_must_be_a_document_that_is_there(tmp_path):
    notes, program = tmp_path / "my notes.md", tmp_path / "run.sh"
    notes.touch()
    program.touch()
    assert safe_address(notes.as_uri()) == notes.resolve().as_uri()
    with pytest.raises(UsageError, match="Only web pages"):
        safe_address(program.as_uri())
    with pytest.raises(UsageError, match="no longer there"):
        safe_address((tmp_path / "gone.md").as_uri())


async def test_a_source_opens_in_the_browser_or_is_copied(monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", lambda url: not opened.append(url))
    async with using(staged()) as user:
        await user.press("o")
        assert user.app.clipboard == "https://audit.example/story" and not opened
        monkeypatch.setenv("BROWSER", "any")
        await user.press("n", "o")
        assert opened == ["https://gazette.example/story"]
