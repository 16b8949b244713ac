"""The command that shows, installs and removes the local models."""

import click

from ...ontology.errors import UsageError
from .terminal import columns, tell


@click.command()
@click.argument("action", type=click.Choice(["install", "remove"]), required=False)
def models(action: str | None) -> None:
    """Show, download or delete the local models that read for meaning."""
    from ...agents.config import load_settings
    from ...agents.meaning.catalog import MODELS, describe_reading, missing_models, models_folder

    settings = load_settings()
    folder = models_folder(settings)
    if action and folder is None:
        raise UsageError(f"{settings.label('local_models')} is off. Unset it, or name a folder.")
    if action and folder:
        from ...agents.meaning.install import install, remove

        told: set[str] = set()

        def progress(line: str) -> None:
            if line not in told:
                told.add(line)
                tell(line)

        if action == "install":
            install(folder, progress)
        else:
            remove(folder)
    elif folder:
        missing = missing_models(folder)
        rows = [
            (
                one.task,
                one.repository,
                f"{one.size / 1e6:.0f} MB",
                "no" if one in missing else "yes",
            )
            for one in MODELS
        ]
        click.echo(columns([("TASK", "MODEL", "DOWNLOAD", "INSTALLED"), *rows]))
    click.echo(describe_reading(settings))
