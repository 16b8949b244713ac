"""A small corpus with one conflict, and real researches on it."""

import asyncio

from graphresearcher.agents.config import load_settings
from graphresearcher.agents.session.session import Session

QUESTION = "How much did the Varn bridge cost, and when did it open?"

CORPUS = {
    "audit.md": (
        "Audit of the Varn bridge",
        "State Audit Office",
        "2024-05-02",
        "The Varn bridge cost €412 million.\n\nThe audit took nine months.",
    ),
    "gazette.md": (
        "Bridge bill arrives",
        "Varn Gazette",
        "2024-05-09",
        "The Varn bridge cost €365 million.\n\nResidents have mixed feelings about the tolls.",
    ),
    "opening.md": (
        "First cars cross the fjord",
        "Coast Courier",
        "2023-09-18",
        "The Varn bridge opened on 17 September 2023.\n\n"
        "The architect Ilse Brandvold designed the pylons.",
    ),
    "cheese.md": (
        "A good year for cheese",
        "Dairy Weekly",
        "2022-01-11",
        "Goat cheese exports rose to 900 tonnes.\n\nFarmers praised the mild winter.",
    ),
}


def url_of(name):
    return f"https://{name.removesuffix('.md')}.example/story"


def write_document(folder, name, title, publisher, published, text):
    head = f"title: {title}\npublisher: {publisher}\npublished: {published}\nurl: {url_of(name)}"
    (folder / name).write_text(f"---\n{head}\n---\n\n{text}\n", encoding="utf-8")


def write_corpus(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for name, document in CORPUS.items():
        write_document(folder, name, *document)
    return folder


def finished(tmp_path, question=QUESTION, **settings):
    """Return the open session of a finished research. Call it outside an event loop."""
    docs = tmp_path / "docs"
    if not docs.exists():
        write_corpus(docs)
    session = Session.start(load_settings(**settings), question, docs=[docs])
    asyncio.run(session.run())
    return session
