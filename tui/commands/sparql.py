"""The `sparql` command."""

import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ...ontology.errors import GraphResearcherError, UsageError
from ...ontology.plurals import counted
from . import options
from .sparql_words import query_from_words
from .terminal import deliver, tell

if TYPE_CHECKING:
    from ...store.sparql.answers import Answer

_FORMATS = ["table", "csv", "tsv", "json", "xml", "turtle", "ntriples"]


@click.command()
@click.argument("query", required=False)
@click.option("-f", "--file", type=click.File("rb"), help="Read the query from a file, or - stdin.")
@click.option("--saved", metavar="NAME", help="Run a saved query.")
@click.option("--list", "listing", is_flag=True, help="List the saved queries.")
@click.option("--set", "values", multiple=True, metavar="NAME=VALUE", help="Set a parameter.")
@click.option("--ask", metavar="TEXT", help="Have the model write the query from plain words.")
@click.option("--model", help="The model for --ask.")
@click.option("--show", is_flag=True, help="Print the query instead of running it.")
@options.research_id
@options.everything
@options.timeout
@click.option(
    "--format", type=click.Choice(_FORMATS), help="Default: table, or turtle for a graph."
)
@click.option("-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="Write here.")
def sparql(
    listing: bool,
    values: tuple[str, ...],
    show: bool,
    research: str | None,
    everything: bool,
    timeout: float,
    format: str | None,
    output: Path | None,
    **origin: Any,
) -> None:
    """Query a research with SPARQL.

    The usual prefixes, such as gr:, are declared. `graphresearcher vocabulary` lists the terms.
    """
    from ...store.sandbox.guard import InvalidQueryError
    from ...store.sparql.library import bind_words
    from ...store.sparql.runner import run_query

    if listing:
        return deliver(_catalogue(), output)
    research = None if show else options.queried(research, everything)
    text = _query_text(**origin)
    for value in values:
        name, equals, words = value.partition("=")
        if not equals:
            raise UsageError(f"Write --set as NAME=VALUE, not {value!r}.")
        text = bind_words(text, name.removeprefix("?"), words)
    if show:
        return deliver(text.rstrip() + "\n", output)
    if origin["ask"]:
        tell(f"{text}\n")
    try:
        answer = run_query(
            options.workspace(), research, text, everything=everything, timeout=timeout, tell=tell
        )
    except InvalidQueryError as error:
        raise GraphResearcherError(f"{error}{_pointer(text, error.line, error.column)}") from None
    _write(answer, format, output)
    if not answer.rows:
        from ...store.formats.reference import misspellings

        for note in misspellings(text):
            tell(note)


def _query_text(
    query: str | None, file: Any, saved: str | None, ask: str | None, model: str | None
) -> str:
    from ...agents.documents.encoding import decode
    from ...store.queries import saved_query

    given = [one for one in (query, file, saved, ask) if one is not None]
    if len(given) > 1 or (not given and sys.stdin.isatty()):
        raise UsageError("Give one query: QUERY, -f FILE, --saved NAME (see --list) or --ask TEXT.")
    if query and query.endswith((".rq", ".sparql")) and "{" not in query:
        raise UsageError(f"To run a file, write -f {query}")
    if saved is not None:
        return saved_query(saved)
    if ask is not None:
        return query_from_words(ask, model)
    text = query if query not in (None, "-") else decode((file or sys.stdin.buffer).read())
    if not (text and text.strip()):
        raise UsageError("The query is empty. `sparql --list` shows some that are ready to run.")
    return text.replace("\r\n", "\n")


def _pointer(text: str, line: int | None, column: int | None) -> str:
    """Return the line of an error with a mark under its column."""
    if not (line and column):
        return ""
    start = max(0, column - 60)
    shown = text.split("\n")[line - 1][start : start + 100].replace("\t", " ")
    return f"\n  {shown}\n  {' ' * (column - 1 - start)}^"


def _width(output: Path | None = None) -> int | None:
    return shutil.get_terminal_size().columns if not output and sys.stdout.isatty() else None


def _catalogue() -> str:
    from ...store.queries import parameters, saved_query
    from ...store.sparql.library import saved_query_groups
    from ...store.sparql.table import table

    def listed(queries: dict[str, str]) -> str:
        rows = [[name, ", ".join(parameters(saved_query(name))), queries[name]] for name in queries]
        return table(["--saved", "--set", "Shows"], rows, _width())

    groups = saved_query_groups().items()
    return "\n".join(f"{heading}\n\n{listed(queries)}" for heading, queries in groups)


def _write(answer: "Answer", format: str | None, output: Path | None) -> None:
    from ...store.sparql.answers import serialise

    suffix = output.suffix.lower()[1:] if output else ""
    named = {"ttl": "turtle", "nt": "ntriples", "jsonld": "json"}.get(suffix, suffix)
    usual = "turtle" if answer.form == "graph" else "table"
    format = format or (named if named in _FORMATS else usual)
    deliver(serialise(answer, format, _width(output)), output)
    if format == "table" and answer.form != "ask":
        tell(counted(len(answer.rows), "row"))
