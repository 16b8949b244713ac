"""The card below the form: what a new research will use, and what will leave the machine."""

from ...agents.meaning.catalog import can_install, models_folder
from ...agents.search import registry
from ...agents.session.places import Places
from ...agents.settings import OPENAI_URL, Settings, bare_url
from ...ontology.errors import UsageError
from ...ontology.plurals import counted
from .card import GAP, Entry, paragraph, table
from .form import NewResearch
from .text import MUTED, Part, hint, join, site, text


def setup_summary(form: NewResearch) -> list[Entry]:
    """Describe the engine and the search that the form chooses, and how to enable others."""
    settings, installable = form.settings, can_install(form.settings)
    try:
        places = form.places
        registry.check(places.engines, settings)
        search, engines = _search(places, settings), places.engines
    except UsageError as error:
        search, engines = _named("not yet valid", str(error)), ()
    has_models = models_folder(settings) and not installable
    rounds = "1 round" if settings.rounds == 1 else f"up to {settings.rounds} rounds"
    hints = {
        "`F2` installs the local models (800 MB), which read for meaning.": installable,
        "For prose set `OPENAI_API_KEY`, or `OPENAI_BASE_URL` for a local model.": (
            settings.chosen_engine == "offline"
        ),
        "For web search without that limit set `TAVILY_API_KEY`.": (
            "tavily" in engines and not settings.tavily_api_key
        ),
        "Folders may hold PDFs, office files, mail, HTML and text.": not form.docs,
        "`graphresearcher doctor` shows the settings and tries them.": True,
    }
    return [
        table(
            ("Engine", _engine(settings)),
            (
                "Reading",
                "local models, on this machine" if has_models else "plain, by matching words",
            ),
            ("Search", search),
            ("Depth", f"{settings.breadth} first queries, {rounds}"),
        ),
        GAP,
        *(paragraph(hint(words, MUTED)) for words, applies in hints.items() if applies),
    ]


def _engine(settings: Settings) -> Part:
    if settings.chosen_engine == "offline":
        return _named("offline", "needs no key or model, and reports in quotes")
    server = site(bare_url(settings.openai_base_url or OPENAI_URL))
    return _named("llm", f"{settings.model} at {server}, which is sent passages of the sources")


def _search(places: Places, settings: Settings) -> Part:
    """Say what is searched, and by which services."""
    parts = {
        "your files": places.docs,
        counted(len(places.urls), "page"): places.urls,
        "the web": places.engines,
    }
    key = "with your key" if settings.tavily_api_key else "keyless, so rate-limited"
    services = (f"Tavily, {key}" if name == "tavily" else name for name in places.engines)
    return _named(
        " and ".join(part for part, chosen in parts.items() if chosen),
        "; ".join(services) or "nothing goes to a search service",
    )


def _named(name: str, details: str) -> Part:
    return join(text(name, "bold"), details, by=": ")
