"""Who wrote a document and when, as its properties say."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Self

from ...ontology.text import one_line
from ...ontology.values import PartialDate
from ..text.dates import read_date
from ..text.urls import canonical_url

_PLACEHOLDER = re.compile(
    r"Microsoft \w+ - .*|.*\.(?:docx?|dvi|indd|odt|pdf|pptx?|qxd|rtf|tex|xlsx?)|\(?untitled.*"
    r"|(?:word )?document ?\d*|(?:powerpoint )?presentation ?\d*|\(?(?:anonymous|unspecified)\)?"
    r"|slide \d+|[\d\W_]{5,}|\S*\d{5}\S*",
    re.IGNORECASE,
)
_NO_AUTHOR = re.compile(
    r"(?:microsoft office |windows )?user|admin\w*|owner|author|unknown|\(?anonymous\)?"
    r"|python-\w+|openpyxl|\W*",
    re.IGNORECASE,
)
DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"<>]*[^\s\"<>.,;)\]]")
_DATE_FIELDS = ("updated", "modified", "lastmod", "revised", "published", "published_at", "date")


@dataclass(frozen=True, kw_only=True)
class Metadata:
    """What a document says about itself. A revised one is dated by its revision."""

    title: str | None = None
    url: str | None = None
    publisher: str | None = None
    published: PartialDate | None = None
    authors: tuple[str, ...] = ()
    doi: str | None = None

    @classmethod
    def from_fields(cls, named: Mapping[str, str]) -> Self:
        """Take it from fields named as in front matter."""
        # Web clippers put the page's address in `source`.
        source = named.get("source", "")
        address = canonical_url(source) if "://" in source else None
        doi = DOI.search(named.get("doi", ""))
        return cls(
            title=one_line(named.get("title", "")) or None,
            url=canonical_url(named.get("url", "")) or address,
            publisher=one_line(named.get("publisher") or ("" if address else source)) or None,
            published=next(filter(None, (read_date(named.get(n)) for n in _DATE_FIELDS)), None),
            authors=split_authors(named.get("authors") or named.get("author", "")),
            doi=doi[0] if doi else None,
        )

    def completed_by(self, other: "Metadata") -> Self:
        """Return it with its gaps filled."""
        names = (one.name for one in fields(self))
        return type(self)(**{name: getattr(self, name) or getattr(other, name) for name in names})


def stated_title(title: str | None) -> str:
    """Return a title property, or nothing if a program filled it in or it is only a number."""
    return "" if not title or _PLACEHOLDER.fullmatch(title.strip()) else title


def split_authors(written: str) -> tuple[str, ...]:
    """Return the names in a list of authors, without those that programs fill in."""
    names: list[str] = []
    for group in one_line(written).split(";"):
        pieces = [one.strip() for one in re.split(r",? (?:and|&) |,", group) if one.strip()]
        # "Dahl, Isket" is one name, and so is "Food and Drug Administration".
        names += pieces if all(" " in piece for piece in pieces) else [group.strip()]
    return tuple(dict.fromkeys(name for name in names if not _NO_AUTHOR.fullmatch(name)))
