"""Takes a session to its result, in the app or on the command line."""

import asyncio
from pathlib import Path

import click

from ..agents.events import Event
from ..agents.session.session import Session
from ..ontology.errors import GraphResearcherError
from ..ontology.terms import short_id
from ..store import GraphManager
from ..store.reports import render
from ..store.views.result import read_result
from .commands.terminal import deliver, has_terminal, tell


def show_progress(event: Event) -> None:
    """Write what an agent does to stderr."""
    tell(f"{event.agent:<13} {'! ' if event.warning else ''}{event.message}")


def work(session: Session) -> None:
    """Do all that is outstanding. A failure or an interruption says how to go on."""
    session.subscribe(show_progress)
    how = f"Nothing is lost. To go on: graphresearcher resume --id {short_id(session.graph.id)}"
    try:
        asyncio.run(session.run())
    except KeyboardInterrupt:
        tell(f"Interrupted. {how}")
        raise click.exceptions.Exit(130) from None
    except GraphResearcherError as error:
        error.add_note(how)
        raise


def conduct(session: Session, *, headless: bool, as_json: bool, output: Path | None) -> None:
    """Run a session in the app if there is a terminal for it, or else print its result."""
    if headless or as_json or not has_terminal():
        with session:
            work(session)
            deliver(_printed(session.graph, as_json=as_json), None)
    else:
        from .app import launch

        launch(session.settings, session, resume=True)
    if output:
        with session.workspace.read(session.graph.id) as graph:
            save(graph, session.folder.log, output)


def _printed(graph: GraphManager, *, as_json: bool) -> str | bytes:
    if as_json:
        return read_result(graph).to_json() + "\n"
    if graph.runs() and graph.runs()[-1].kind == "refresh":
        changes = read_result(graph).changes
        words = {
            "gone": "no longer in its source",
            "conflict": "newly in conflict",
            "review": "look again",
        }
        lines = (
            f"{words.get(one.kind, one.kind)}: {one.text}\n"
            + (f"  before: {one.before}\n" if one.before else "")
            for one in changes
        )
        return "".join(lines) or "Nothing has changed.\n"
    return render(graph, "md")


def save(graph: GraphManager, log: Path, folder: Path) -> None:
    """Write the report, the graph as Turtle and the log into a folder."""
    from ..store.formats.export import export

    folder.mkdir(parents=True, exist_ok=True)
    if graph.sections():
        deliver(render(graph, "md"), folder / "report.md")
    deliver(export(graph, "turtle"), folder / "graph.ttl")
    deliver(log.read_bytes() if log.exists() else b"", folder / "research.log")
    tell(f"Written to {folder}")
