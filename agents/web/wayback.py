"""Finds the Wayback Machine's copy of a page that is gone."""

import re
from contextlib import suppress

from pydantic import TypeAdapter

from ..middleware.services import Services
from .api import Api, Service
from .errors import NotFound, ServiceError
from .pacing import Pacer
from .replies import Record

_ROWS = TypeAdapter(list[list[str]])


class _Snapshot(Record):
    timestamp: str = ""
    status: str = ""


class _Available(Record):
    archived_snapshots: dict[str, _Snapshot]


class Wayback:
    """Asks the availability API, and then the index, since the first misses archived pages."""

    def __init__(self, services: Services) -> None:
        def api(url: str) -> Api:
            service = Service(
                name="wayback", title="The Wayback Machine", url=url, pacer=Pacer(30, 60)
            )
            return Api(services, service)

        self._availability, self._index = api("https://archive.org"), api("https://web.archive.org")

    async def copy_of(self, url: str, day: str) -> str | None:
        """Return the address of a copy from near a day (YYYYMMDD), or raise ServiceError."""
        stamp = ""
        with suppress(ServiceError):
            reply = await self._availability.call(
                "/wayback/available", _Available.model_validate_json, {"url": url, "timestamp": day}
            )
            closest = reply.archived_snapshots.get("closest", _Snapshot())
            stamp = closest.timestamp if closest.status == "200" else ""
        if not stamp:
            params = {"url": url, "output": "json", "filter": "statuscode:200", "limit": -1}
            with suppress(NotFound):
                stamp = await self._index.call("/cdx/search/cdx", _last_capture, params)
        found = re.fullmatch(r"\d{14}", stamp)
        return f"https://web.archive.org/web/{stamp}/{url}" if found else None


def _last_capture(text: str) -> str:
    rows = _ROWS.validate_json(text.strip() or "[]")
    return dict(zip(rows[0], rows[-1], strict=True)).get("timestamp", "") if rows[1:] else ""
