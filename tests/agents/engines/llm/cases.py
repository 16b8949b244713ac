"""A small invented story, in the shapes that an engine is given."""

from graphresearcher.agents.documents.page import Page
from graphresearcher.agents.documents.passages import Passage
from graphresearcher.agents.engines.records import Brief, Inquiry, QueryView
from graphresearcher.agents.text.sentences import split_sentences
from graphresearcher.ontology.values import PartialDate
from graphresearcher.store.views.records import Quote, StatementView

QUESTION = "What did the Norvik bridge cost?"
QUERY = QueryView(id="q1", text=QUESTION, origin="question")
BRIEF = Brief(question=QUESTION, criteria=("The final cost",))


def page(text, name="gazette"):
    return Page(
        url=f"https://{name}.example/bridge",
        text=text,
        title="The bridge opens",
        publisher=f"The {name.title()}",
        published=PartialDate("2024-05-02"),
    )


def passages(source, *words):
    """The sentences that hold one of these words, or all of them."""
    every = [Passage(source, *span, score=0.5) for span in split_sentences(source.text)]
    return [p for p in every if not words or any(word in p.text for word in words)]


def statement(id, text, publisher="The Gazette", **fields):
    quote = Quote(
        id=f"e-{id}",
        text=text,
        source=publisher,
        origin=publisher,
        url="https://news.example/",
        publisher=publisher,
        published=PartialDate("2024-05-02"),
    )
    return StatementView(id=id, text=text, quotes=(quote,), **({"twin": id} | fields))


HIGH = statement("high", "The Norvik bridge cost €412 million.", relevance=0.9)
ECHO = statement("echo", "The Norvik bridge has cost €412 million.", "The Post", twin="high")
LOW = statement("low", "The Norvik bridge cost €365 million.", "The Courier", relevance=0.8)
OPENED = statement("opened", "The Norvik bridge opened in April 2024.", relevance=0.3)


def inquiry(*statements, conflicts=()):
    topic = QueryView(id="q1", text=QUESTION, origin="question", statements=statements)
    return Inquiry(brief=BRIEF, queries=(topic,), conflicts=conflicts)


STORY = inquiry(HIGH, LOW, ECHO, OPENED)
"""Shown as [1] high and echo, [2] low, [3] opened."""
