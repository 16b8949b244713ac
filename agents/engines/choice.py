"""Makes the engine that the settings name."""

from ..events import Listener
from ..meaning.base import Meaning
from ..middleware.services import Services
from ..settings import Settings
from .base import Engine
from .offline.engine import OfflineEngine


def choose_engine(
    settings: Settings, services: Services, meaning: Meaning, listener: Listener
) -> Engine:
    """Return the engine for one run."""
    offline = OfflineEngine(meaning)
    if settings.chosen_engine == "offline":
        return offline
    from .fallback import FallbackEngine
    from .llm.engine import LlmEngine

    return FallbackEngine(LlmEngine(services.model, meaning, settings.language), offline, listener)
