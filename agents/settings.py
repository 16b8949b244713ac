"""Everything that a user can set, as one typed record."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

from ..store.home import APP, default_cache, default_home
from .events import Agent

OPENAI_URL = "https://api.openai.com/v1"
TAVILY_URL = "https://api.tavily.com"
SERVICES = (
    *("openai", "tavily", "searxng", "wikipedia", "openalex"),
    *("arxiv", "europepmc", "crossref", "wayback"),
)
"""The outside services. Each has a setting `NAME_base_url`."""
DEFAULT_MODEL = "gpt-6-luna"

_PRIVATE = ("_key", "contact", "local_models")
_BREADTH = {"quick": 2, "standard": 4, "deep": 6}
_ROUNDS = {"quick": 1, "standard": 3, "deep": 5}


def variable(name: str) -> str:
    """Return the environment variable of a setting."""
    return name.upper() if name.startswith(SERVICES) else f"{APP}_{name}".upper()


def bare_url(url: str) -> str:
    """Return an address without the parts that can hold credentials."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def _setting(default: object, text: str, *, hidden: bool = False, zero: bool = False) -> Any:
    """Declare a setting: `hidden` keeps it out of repr, and `zero` lets a number be 0."""
    return field(default=default, repr=not hidden, metadata={"help": text, "zero": zero})


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The settings of one run. Each field's `metadata["help"]` describes it."""

    home: Path = field(
        default_factory=default_home, metadata={"help": "Folder for researches and caches."}
    )
    cache: Path = field(
        default_factory=default_cache, metadata={"help": "Folder for the search indexes."}
    )
    local_models: str | None = _setting(
        None, "Folder of the local models, or `off`. Unset, the user's cache folder."
    )
    engine: Literal["auto", "llm", "offline"] = _setting(
        "auto", "`auto` is `llm` when a model key or address is set, else `offline`."
    )
    model: str = _setting(DEFAULT_MODEL, "The model's name on its server.")
    orchestrator_model: str | None = _setting(None, "Another model for planning and assessing.")
    searcher_model: str | None = _setting(None, "Another model for picking evidence.")
    verifier_model: str | None = _setting(None, "Another model for conflicts and checks.")
    reporter_model: str | None = _setting(None, "Another model for writing the report.")
    openai_api_key: str | None = _setting(None, "Key of the model server.", hidden=True)
    openai_base_url: str | None = _setting(
        None, "Address of an OpenAI-compatible server, with its `/v1`.", hidden=True
    )
    tavily_api_key: str | None = _setting(
        None, "Key for web search. Without it, Tavily's rate-limited keyless mode.", hidden=True
    )
    tavily_base_url: str | None = _setting(None, "Another address for Tavily.", hidden=True)
    searxng_base_url: str | None = _setting(None, "Address of your SearXNG.", hidden=True)
    wikipedia_base_url: str | None = _setting(
        None, "Another MediaWiki site. Unset, Wikipedia in the query's language.", hidden=True
    )
    openalex_api_key: str | None = _setting(
        None, "Key for OpenAlex, which raises its daily allowance.", hidden=True
    )
    openalex_base_url: str | None = _setting(None, "Another address for OpenAlex.", hidden=True)
    arxiv_base_url: str | None = _setting(None, "Another address for arXiv.", hidden=True)
    europepmc_base_url: str | None = _setting(None, "Another address for Europe PMC.", hidden=True)
    crossref_base_url: str | None = _setting(None, "Another address for Crossref.", hidden=True)
    wayback_base_url: str | None = _setting(
        None, "Another address for the Wayback Machine.", hidden=True
    )
    contact: str | None = _setting(
        None, "Your e-mail or web address, sent in the user agent.", hidden=True
    )
    allow_private_addresses: bool = _setting(
        False, "Lets search results, links and redirects lead into an intranet."
    )
    depth: Literal["quick", "standard", "deep"] = _setting(
        "standard", "How much is searched, read and written, in up to 1, 3 or 5 rounds."
    )
    max_rounds: int | None = _setting(None, "Rounds of searching, in place of the depth's.")
    max_tokens: int | None = _setting(None, "Budget of model tokens for a run, in and out.")
    max_cost: float | None = _setting(None, "Budget of model cost for a run, in US dollars.")
    input_price: float | None = _setting(None, "US dollars per million input tokens.", zero=True)
    output_price: float | None = _setting(None, "US dollars per million output tokens.", zero=True)
    language: str | None = _setting(None, "Language of the report. Unset, the question's.")
    words: int | None = _setting(None, "Words in the report. Unset, the depth sets a maximum.")
    outline: str | None = _setting(None, "Your own headings for the report, one a line.")
    instructions: str | None = _setting(None, "How to write: audience, tone, parts, tables.")
    context_tokens: int = _setting(32_000, "Most tokens in one model call, reply included.")
    temperature: float = _setting(0.0, "The model's sampling temperature.", zero=True)
    reasoning_effort: Literal["auto", "none", "minimal", "low", "medium", "high", "xhigh"] = (
        _setting("auto", "Sent to models that take it. `auto` is `low` for OpenAI's default only.")
    )
    model_timeout: float = _setting(120.0, "Seconds that one model call may take.")
    search_timeout: float = _setting(30.0, "Seconds that one web search or page may take.")
    retries: int = _setting(3, "Retries after a temporary failure.", zero=True)
    concurrency: int = _setting(8, "Most calls under way at once, for each service.")
    origins: Mapping[str, str] = field(default_factory=dict[str, str], repr=False, compare=False)
    """Where each value that is not a default came from. It is not itself a setting."""

    @property
    def chosen_engine(self) -> Literal["llm", "offline"]:
        """The engine that will run."""
        if self.engine != "auto":
            return self.engine
        return "llm" if self.openai_api_key or self.openai_base_url else "offline"

    @property
    def breadth(self) -> int:
        """How many queries the plan starts with."""
        return _BREADTH[self.depth]

    @property
    def rounds(self) -> int:
        """The most rounds of searching."""
        return self.max_rounds or _ROUNDS[self.depth]

    @property
    def models(self) -> dict[Agent, str]:
        """The model of each agent."""
        return {
            "Orchestrator": self.orchestrator_model or self.model,
            "Searcher": self.searcher_model or self.model,
            "Verifier": self.verifier_model or self.model,
            "Reporter": self.reporter_model or self.model,
        }

    def effort_for(self, model: str) -> str | None:
        """Return the reasoning effort to send to a model, or None to leave it to the server."""
        if self.reasoning_effort != "auto":
            return self.reasoning_effort
        # A local server takes any model name, so the default name says nothing there.
        at_openai = (self.openai_base_url or OPENAI_URL) == OPENAI_URL
        return "low" if model == DEFAULT_MODEL and at_openai else None

    def origin(self, name: str) -> str:
        """Say where a setting's value came from."""
        return self.origins.get(name, "default")

    def label(self, name: str) -> str:
        """Name a setting in a message, with its origin if it was given."""
        return variable(name) + (f" ({self.origins[name]})" if name in self.origins else "")

    def public(self) -> dict[str, str]:
        """Return what may be stored in a graph: no keys, credentials, contact or local paths."""
        shown: dict[str, str] = {}
        for name in NAMES:
            value = getattr(self, name)
            if value is None or isinstance(value, Path) or name.endswith(_PRIVATE):
                continue
            if name.endswith("_url"):
                value = bare_url(value)
            elif name.endswith("model") and (value[:1] in "/~." or "\\" in value):
                # Local servers accept the path of a weights file as a model's name.
                value = value.replace("\\", "/").rpartition("/")[2]
            shown[name] = str(value)
        return shown | {"engine": self.chosen_engine}


NAMES = tuple(each.name for each in fields(Settings) if "help" in each.metadata)
