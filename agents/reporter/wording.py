"""The Reporter's own words, in a request's language."""

from pathlib import Path

from ...ontology.records import UserRequest
from ...store.phrases import Phrasebook


def wording(request: UserRequest) -> Phrasebook:
    """Return the phrases for a request's report."""
    return Phrasebook(Path(__file__).with_name("phrases.toml"), request.language)
