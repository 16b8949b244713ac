"""A page as the index keeps it: its text, and all else as JSON."""

import json

from ....ontology.layout import read_layout
from ....ontology.values import PartialDate
from ...documents.page import Link, Page


def details_of(page: Page) -> str:
    """Return all of a page but its text."""
    return json.dumps(vars(page) | {"text": "", "layout": page.layout.to_json()})


def load_page(text: str, details: str) -> Page:
    """Return the page with this text and these details."""
    stored = json.loads(details)
    stored |= {name: tuple(stored[name]) for name in ("authors", "page_starts", "names", "unread")}
    stored["text"] = text
    stored["published"] = PartialDate.parse(stored["published"])
    stored["layout"] = read_layout(stored["layout"])
    stored["links"] = tuple(Link(*link) for link in stored["links"])
    return Page(**stored)
