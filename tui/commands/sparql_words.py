"""`sparql --ask`: the model writes the query. It sees the vocabulary, and none of the research."""

from ...ontology.errors import UsageError
from . import options
from .terminal import tell


def query_from_words(request: str, model: str | None) -> str:
    """Return a query that parses, after at most one repair."""
    import asyncio
    from contextlib import aclosing

    from ...agents.config import check_settings, load_settings
    from ...agents.engines.llm.sparql import write_query
    from ...agents.middleware.services import Services
    from ...store.formats.reference import outline
    from ...store.sparql.runner import query_error

    settings = load_settings(model=model)
    if not request.strip():
        raise UsageError('Say what you want to see: --ask "Which sources have no date?"')
    if settings.chosen_engine != "llm":
        advice = "Set OPENAI_API_KEY, or OPENAI_BASE_URL for a local server"
        if settings.engine == "offline":
            advice = f"Change {settings.label('engine')}, which is offline"
        raise UsageError(
            f"--ask needs a model. {advice}. "
            "Without one, `sparql --list` shows queries that are ready to run."
        )
    check_settings(settings)

    async def write() -> str:
        with options.workspace().scratch() as cache:
            services = Services(settings, cache, lambda event: tell(event.message))
            async with aclosing(services):
                return await write_query(services.model, request, outline(), query_error)

    return asyncio.run(write())
