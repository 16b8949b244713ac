"""Who wrote a document and when, from its properties or its first lines."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Self

from ...ontology.text import one_line
from ...ontology.values import PartialDate
from ..text.dates import read_date, read_dates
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
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"<>]*[^\s\"<>.,;)\]]")
_OWN_DOI = re.compile(rf"(?:\bdoi:? ?|doi\.org/)({_DOI.pattern})", re.IGNORECASE)
_DATE_LABEL = re.compile(
    r"(?:(?P<revised>(?:last )?(?:revised|updated|modified))|date|dated|issued|published"
    r"(?: online)?|publication date|arXiv:\S+ \[\S+\])?(?: on)?:?[ |]*(?:[a-z]+day,? )?",
    re.IGNORECASE,
)
_BYLINE = re.compile(r"(?:By|Authors?:|Written by|Prepared by:?) ((?:[^\W\d_]|[ .,;&'’-]){4,200})")
_OPENING_LINES = 8
_FIRST_PAGE = 4_000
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
        doi = _DOI.search(named.get("doi", ""))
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


def from_first_page(text: str) -> Metadata:
    """Return the date, authors and DOI that stand at the top of a text."""
    lines = [line.strip("| ") for line in text[:_FIRST_PAGE].split("\n") if line]
    bylines = (found[1] for found in map(_BYLINE.fullmatch, lines[:_OPENING_LINES]) if found)
    authors = split_authors(next((one for one in bylines if _is_names(one)), ""))
    # Among several, or inside a sentence, a DOI is that of a work that is cited.
    dois = {found[1] for line in lines if len(line) < 200 for found in _OWN_DOI.finditer(line)}
    doi = dois.pop() if len(dois) == 1 else None
    return Metadata(published=date_line(lines[:_OPENING_LINES]), authors=authors, doi=doi)


def date_line(lines: Iterable[str]) -> PartialDate | None:
    """Return the date of revision, or else the only date that has a line of its own."""
    dates: set[PartialDate] = set()
    for line in lines:
        found = read_dates(line) if len(line) < 80 else ()
        if len(found) == 1 and found[0].month and not line[found[0].end :].strip(" ."):
            label = _DATE_LABEL.fullmatch(line[: found[0].start])
            date = read_date(line[found[0].start :])
            if label and date and label["revised"]:
                return date
            if label and date:
                dates.add(date)
    return dates.pop() if len(dates) == 1 else None


def _is_names(words: str) -> bool:
    return all(word[0].isupper() or len(word) <= 3 for word in words.split()) and words[0].isupper()
