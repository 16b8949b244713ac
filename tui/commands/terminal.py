"""Where a command's output goes: results to stdout or a file, progress and errors to stderr."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from ...ontology.errors import GraphResearcherError, UsageError
from ...ontology.text import normalise, one_line


def has_terminal() -> bool:
    """Say whether the full-screen app can run."""
    return sys.stdin.isatty() and sys.stdout.isatty()


def tell(message: str) -> None:
    """Write progress or an error. A terminal that has been closed does not stop the work."""
    with suppress(OSError):
        click.echo(normalise(message), err=True)


def deliver(content: str | bytes, output: Path | None) -> None:
    """Write a result to stdout, or to a file, which is then whole or unchanged."""
    from ...store.files import write_atomically

    # As text, Windows would turn the line ends of a CSV into CR CR LF.
    content = content.encode(errors="replace") if isinstance(content, str) else content
    if output is None:
        click.echo(content, nl=False)
        return
    try:
        if output.exists() and not output.is_file():  # A pipe or a device cannot be replaced.
            output.write_bytes(content)
        else:
            write_atomically(output.resolve(), content)
    except OSError as error:
        raise GraphResearcherError(
            f"Cannot write {output}: {error.strerror}. Choose another place with -o."
        ) from None


def check_folder(folder: Path) -> None:
    """Refuse a folder for results that could not be written, before any work is done."""
    from tempfile import TemporaryFile

    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    try:
        TemporaryFile(dir=nearest).close()
    except OSError:
        raise UsageError(f"Cannot write in {folder}. Choose another folder with -o.") from None


def columns(rows: Sequence[Sequence[str]]) -> str:
    """Return rows as aligned text."""
    from rich.cells import cell_len, set_cell_size

    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(set_cell_size, row, widths)).rstrip() for row in cells)
