import tomllib
from pathlib import Path
from string import Formatter

import pytest

ROOT = Path(__file__).parents[2]


def blanks(table):
    return {
        name: {blank for _, blank, _, _ in Formatter().parse(text) if blank}
        for name, text in table.items()
    }


@pytest.mark.parametrize("book", ["agents/reporter", "store/reports"])
def test_every_language_has_every_phrase_with_the_same_blanks(book):
    languages = tomllib.loads((ROOT / book / "phrases.toml").read_text(encoding="utf-8"))
    assert languages.keys() == {"en", "de", "fr", "es", "zh", "ja"}
    english = blanks(languages["en"])
    for table in map(blanks, languages.values()):
        assert table.keys() == english.keys()
        # English has no need to say that its notices are in English.
        assert {name for name in table if table[name] != english[name]} <= {"notices_in_english"}
