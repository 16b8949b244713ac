"""Statements made from a sentence, as the Searcher would store them."""

from graphresearcher.agents.documents.page import Page
from graphresearcher.agents.documents.passages import Passage
from graphresearcher.agents.engines.offline.statements import statement_of
from graphresearcher.ontology.text import sha256
from graphresearcher.ontology.values import PartialDate
from graphresearcher.store.views.records import Quote, StatementView


def quoted(text, *, source=None, published=None, answer=None, speaker=None, **about):
    """Return a statement that quotes the whole text. `about` are further fields of its quote."""
    source = source or f"https://example.org/{sha256(text)[:8]}"
    day = PartialDate.parse(published)
    reading = statement_of(
        Passage(Page(url=source, text=text, published=day), 0, len(text)), 0.5, answer
    )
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
        answer=answer,
    )
