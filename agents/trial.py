"""A very small research with the user's model, for `doctor`.

A model can answer a test of the connection and still fail at the real prompts and schemas.
"""

import asyncio
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ..ontology.errors import GraphResearcherError
from ..ontology.plurals import counted
from ..store.usage import usage
from .doctor import Finding
from .session.session import Session
from .settings import Settings

_SUBJECT = "Trial research"
_QUESTION = "How long is the Elm Street footbridge?"
_DOCUMENTS = {
    "council.txt": "The Elm Street footbridge is 48 metres long. It opened in May 2019.",
    "guide.txt": "The Elm Street footbridge is 52 metres long, and crosses the canal.",
}


def trial(settings: Settings) -> Finding:
    """Research two short files in a temporary workspace, and report any step that fell back."""
    with TemporaryDirectory() as temporary:
        home, docs = Path(temporary), Path(temporary, "documents")
        docs.mkdir()
        for name, text in _DOCUMENTS.items():
            (docs / name).write_text(text, encoding="utf-8")
        small = replace(settings, home=home, cache=home / "cache", depth="quick", max_rounds=1)
        try:
            with Session.start(small, _QUESTION, docs=[docs]) as session:
                asyncio.run(session.run())
                graph = session.graph
                fallbacks = [notice for notice in graph.notices() if "offline engine" in notice]
                problems, spent = graph.warnings() or fallbacks, usage(graph.runs())
        except GraphResearcherError as error:
            return Finding(_SUBJECT, "failed", str(error))
    if problems:
        return Finding(_SUBJECT, "failed", " ".join(problems))
    calls, tokens = counted(spent.model_calls, "call"), spent.input_tokens + spent.output_tokens
    return Finding(_SUBJECT, "ok", f"The model did every step, in {calls} and {tokens:,} tokens.")
