"""The commands that run the agents."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ...ontology.errors import UsageError
from . import options
from .terminal import check_folder, has_terminal

if TYPE_CHECKING:
    from ...agents.session.places import Places
    from ...agents.session.session import Session
    from ...agents.settings import Settings

name_option = click.option("--name", help="A name by which --id finds it later.")


def run_agents(
    begin: Callable[[type["Session"], "Settings"], "Session"], flags: dict[str, Any]
) -> None:
    """Check the options, then start a session and run it to its result."""
    from ...agents.config import load_settings
    from ...agents.session.session import Session
    from .headless import run_session

    shown = {name: flags.pop(name) for name in ("headless", "as_json", "output")}
    if shown["output"]:
        check_folder(shown["output"])
    run_session(begin(Session, load_settings(**flags)), **shown)


def _then(session: "Session", step: Callable[["Session"], None]) -> "Session":
    try:
        step(session)
    except BaseException:
        session.close()
        raise
    return session


@click.command()
@click.argument("question")
@options.places
@options.settings
@name_option
@click.option("--review-plan", is_flag=True, help="Wait in the app until you accept the queries.")
@options.output
def research(
    question: str,
    places: "Places",
    name: str | None,
    review_plan: bool,
    **flags: Any,
) -> None:
    """Research a question in your files or on the web."""
    if review_plan and (flags["headless"] or flags["as_json"] or not has_terminal()):
        raise UsageError("--review-plan needs the app. Run it in a terminal, without --headless.")
    run_agents(
        lambda session, settings: session.start(
            settings, question, places, name=name, review_plan=review_plan
        ),
        flags,
    )


@click.command()
@click.argument("draft")
@options.places
@options.settings
@name_option
@options.output
def check(draft: str, places: "Places", name: str | None, **flags: Any) -> None:
    """Fact-check a draft, claim by claim.

    DRAFT is a file of any format that --docs reads, or - for standard input.
    """
    text = _read_draft(draft)
    run_agents(
        lambda session, settings: session.check(settings, text, places, name=name),
        flags,
    )


@click.command()
@click.argument("question")
@options.research_id
@options.places
@options.settings
@options.output
def ask(question: str, research: str | None, places: "Places", **flags: Any) -> None:
    """Ask a follow-up in the same research."""
    run_agents(
        lambda session, settings: _then(
            session.open(settings, research, places),
            lambda opened: opened.ask(question),
        ),
        flags,
    )


@click.command()
@options.research_id
@options.places
@options.settings
@options.output
def refresh(research: str | None, places: "Places", **flags: Any) -> None:
    """Search again, and tell what has changed."""
    run_agents(
        lambda session, settings: _then(session.open(settings, research, places), session.refresh),
        flags,
    )


@click.command()
@options.research_id
@options.places
@options.settings
@options.output
def resume(research: str | None, places: "Places", **flags: Any) -> None:
    """Finish a research that was interrupted or failed, and its stale sections."""
    run_agents(lambda session, settings: session.open(settings, research, places), flags)


def _read_draft(draft: str) -> str:
    from ...agents.documents.encoding import decode
    from ...agents.documents.files import Unreadable, read_file
    from ...agents.documents.front_matter import split_front_matter
    from ...agents.documents.markdown import plain_text

    if draft == "-":
        return plain_text(split_front_matter(decode(sys.stdin.buffer.read()))[1])
    try:
        return read_file(Path(draft)).text
    except Unreadable as error:
        raise UsageError(
            f"The draft {draft[:200]} cannot be read: {error}. "
            "Give a file, or - for standard input."
        ) from None
