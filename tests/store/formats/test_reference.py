from pathlib import Path

from graphresearcher.ontology.records import CLASSES
from graphresearcher.ontology.terms import shorten
from graphresearcher.store.formats.reference import misspellings, outline

PAGE = Path(__file__).parents[3] / "docs" / "vocabulary.md"


def test_the_page_is_current(command):
    advice = "Run: graphresearcher vocabulary > docs/vocabulary.md"
    assert command("vocabulary").out == PAGE.read_text(encoding="utf-8"), advice


def test_the_page_and_the_outline_hold_every_class(command):
    page = command("vocabulary").out
    for name in map(shorten, CLASSES):
        assert f"\n## {name}\n" in page and f"\n{name}: " in outline()


def test_a_misspelt_term_gets_a_suggestion():
    assert misspellings("ASK { ?a a gr:Sorce, gr:Source ; gr:exact ?b }") == [
        "The vocabulary has no gr:Sorce. Did you mean gr:Source?",
        "The vocabulary has no gr:exact. Did you mean oa:exact?",
    ]
