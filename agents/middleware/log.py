"""One log file for each research."""

import logging
from collections.abc import Generator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from ...ontology.text import normalise
from ...store.home import APP
from ..settings import Settings
from .secrets import scrub

logger = logging.getLogger(APP)
logger.setLevel(logging.DEBUG)
logger.addHandler(logging.NullHandler())
# Handlers further up would get the records unscrubbed, and could write over the screen.
logger.propagate = False

_current: ContextVar[logging.Handler | None] = ContextVar("research_log", default=None)


class _RunLog(logging.Handler):
    def __init__(self, path: Path, settings: Settings) -> None:
        super().__init__()
        self._path, self._settings = path, settings
        self.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))

    def emit(self, record: logging.LogRecord) -> None:
        if _current.get() is not self:
            return
        entry = scrub(normalise(self.format(record)), self._settings).replace("\n", "\n    ")
        with suppress(OSError), self._path.open("a", encoding="utf-8") as file:
            file.write(f"{entry}\n")


@contextmanager
def research_log(path: Path, settings: Settings) -> Generator[None]:
    """Append to a file what this block logs, and the tasks and `to_thread` calls it starts.

    An exception that leaves the block is logged with its traceback. A full disk loses only lines.
    """
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    handler = _RunLog(path, settings)
    token = _current.set(handler)
    logger.addHandler(handler)
    try:
        logger.info("Settings: %s", settings.public())
        yield
    except Exception:
        logger.exception("The run failed")
        raise
    finally:
        logger.removeHandler(handler)
        _current.reset(token)
