"""An account of an event as it is read, before it is stored."""

from dataclasses import dataclass, replace

from ...ontology.text import one_line
from ..engines.records import Extract
from .dating import Dating, lead_of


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

    @property
    def headline(self) -> str | None:
        """Its page's title, if it is that page's first sentence."""
        page = self.extract.page
        lead = lead_of(page)
        return page.title if lead and self.extract.text.startswith(one_line(lead.text)) else None
