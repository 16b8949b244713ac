"""The commands with which a person finishes a report: `edit`, `source` and `verdict`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click

from ...ontology.errors import GraphResearcherError, UsageError
from ...ontology.terms import short_id
from ...ontology.values import ClaimVerdict
from . import options
from .headless import open_session, update_report
from .terminal import columns, deliver, tell

if TYPE_CHECKING:
    from ...agents.session.session import Session
    from ...ontology.records import Source
    from ...store import GraphManager


@click.command()
@click.argument("file", type=click.File("rb"), required=False)
@options.research_id
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Write the editable Markdown to this file, or with - to standard output.",
)
@click.option("--undo", is_flag=True, help="Undo your last edit, correction or verdict.")
@click.option("--redo", is_flag=True, help="Redo what you undid last.")
@options.engine
def edit(
    file: Any, research: str | None, output: Path | None, undo: bool, redo: bool, **flags: Any
) -> None:
    """Edit the report as Markdown, in $EDITOR or through a FILE that -o has written.

    Your sentences are checked against what they cite, and flagged if they fail.
    """
    from ...agents.documents.encoding import decode
    from ...agents.editing.corrections import revert
    from ...agents.editing.markdown_reader import read_edited, read_header
    from ...agents.editing.markdown_writer import write_editable

    if sum(map(bool, (file, output, undo, redo))) > 1:
        raise UsageError("Give only one of FILE, -o, --undo and --redo.")
    if output:
        with options.workspace().read(research) as graph:
            return deliver(write_editable(graph), None if str(output) == "-" else output)
    text = decode(file.read()) if file else ""
    with open_session(research or (file and read_header(text).research), flags) as session:
        before = session.graph.edits()
        if undo or redo:
            revert(session.graph, redo=redo)
        elif file:
            read_edited(session.graph, text)
        else:
            _edit_in_editor(session)
        if session.graph.edits() == before:
            return tell("Nothing has changed.")
        update_report(session)


def _edit_in_editor(session: "Session") -> None:
    """Open the user's editor on a file, which is kept unless it has been taken in."""
    import os
    from tempfile import mkstemp

    from ...agents.documents.encoding import decode
    from ...agents.editing.markdown_reader import read_edited
    from ...agents.editing.markdown_writer import write_editable
    from .terminal import has_terminal

    if not (has_terminal() or os.environ.get("VISUAL") or os.environ.get("EDITOR")):
        raise UsageError(
            "There is no terminal for an editor. Use `edit -o FILE`, then `edit FILE`."
        )
    written = write_editable(session.graph).encode()
    descriptor, name = mkstemp(".md", "report-", session.folder.path)
    with os.fdopen(descriptor, "wb") as file:
        file.write(written)
    path = Path(name)
    try:
        click.edit(filename=name)
        read_edited(session.graph, decode(path.read_bytes()))
    except (click.ClickException, GraphResearcherError) as error:
        if path.read_bytes() == written:
            path.unlink()
            raise
        raise UsageError(
            f"{error}\nYour text is kept. Correct it, then run: graphresearcher edit {path}"
        ) from None
    path.unlink()


@click.command()
@click.argument("source")
@options.research_id
@click.option("--title", help="Its title.")
@click.option("--author", multiple=True, help="An author. Repeat it for more.")
@click.option("--publisher", help="Its publisher.")
@click.option("--date", "published", help="When it was published: 2024, 2024-05 or 2024-05-02.")
@click.option("--url", "public_url", help="The web address that the references give for it.")
@click.option("--doi", help="Its DOI.")
def source(source: str, research: str | None, author: tuple[str, ...], **given: str | None) -> None:
    """Show a source's details, or correct them. An empty value clears one.

    Name the source by its number in the references, its URL, its path or its id.
    """
    from ...agents.editing.corrections import SOURCE_FIELDS, correct_source

    given["authors"] = "; ".join(author) if author else None
    values = {field: value for field, value in given.items() if value is not None}
    if values:
        with open_session(research, {}) as session:
            found = _find_source(session.graph, source)
            if correct_source(session.graph, found.id, values):
                update_report(session)
            found = _find_source(session.graph, found.url)
    else:
        with options.workspace().read(research) as graph:
            found = _find_source(graph, source)
    rows = [
        (label, f"{getattr(found, field) or '-'}{' (corrected)' * (field in found.corrected)}")
        for field, label in SOURCE_FIELDS.items()
        if field != "public_url" or found.public_url
    ]
    click.echo(columns([*rows, ("Read from", found.url), ("Id", short_id(found.id))]))


def _find_source(graph: "GraphManager", name: str) -> "Source":
    from ...agents.text.urls import canonical_url
    from ...ontology.records import Source
    from ...store.naming import find_source_or_statement

    found = graph.get_node(find_source_or_statement(graph, canonical_url(name) or name), Source)
    if not found:
        raise UsageError(f"{name} is a statement, not a source.")
    return found


@click.command()
@click.argument("claim", type=int)
@click.argument("verdict", type=click.Choice(get_args(ClaimVerdict)), required=False)
@options.research_id
@click.option("--note", help="Your grounds, which the report records.")
@click.option("--undo", is_flag=True, help="Go back to the Verifier's verdict.")
def verdict(
    claim: int, verdict: ClaimVerdict | None, research: str | None, note: str | None, undo: bool
) -> None:
    """Override the verdict that `check` gave a claim.

    CLAIM is its number in the report.
    """
    from ...agents.editing.corrections import override_verdict
    from ...store.views.claims import draft_claims, overrides

    if bool(verdict) == undo:
        raise UsageError(f"Give either --undo or a verdict: {', '.join(get_args(ClaimVerdict))}.")
    with open_session(research, {}) as session:
        claims = draft_claims(session.graph)
        if not claims:
            raise UsageError("This research checks no draft. Name one that does with --id.")
        if not 1 <= claim <= len(claims):
            raise UsageError(f"There is no claim {claim}. Give a number from 1 to {len(claims)}.")
        chosen = claims[claim - 1]
        if undo and chosen.id not in overrides(session.graph):
            raise UsageError("You have given this claim no verdict, so there is none to undo.")
        override_verdict(session.graph, chosen.id, verdict, note)
        update_report(session)
        tell(
            f"Claim {claim} is now {draft_claims(session.graph)[claim - 1].verdict}: {chosen.text}"
        )
