"""Runs a session to its result, in the app or on the command line."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ...ontology.errors import GraphResearcherError
from ...ontology.plurals import counted
from ...ontology.terms import short_id
from .terminal import check_folder, deliver, has_terminal, tell

if TYPE_CHECKING:
    from ...agents.events import Event
    from ...agents.session.session import Session
    from ...store import GraphManager


def _show_progress(event: "Event") -> None:
    """Write what an agent does to stderr."""
    tell(f"{event.agent:<13} {'! ' if event.warning else ''}{event.message}")


def _run_headless(session: "Session") -> None:
    """Do all pending work. On a failure or an interruption, say how to resume."""
    import asyncio

    session.subscribe(_show_progress)
    how = f"Nothing is lost. To go on: graphresearcher resume --id {short_id(session.graph.id)}"
    try:
        asyncio.run(session.run())
    except KeyboardInterrupt:
        tell(f"Interrupted. {how}")
        raise click.exceptions.Exit(130) from None
    except GraphResearcherError as error:
        error.add_note(how)
        raise


def open_session(research: str | None, flags: dict[str, Any]) -> "Session":
    """Open a research for a change, with the settings that the flags give."""
    from ...agents.config import load_settings
    from ...agents.session.session import Session

    return Session.open(load_settings(**flags), research)


def update_report(session: "Session") -> None:
    """Rewrite stale sections and check new sentences. The change stands even if that fails."""
    import asyncio

    session.subscribe(_show_progress)
    try:
        asyncio.run(session.update_report())
    except GraphResearcherError as error:
        tell(
            f"Saved, but parts of the report are stale or unchecked: {error}\n"
            f"To finish them: graphresearcher resume --id {short_id(session.graph.id)}"
        )
    else:
        tell("Saved. The report is up to date.")
    list_flags(session.graph)


def list_flags(graph: "GraphManager") -> None:
    """Warn of the report's sentences that may not follow from their quotes."""
    from ...store.views.report import report_view

    if not graph.edits():  # Only an edit or a correction leads to a flag.
        return
    flagged = [s for one in report_view(graph).sections for s in one.sentences if s.flagged]
    if flagged:
        tell(f"Flagged in the report: {counted(len(flagged), 'sentence')}")
    for sentence in flagged:
        tell(f"  “{sentence.text}”\n    {sentence.flag_note}")


def runs_session(begin: Callable[..., "Session"]) -> Callable[..., None]:
    """Make a command of a function that opens a session, by running that session.

    The function gets `settings` in place of `options.settings`, and none of `options.output`.
    """

    @wraps(begin)
    def command(headless: bool, as_json: bool, output: Path | None, **flags: Any) -> None:
        from ...agents.config import load_settings
        from ...agents.settings import NAMES

        if output:
            check_folder(output)
        settings = load_settings(**{name: flags.pop(name) for name in NAMES if name in flags})
        _run(begin(settings=settings, **flags), headless=headless, as_json=as_json, output=output)

    return command


def _run(session: "Session", *, headless: bool, as_json: bool, output: Path | None) -> None:
    """Run a session in the app if there is a terminal for it, or else print its result."""
    if headless or as_json or not has_terminal():
        with session:
            refreshes = session.unfinished and session.graph.runs()[-1].kind == "refresh"
            _run_headless(session)
            deliver(_result_text(session.graph, as_json=as_json, refreshed=refreshes), None)
            list_flags(session.graph)
    else:
        from ..app import launch

        launch(session.settings, session, resume=True)
    if output:
        with session.workspace.read(session.graph.id) as graph:
            save(graph, session.folder.log, output)


def _result_text(graph: "GraphManager", *, as_json: bool, refreshed: bool) -> str | bytes:
    from ...store.reports import render
    from ...store.views.result import read_result

    if as_json:
        return read_result(graph).to_json() + "\n"
    # A query that the user has added is researched after the refresh, in a run of its own.
    if refreshed and graph.runs()[-1].kind == "refresh":
        return _changes_text(graph)
    return render(graph, "md")


def _changes_text(graph: "GraphManager") -> str:
    from ...store.views.refreshing import unchanged
    from ...store.views.result import read_result

    words = {
        "gone": "no longer in its source",
        "conflict": "newly in conflict",
        "review": "look again",
    }
    lines = (
        f"{words.get(one.kind, one.kind)}: {one.text}\n"
        + (f"  before: {one.before}\n" if one.before else "")
        for one in read_result(graph).changes
    )
    run = graph.runs()[-1]
    notices = "".join(f"{notice}\n" for notice in run.notices)
    return ("".join(lines) or f"{unchanged(run)}\n") + notices


def save(graph: "GraphManager", log: Path, folder: Path) -> None:
    """Write the report, the graph as Turtle and the log into a folder."""
    from ...store.formats.export import export
    from ...store.reports import render

    folder.mkdir(parents=True, exist_ok=True)
    if graph.sections():
        deliver(render(graph, "md"), folder / "report.md")
    deliver(export(graph, "turtle"), folder / "graph.ttl")
    deliver(log.read_bytes() if log.exists() else b"", folder / "research.log")
    tell(f"Written to {folder}")
