"""Limits on the sources of a question: by site, by date, or to given pages."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import TYPE_CHECKING, Self

from ...ontology.errors import UsageError
from ...ontology.values import PartialDate, first_and_last_day
from ..text.urls import canonical_url, doi_url, find_urls, host_of

if TYPE_CHECKING:
    from ...ontology.records import UserRequest

_AGE = re.compile(r"(\d{1,5}) ?([dwmy])", re.ASCII | re.IGNORECASE)
_DAYS = {"d": 1, "w": 7, "m": 365.25 / 12, "y": 365.25}
_SITE = re.compile(
    r"(?<![^\s(])(-?)site:(?:https?://)?(?:\*?\.)?([\w-]+(?:\.[\w-]+)*)(?:[:/][^\s,?)]+|/)?", re.I
)


@dataclass(frozen=True)
class Limits:
    """Which sources may be used. A site stands for its host and those below it.

    Attributes:
        pages: The addresses in the question, which are read first.
        only_pages: Nothing but `pages` may be used.
    """

    sites: tuple[str, ...] = ()
    excluded_sites: tuple[str, ...] = ()
    since: PartialDate | None = None
    until: PartialDate | None = None
    pages: tuple[str, ...] = ()
    only_pages: bool = False

    @classmethod
    def parse(
        cls,
        sites: Iterable[str] = (),
        excluded_sites: Iterable[str] = (),
        since: str | None = None,
        until: str | None = None,
    ) -> Self:
        """Return the limits that a user wrote, or raise UsageError. An age counts from today."""
        return cls(
            _hosts(sites), _hosts(excluded_sites), _date(since, "since"), _date(until, "until")
        ).checked()

    @classmethod
    def of(cls, request: "UserRequest") -> Self:
        """Return the limits that are stored with a request."""
        return cls(
            *(request.sites, request.excluded_sites, request.since, request.until),
            *(request.given_pages, request.only_given),
        )

    def stored(self) -> dict[str, object]:
        """Return the fields of a request that hold these limits."""
        names = ("sites", "excluded_sites", "since", "until", "given_pages", "only_given")
        return dict(zip(names, vars(self).values(), strict=True))

    def checked(self) -> Self:
        """Return the limits, or raise UsageError if no source could meet them."""
        if self.first_day and self.last_day and self.first_day > self.last_day:
            raise UsageError(
                f"No date is both since {self.since} and until {self.until}. Change one of them."
            )
        if self.sites and all(_within(site, self.excluded_sites) for site in self.sites):
            raise UsageError(f"{self.sites[0]} is both asked for and excluded. Give only one.")
        return self

    def updated(self, newer: "Limits") -> Self:
        """Return these limits with the sites and dates that `newer` sets. Exclusions add up."""
        kept = (site for site in self.excluded_sites if site not in newer.sites)
        return replace(
            self,
            sites=newer.sites or self.sites,
            excluded_sites=tuple(sorted({*kept, *newer.excluded_sites})),
            since=newer.since or self.since,
            until=newer.until or self.until,
        )

    @property
    def first_day(self) -> str | None:
        """The first day within the limits, as an ISO date."""
        return self.since and first_and_last_day(self.since)[0].isoformat()

    @property
    def last_day(self) -> str | None:
        """The last day within the limits, as an ISO date."""
        return self.until and first_and_last_day(self.until)[1].isoformat()

    def admits(self, url: str, published: str | None = None, doi: str | None = None) -> bool:
        """Say whether a source may be used. It may if it is undated, or its date may be within."""
        if any(_same_page(url, page) or (doi and doi_url(doi) == page) for page in self.pages):
            return True
        day = published or ""
        return not (
            self.only_pages
            or (self.excluded_sites and _within(host_of(url), self.excluded_sites))
            or (self.sites and not _within(host_of(url), self.sites))
            or (self.since and day < self.since[: len(day)])
            or (self.until and day[: len(self.until)] > self.until)
        )


def _same_page(one: str, other: str) -> bool:
    """Say whether two canonical addresses differ at most in scheme, `www.` and a last slash."""
    first, second = (re.sub(r"^https?://(?:www\.)?|/$", "", url) for url in (one, other))
    return first == second


def read_question(question: str) -> tuple[str, Limits]:
    """Return a question without its `site:` operators and addresses, and the limits they set."""
    sites = _SITE.findall(question)
    words = _SITE.sub("", question)
    urls = find_urls(words)
    for start, end, _ in reversed(urls):
        words = words[:start] + words[end:]
    only, never = ([host for sign, host in sites if sign == wanted] for wanted in ("", "-"))
    limits = Limits.parse(only, never)
    if sites or urls:
        words = re.sub(r" (?=[,.?!:;])", "", " ".join(re.sub(r"<>|\( *\)", "", words).split()))
    pages = tuple(dict.fromkeys(url for _, _, url in urls))
    return words if any(map(str.isalnum, words)) else question, replace(limits, pages=pages)


def _within(host: str, sites: Iterable[str]) -> bool:
    return any(f".{host}".endswith(f".{site}") or f"www.{host}" == site for site in sites)


def _hosts(sites: Iterable[str]) -> tuple[str, ...]:
    hosts: set[str] = set()
    for site in [sites] if isinstance(sites, str) else sites:
        url = canonical_url(site if "://" in site else f"https://{site.strip().lstrip('*.')}")
        if not url or url.count("/") > 3 or not url.endswith("/"):
            raise UsageError(
                f"{site[:200]!r} is not a site. Give one host at a time, such as example.org. "
                "For one page, use --url."
            )
        hosts.add(host_of(url))
    return tuple(sorted(hosts))


def _date(text: object, name: str) -> PartialDate | None:
    if text is None:
        return None
    written = str(text).strip()
    if age := _AGE.fullmatch(written):
        days = min(round(int(age[1]) * _DAYS[age[2].lower()]), date.today().toordinal() - 1)
        written = (date.today() - timedelta(days)).isoformat()
    if (parsed := PartialDate.parse(written)) != written:
        raise UsageError(
            f"{written[:200]!r} is not a date for --{name}. Give 2024, 2024-05, 2024-05-02, "
            "or an age such as 30d, 2w, 6m or 1y."
        )
    return parsed
