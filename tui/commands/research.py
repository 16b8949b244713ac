"""The commands that run the agents."""

import os
import sys
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ...ontology.errors import UsageError
from . import options
from .headless import runs_session
from .terminal import has_terminal

if TYPE_CHECKING:
    from ...agents.session.places import Places
    from ...agents.session.session import Session
    from ...agents.settings import Settings


@click.command()
@click.argument("question")
@options.places
@options.settings
@options.name
@click.option("--review-plan", is_flag=True, help="Wait in the app until you accept the queries.")
@options.output
@runs_session
def research(
    question: str, places: "Places", settings: "Settings", name: str | None, review_plan: bool
) -> "Session":
    """Research a question in your files or on the web."""
    from ...agents.session.session import Session

    flags = click.get_current_context().params
    if review_plan and (flags["headless"] or flags["as_json"] or not has_terminal()):
        raise UsageError("--review-plan needs the app. Run it in a terminal, without --headless.")
    return Session.start(settings, question, places, name=name, review_plan=review_plan)


@click.command()
@click.argument("draft")
@options.places
@options.settings
@options.name
@options.output
@runs_session
def check(draft: str, places: "Places", settings: "Settings", name: str | None) -> "Session":
    """Fact-check a draft, claim by claim.

    DRAFT is a file of any format that --docs reads, or - for standard input.
    """
    from ...agents.session.session import Session

    return Session.check(settings, _read_draft(draft), places, name=name)


@click.command()
@click.argument("question")
@options.research_id
@options.places
@options.settings
@options.output
@runs_session
def ask(question: str, research: str | None, places: "Places", settings: "Settings") -> "Session":
    """Ask a follow-up in the same research."""
    from ...agents.session.session import Session

    with _closed_on_error(Session.open(settings, research, places)) as session:
        session.ask(question)
    return session


@click.command()
@options.research_id
@options.places
@options.settings
@options.output
@runs_session
def refresh(research: str | None, places: "Places", settings: "Settings") -> "Session":
    """Search again, and tell what has changed."""
    from ...agents.session.session import Session

    with _closed_on_error(Session.open(settings, research, places)) as session:
        session.refresh()
    return session


@click.command()
@options.research_id
@options.places
@options.settings
@options.output
@runs_session
def resume(research: str | None, places: "Places", settings: "Settings") -> "Session":
    """Finish a research that was interrupted or failed, and its stale sections."""
    from ...agents.session.session import Session

    return Session.open(settings, research, places)


@contextmanager
def _closed_on_error(session: "Session") -> Generator["Session"]:
    try:
        yield session
    except BaseException:
        session.close()
        raise


def _read_draft(draft: str) -> str:
    from ...agents.documents.encoding import decode
    from ...agents.documents.files import Unreadable, read_file
    from ...agents.documents.front_matter import split_front_matter
    from ...agents.documents.markdown import plain_text

    if draft == "-":
        return plain_text(split_front_matter(decode(sys.stdin.buffer.read()))[1])
    if os.path.isdir(draft):
        problem = "it is a folder"
    elif not os.path.lexists(draft):
        problem = "there is no such file"
    else:
        try:
            return read_file(Path(draft)).text
        except Unreadable as error:
            problem = str(error)
    raise UsageError(
        f"The draft {draft[:200]} cannot be read: {problem}. Give a file, or - for standard input."
    )
