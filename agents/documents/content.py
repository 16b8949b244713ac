"""What a reader finds in a file, before the file's name fills the gaps."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from ...ontology.values import PartialDate
from ..text.urls import canonical_url
from .dates import read_date

_PLACEHOLDER = re.compile(
    r"Microsoft \w+ - .*|.*\.(?:docx?|dvi|indd|odt|pdf|qxd|rtf|tex)"
    r"|untitled.*|(?:word )?document ?\d*|powerpoint presentation",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Content:
    """Normalised text, one paragraph a line, with what the file says about itself."""

    text: str
    title: str | None = None
    url: str | None = None
    publisher: str | None = None
    published: PartialDate | None = None
    page_starts: tuple[int, ...] = ()

    @classmethod
    def from_fields(
        cls,
        text: str,
        fields: Mapping[str, str],
        heading: str | None = None,
        page_starts: tuple[int, ...] = (),
    ) -> Self:
        """Take the metadata from fields named as in front matter."""
        dates = (read_date(fields.get(name)) for name in ("published", "published_at", "date"))
        # Web clippers put the page's address in `source`.
        source = fields.get("source", "")
        address = canonical_url(source) if "://" in source else None
        return cls(
            text,
            title=fields.get("title") or heading,
            url=canonical_url(fields.get("url", "")) or address,
            publisher=fields.get("publisher") or (None if address else source),
            published=next(filter(None, dates), None),
            page_starts=page_starts,
        )


def stated_title(title: str) -> str:
    """Return a document's title property, or nothing if a program filled it in."""
    return "" if _PLACEHOLDER.fullmatch(title.strip()) else title
