"""Statements made from a sentence, as the Searcher would store them."""

from graphresearcher.agents.documents.page import Page
from graphresearcher.agents.text.statements import read_statement
from graphresearcher.ontology.text import sha256
from graphresearcher.ontology.values import PartialDate
from graphresearcher.store.views.records import Quote, StatementView


def quoted(text, *, source=None, published=None, question="", speaker=None, **about):
    """Return a statement that quotes the whole text. `about` are further fields of its quote."""
    source = source or f"https://example.org/{sha256(text)[:8]}"
    day = PartialDate.parse(published)
    reading = read_statement(Page(url=source, text=text, published=day), 0, len(text), question)
    name = sha256(source + text)[:12]
    quote = Quote(
        id=name, text=text, document=source, source=source, origin=source, published=day, **about
    )
    return StatementView(
        id=name,
        twin=name,
        text=text,
        quotes=(quote,),
        structure=reading.structure,
        speaker=speaker or reading.speaker,
        entities=reading.entities,
    )
