"""An account of an event as it is read, before it is stored."""

from dataclasses import dataclass, replace

from ..engines.base import Extract
from .dating import Dating


@dataclass(frozen=True)
class DraftAccount:
    """A statement of an event, with its date if the source gives one."""

    extract: Extract
    dating: Dating | None

    @classmethod
    def of(cls, extract: Extract, dating: Dating | None) -> "DraftAccount":
        """Return the account, which also quotes the heading that dates it."""
        heading = [dating.heading] if dating and dating.heading else []
        structure = replace(extract.structure, time=dating and dating.time)
        spans = tuple(sorted({*extract.spans, *heading}))
        return cls(replace(extract, spans=spans, structure=structure), dating)
