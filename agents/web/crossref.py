"""Crossref's record of a DOI, which says whether the paper has been retracted."""

from dataclasses import dataclass
from urllib.parse import quote

from pydantic import Field

from ...ontology.values import PartialDate
from ..middleware.services import Services
from ..text.urls import doi_url
from .api import Api, Service
from .errors import NotFound
from .hits import Hit
from .pacing import Pacer
from .replies import Record, without_tags

_RETRACTING = ("retraction", "withdrawal", "removal")  # Corrections are updates too.


class _Date(Record):
    parts: list[list[int | None]] = Field([], alias="date-parts")

    def partial(self) -> PartialDate | None:
        parts = self.parts[0] if self.parts else []
        return PartialDate.parse("-".join(f"{part:02}" for part in parts if part))


class _Update(Record):
    type: str = ""
    doi: str = Field("", alias="DOI")
    updated: _Date = _Date.model_validate({})


class _Author(Record):
    given: str = ""
    family: str = ""
    name: str = ""


class _Link(Record):
    url: str = Field("", alias="URL")


class _Work(Record):
    title: list[str] = []
    type: str = ""
    publisher: str = ""
    abstract: str = ""
    author: list[_Author] = []
    container: list[str] = Field([], alias="container-title")
    issued: _Date = _Date.model_validate({})
    resource: dict[str, _Link | list[_Link]] = {}
    updated_by: list[_Update] = Field([], alias="updated-by")


class _Reply(Record):
    message: _Work


@dataclass(frozen=True)
class Registration:
    """A paper, whose `full_text` is its publisher's page. `notice` describes its retraction."""

    paper: Hit
    notice: str | None


class Crossref:
    """Looks up one DOI at a time, within the rate that Crossref allows."""

    def __init__(self, services: Services) -> None:
        contact = services.settings.contact or ""
        service = Service(
            name="crossref",
            title="Crossref",
            url="https://api.crossref.org",
            pacer=Pacer(5, 1),
            credentials={"mailto": contact} if "@" in contact else {},
        )
        self._api = Api(services, service)

    async def look_up(self, doi: str) -> Registration | None:
        """Return the record, or None for a DOI that is not Crossref's. Raises ServiceError."""
        try:
            reply = await self._api.call(f"/works/{quote(doi)}", _Reply.model_validate_json)
        except NotFound:
            return None
        work = reply.message
        notice = next((_described(one) for one in work.updated_by if one.type in _RETRACTING), None)
        landing = work.resource.get("primary")
        paper = Hit(
            url=doi_url(doi),
            doi=doi,
            title=without_tags(" ".join(work.title[:1])),
            authors=tuple(one.name or f"{one.given} {one.family}" for one in work.author),
            venue=without_tags(" ".join(work.container[:1])),
            publisher=work.publisher,
            published=work.issued.partial(),
            preprint=work.type == "posted-content",
            retracted=notice is not None,
            abstract=without_tags(work.abstract),
            full_text=landing.url if isinstance(landing, _Link) else "",
        )
        return Registration(paper, notice)


def _described(update: _Update) -> str:
    when = f" of {date}" if (date := update.updated.partial()) else ""
    where = f" ({doi_url(update.doi)})" if update.doi else ""
    return f"Crossref lists a notice of {update.type}{when}{where}."
