"""The commands that list, open and delete researches, and `doctor`."""

from typing import TYPE_CHECKING, Any

import click

from ...ontology.errors import UsageError
from ...ontology.terms import short_id
from ...ontology.text import one_line
from . import options
from .terminal import columns, has_terminal, tell

if TYPE_CHECKING:
    from ...agents.session.places import Places


@click.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print the list as JSON.")
def list_researches(as_json: bool) -> None:
    """List the researches, newest first."""
    summaries = options.workspace().list_researches()
    if as_json:
        import json

        click.echo(json.dumps([vars(one) for one in summaries], ensure_ascii=False))
    elif summaries:
        rows = [
            (
                short_id(one.id),
                one.name or "",
                one.created[:10],
                one.status,
                str(one.open_conflicts),
                one.question,
            )
            for one in summaries
        ]
        click.echo(columns([("ID", "NAME", "DATE", "STATUS", "OPEN CONFLICTS", "QUESTION"), *rows]))
    else:
        tell('There is no research yet. Start one: graphresearcher research "…" --docs FOLDER')


@click.command("open")
@options.research_id
@options.places
@options.engine
def open_research(research: str | None, places: "Places", **flags: Any) -> None:
    """Open a research in the app. Without a terminal, print its report."""
    if not has_terminal():
        from ...store.reports import render

        with options.workspace().read(research) as graph:
            click.echo(render(graph, "md"), nl=False)
        return
    from ...agents.config import load_settings
    from ...agents.session.session import Session
    from ..app import launch

    settings = load_settings(**flags)
    launch(settings, Session.open(settings, research, places))


@click.command()
@options.research_id
@click.option("-y", "--yes", is_flag=True, help="Do not ask first.")
def delete(research: str | None, yes: bool) -> None:
    """Delete a research for good."""
    workspace = options.workspace()
    summary = workspace.find(research)
    named = f"{short_id(summary.id)} ({one_line(summary.question)})"
    if not yes:
        if has_terminal():
            if not click.confirm(f"Delete {named}?", err=True):
                return
        elif research is None:
            raise UsageError(f"This would delete {named}. Name it with --id, or give --yes.")
    workspace.delete(summary.id)
    tell(f"Deleted {named}.")


@click.command()
@options.search
@options.settings
def doctor(search: tuple[str, ...], **flags: Any) -> int:
    """Show the settings and what is on disk, and try the model and the search back ends."""
    import asyncio

    from rich.filesize import decimal

    from ...agents.config import load_settings, settings_file
    from ...agents.doctor import describe, probe
    from ...agents.trial import trial
    from ...store import Workspace
    from ...store.disk import disk_use

    settings = load_settings(**flags)
    rows = [(one.variable, one.origin, one.value) for one in describe(settings)]
    click.echo(columns([("SETTING", "FROM", "VALUE"), *rows]))
    click.echo(f"\nSettings file: {settings_file()}\n")
    folders = disk_use(Workspace(settings.home, settings.cache))
    sizes = [(one.content, decimal(one.size), str(one.path)) for one in folders]
    click.echo(columns([("ON DISK", "SIZE", "FOLDER"), *sizes]) + "\n")
    findings = asyncio.run(probe(settings, search))
    if all(one.status == "ok" for one in findings if one.subject.startswith("Model")):
        tell("Trying the model on a very small research…")
        findings.append(trial(settings))
    click.echo(columns([(one.subject, one.status, one.message) for one in findings]))
    return int(any(one.status == "failed" for one in findings))
