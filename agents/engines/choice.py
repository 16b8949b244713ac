"""Makes the engine that the settings name."""

from collections.abc import Sequence

from ..events import Listener
from ..meaning.base import Meaning
from ..middleware.services import Services
from ..settings import Settings
from .offline.engine import OfflineEngine
from .protocols import Engine


def choose_engine(
    settings: Settings,
    services: Services,
    meaning: Meaning,
    listener: Listener,
    backends: Sequence[str] = (),
) -> Engine:
    """Return the engine for one run."""
    if settings.chosen_engine == "offline":
        return OfflineEngine(meaning)
    from .llm.engine import LlmEngine

    return LlmEngine(services.model, meaning, listener, settings.language, backends)
