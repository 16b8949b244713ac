"""The options that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from ...ontology.errors import UsageError

if TYPE_CHECKING:
    from ...store import Workspace

F = TypeVar("F", bound=Callable[..., Any])


def _together(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def apply(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


research_id = click.option(
    "--id",
    "research",
    metavar="RESEARCH",
    help="A research's name, or the start of its id. The default is the latest.",
)

name = click.option("--name", help="A name by which --id finds it later.")
everything = click.option(
    "--all", "everything", is_flag=True, help="Query all researches. Each is also a named graph."
)
timeout = click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=30,
    metavar="SECONDS",
    help="Stop a query after this long. The default is 30.",
)
search = click.option(
    "--search",
    multiple=True,
    metavar="NAME",
    help="A back end: tavily (the default), searxng, wikipedia, openalex, arxiv, europepmc, or a "
    "plug-in. Repeat it for more.",
)
_PLACES = ("docs", "web", "urls", "search", "sites", "exclude_sites", "since", "until")


def _as_places(command: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(command)
    def with_places(**flags: Any) -> Any:
        from ...agents.session.places import Places

        chosen = Places.of(**{name: flags.pop(name) for name in _PLACES})
        return command(places=chosen, **flags)

    return with_places


places = _together(
    click.option(
        "--docs",
        multiple=True,
        type=click.Path(),
        help="A folder or file to search. Repeat it for more.",
    ),
    click.option("--url", "urls", multiple=True, metavar="URL", help="A page to read. It repeats."),
    click.option(
        "--web", is_flag=True, help="Search the web too. Without --docs or --url it is searched."
    ),
    search,
    click.option(
        "--site", "sites", multiple=True, metavar="HOST", help="Use only this site. It repeats."
    ),
    click.option(
        "--exclude-site",
        "exclude_sites",
        multiple=True,
        metavar="HOST",
        help="Never use this site. It repeats.",
    ),
    click.option(
        "--since", metavar="DATE", help="Use nothing older: 2024, 2024-05, 2024-05-02 or 30d."
    ),
    click.option("--until", metavar="DATE", help="Use nothing newer."),
    _as_places,
)
"""The options that choose the sources. The command gets them as one argument, `places`."""

engine = _together(
    click.option(
        "--engine",
        type=click.Choice(["auto", "llm", "offline"]),
        help="auto is llm when OPENAI_API_KEY or OPENAI_BASE_URL is set, else offline.",
    ),
    click.option("--model", help="The model's name on its server."),
)

settings = _together(
    engine,
    click.option(
        "--depth", type=click.Choice(["quick", "standard", "deep"]), help="How far to go."
    ),
    click.option("--max-rounds", type=int, help="Rounds of searching, in place of the depth's."),
    click.option("--max-tokens", type=int, help="A budget of model tokens."),
    click.option("--max-cost", type=float, help="A budget of model cost, in US dollars."),
    click.option("--language", help="The report's language, such as de. Default: the question's."),
    click.option("--words", type=int, metavar="N", help="The report's length. Needs a model."),
    click.option(
        "--outline",
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="Your own headings, in Markdown or one a line. Needs a model.",
    ),
    click.option(
        "--instructions", metavar="TEXT", help="How to write: audience, tone, parts. Needs a model."
    ),
)

output = _together(
    click.option("--headless", is_flag=True, help="Print the result, without the full-screen app."),
    click.option("--json", "as_json", is_flag=True, help="Print it as JSON. Implies --headless."),
    click.option(
        "-o",
        "--output",
        type=click.Path(path_type=Path),
        metavar="DIR",
        help="Also write the report, the Turtle and the log into this folder.",
    ),
)


def workspace() -> "Workspace":
    """Return the workspace that the settings name."""
    from ...agents.config import load_settings
    from ...store import Workspace

    settings = load_settings()
    return Workspace(settings.home, settings.cache)


def queried(research: str | None, everything: bool) -> str | None:
    """Return the id of the research to query, or None for all of them."""
    if everything and research:
        raise UsageError("Give --all or --id, not both.")
    return None if everything else workspace().find(research).id
