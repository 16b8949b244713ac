"""Small folders for whole offline researches."""

import pytest

from tests.support.research import write_document


@pytest.fixture
def folder(tmp_path):
    """Write each text as the document of a publisher of its own."""

    def write(*texts, titles=(), publisher="Paper {}"):
        (tmp_path / "own").mkdir()
        for number, text in enumerate(texts):
            title, day = titles[number] if titles else "News", f"2023-05-{number + 1:02}"
            write_document(
                tmp_path / "own", f"{number}.md", title, publisher.format(number), day, text
            )
        return tmp_path / "own"

    return write
