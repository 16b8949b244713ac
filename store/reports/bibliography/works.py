"""A cited source with the fields that bibliographies need."""

from dataclasses import dataclass
from typing import Literal

from ....ontology.values import PartialDate

_LONGEST_NAME = 4  # In words. A longer name is taken for an organisation's.


@dataclass(frozen=True)
class Name:
    """A person, or without `given` an organisation or a name that cannot be split."""

    family: str
    given: str = ""


@dataclass(frozen=True, kw_only=True)
class Work:
    """A cited source.

    Attributes:
        number: Its number among the report's references.
        venue: The journal or proceedings in which it appeared.
        url: Its address on the web. A local file has a `file_name` instead.
        notes: Cautions, such as that it was retracted.
    """

    number: int
    title: str
    authors: tuple[str, ...] = ()
    publisher: str | None = None
    venue: str | None = None
    published: PartialDate | None = None
    accessed: PartialDate | None = None
    doi: str | None = None
    url: str | None = None
    file_name: str | None = None
    notes: tuple[str, ...] = ()

    @property
    def kind(self) -> Literal["article", "webpage", "document"]:
        """What it is cited as."""
        return "article" if self.venue else "webpage" if self.url else "document"

    @property
    def names(self) -> list[Name]:
        """Its authors, or else its publisher as the author of an unsigned page."""
        if not self.authors and self.publisher and not self.venue:
            return [Name(self.publisher)]
        return [Name(one) if one == self.publisher else split_name(one) for one in self.authors]

    @property
    def note(self) -> str:
        """Its file's name and its cautions as one line."""
        return "; ".join(filter(None, (self.file_name, *self.notes)))


def split_name(name: str) -> Name:
    """Split "Ann van Dam" or "van Dam, Ann". The family name starts at a lower-case particle."""
    family, comma, given = (part.strip() for part in name.partition(","))
    if comma:
        return Name(family, given) if family else Name(name)
    words = name.split()
    if not 1 < len(words) <= _LONGEST_NAME or name.lower() == name.upper():
        return Name(name)
    start = next((n for n, word in enumerate(words) if n and word.islower()), len(words) - 1)
    return Name(" ".join(words[start:]), " ".join(words[:start]))
