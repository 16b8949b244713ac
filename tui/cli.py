"""The `graphresearcher` command."""

import atexit
import gc
import io
import os
import pkgutil
import sys
from importlib import import_module

import click

from ..ontology.errors import GraphResearcherError, UsageError
from . import commands
from .commands.terminal import has_terminal, tell


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="graphresearcher")
@click.pass_context
def cli(context: click.Context) -> None:
    """Deep research in which every finding leads to a verbatim quote.

    Without a command, the home screen opens.
    """
    if context.invoked_subcommand:
        return
    if not has_terminal():
        click.echo(context.get_help())
        return
    from ..agents.config import load_settings
    from .app import launch

    launch(load_settings())


# Each module there imports only click until its command runs, which keeps start-up short.
for _module in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
    for _value in vars(import_module(_module.name)).values():
        if isinstance(_value, click.Command):
            cli.add_command(_value)


def main(arguments: list[str] | None = None) -> int:
    """Run a command, and return 0 done, 1 failed, 2 wrong usage or settings, 130 interrupted."""
    # Python would otherwise search all objects for cycles as it exits: a tenth of a light command.
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        return cli.main(arguments, prog_name="graphresearcher", standalone_mode=False) or 0
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except (click.Abort, KeyboardInterrupt):
        tell("Interrupted.")
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (GraphResearcherError, OSError) as error:
        tell("\n".join([f"Error: {error}", *getattr(error, "__notes__", ())]))
        return 2 if isinstance(error, UsageError) else 1
