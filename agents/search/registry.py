"""The search back ends by name. Listing them imports none."""

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from ...ontology.errors import UsageError
from ..settings import Settings, variable

if TYPE_CHECKING:
    from importlib.metadata import EntryPoints

    from ..middleware.services import Services
    from ..web.fetcher import Fetcher
    from .remote import RemoteSearch

DEFAULT = "tavily"
ENTRY_POINTS = "graphresearcher.search"

BUILT_IN = {
    "tavily": ("TavilySearch", "the whole web, and news"),
    "searxng": ("SearxngSearch", "the whole web, and news"),
    "wikipedia": ("WikipediaSearch", "encyclopaedia articles, for background"),
    "openalex": ("OpenAlexSearch", "scholarly papers of every field"),
    "arxiv": ("ArxivSearch", "preprints in physics, mathematics and computing"),
    "europepmc": ("EuropePmcSearch", "papers in medicine and the life sciences"),
}
"""For the module of each name, its class and what it finds."""


def names() -> list[str]:
    """Return the names of the built-in back ends, and then those of the plug-ins."""
    return [*BUILT_IN, *sorted(_plugins().names - BUILT_IN.keys())]


def check(chosen: Iterable[str], settings: Settings) -> None:
    """Raise UsageError for a back end that is unknown, or cannot be used as it is set up."""
    for name in chosen:
        if name not in BUILT_IN:
            _plugin(name)
        if name == "searxng" and not settings.searxng_base_url:
            raise UsageError(
                f"searxng needs your own instance. Set {variable('searxng_base_url')} to its "
                "address, such as http://localhost:8080."
            )


def describe(name: str) -> str:
    """Say what a back end finds. For a plug-in, that is the first line of its docstring."""
    if name in BUILT_IN:
        return BUILT_IN[name][1]
    return (_plugin(name).__doc__ or name).strip().partition("\n")[0]


def create(name: str, services: "Services", fetcher: "Fetcher") -> "RemoteSearch":
    """Return a back end, which connects when it is first used."""
    if name in BUILT_IN:
        return getattr(import_module(f".{name}", __package__), BUILT_IN[name][0])(services, fetcher)
    from .plugins import PluginSearch

    return PluginSearch(services, fetcher, name, _plugin(name))


def _plugins() -> "EntryPoints":
    from importlib.metadata import entry_points

    return entry_points(group=ENTRY_POINTS)


def _plugin(name: str) -> Callable[..., Any]:
    if name not in _plugins().names:
        raise UsageError(f"There is no back end {name[:80]!r}. Choose from: {', '.join(names())}.")
    try:
        return _plugins()[name].load()
    except Exception as error:
        raise UsageError(
            f"The plug-in {name} cannot be loaded ({type(error).__name__}: {error}). "
            "Install it again, or choose another back end with --search."
        ) from None
