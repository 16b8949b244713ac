"""The `batch` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, cast

import click

from ...ontology.errors import UsageError
from . import options
from .terminal import check_folder, tell

if TYPE_CHECKING:
    from ...agents.session.places import Places
    from ...agents.session.session import Session
    from ...agents.settings import Settings

_SHAPE = 'A job is {"question": "…", "docs": ["folder"]} or {"draft": "its text", "docs": […]}.'


@click.command()
@click.argument("file", type=click.File("rb"))
@options.places
@options.settings
@click.option("--name", help="Name the researches NAME-1, NAME-2 and so on.")
@options.output
def batch(
    file: BinaryIO,
    places: "Places",
    name: str | None,
    output: Path | None,
    **flags: Any,
) -> int:
    """Run a file of jobs, and print one result a line.

    Each line of FILE is JSON: {"question": …, "docs": […]} or {"draft": …, "docs": […]}. A job
    that fails gives {"error": …}, and the exit status is then 1. With -o, job N goes to DIR/N.
    """
    import asyncio
    import json

    from ...agents.config import check_settings, load_settings
    from ...agents.documents.encoding import decode
    from ...agents.session.runs import failure_message
    from ...store.views.result import read_result
    from .headless import save

    del flags["headless"], flags["as_json"]
    settings = load_settings(**flags)
    check_settings(settings)
    if output:
        check_folder(output)
    lines = [line for line in decode(file.read()).replace("\r", "\n").split("\n") if line.strip()]
    if not lines:
        raise UsageError(f"The file holds no jobs. {_SHAPE}")
    failed = False
    for number, line in enumerate(lines, 1):
        try:
            with _begin(line, settings, places, name and f"{name}-{number}") as session:
                asyncio.run(session.run())
                if output:
                    save(session.graph, session.folder.log, output / str(number))
                click.echo(read_result(session.graph).to_json())
            tell(f"{number}/{len(lines)} done")
        except BrokenPipeError:
            raise
        except Exception as error:  # Whatever ends one job, the others still get their turn.
            failed, message = True, failure_message(error, settings)
            click.echo(json.dumps({"error": message}))
            tell(f"{number}/{len(lines)} failed: {message}")
    return int(failed)


def _begin(line: str, settings: "Settings", places: "Places", name: str | None) -> "Session":
    import json
    from dataclasses import replace

    from ...agents.session.places import Places
    from ...agents.session.session import Session

    try:
        job = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"The line is not JSON ({error}). {_SHAPE}") from None
    fields = cast(dict[str, object], job if isinstance(job, dict) else {})
    own = list[object]() if fields.get("docs") is None else fields["docs"]
    folders = cast(list[object], own if isinstance(own, list) else [own])
    asked = [key for key in ("question", "draft") if key in fields]
    text = fields[asked[0]] if len(asked) == 1 else None
    if not isinstance(text, str) or not all(isinstance(one, str) for one in folders):
        raise UsageError(_SHAPE)
    if not (folders or places.docs or places.names_web) and (
        stray := fields.keys() - {*asked, "docs", "id"}
    ):
        # A misspelt "docs" must not send a private question to the web.
        raise UsageError(
            f"The job has no docs, but has {min(stray)!r}. Give --web if that is meant. {_SHAPE}"
        )
    begin = Session.start if asked == ["question"] else Session.check
    docs = Places.of([*map(str, folders), *places.docs]).docs
    return begin(settings, text, replace(places, docs=docs), name=name)
