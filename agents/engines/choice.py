"""Makes the engine that the settings name."""

from ..events import Listener
from ..middleware.services import Services
from ..settings import Settings
from .base import Engine
from .offline.engine import OfflineEngine


def choose_engine(settings: Settings, services: Services, listener: Listener) -> Engine:
    """Return the engine for one run."""
    if settings.chosen_engine == "offline":
        return OfflineEngine()
    from .llm.engine import LlmEngine

    return LlmEngine(services.model, listener, settings.language)
