"""One address for one page, however a link to it was spelled."""

import re
from ipaddress import IPv6Address
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

_DEFAULT_PORTS = {"http": 80, "https": 443}
_TRACKING = re.compile(
    "|".join(Path(__file__).with_name("tracking.txt").read_text("utf-8").split()), re.IGNORECASE
)
_HOST = re.compile(r"[a-z0-9_-]+(?:\.[a-z0-9_-]+)*")
_TO_ESCAPE = re.compile(r"%[0-9A-Fa-f]{2}|[^A-Za-z0-9._~!$&'()*+,;=:@/?-]")
_UNRESERVED = re.compile(r"[A-Za-z0-9._~-]")
_BEFORE_QUERY = re.compile(r"[^?#]*")
_DOI = r"10\.\d{4,9}/\S+"
_REST = r'[^\s<>"“”«»\[\]，。、；？！（）]{1,2000}'
_ADDRESS = re.compile(
    rf"(?=[hd1])(?:(?P<url>https?://{_REST})"
    rf"|(?:\bdoi:? ?|(?<![\w./]))(?P<doi>10\.\d{{4,9}}/{_REST}))",
    re.I,
)
_PUNCTUATION = ".,;:!?'’…"


def canonical_url(url: str) -> str | None:
    """Return the URL as a valid IRI without what does not choose the page, or None if not http(s).

    Tracking parameters, credentials, a default port and the fragment go. A fragment that is a
    single-page site's route (`#!…`, `#/…`) stays, since it does choose the page.
    """
    # A browser reads a backslash before the query as a slash, which decides what the host is.
    url = _BEFORE_QUERY.sub(lambda start: start[0].replace("\\", "/"), url.strip(), count=1)
    try:
        parts = urlsplit(url)
        host, port = _host(parts.hostname or ""), parts.port
        path, query, fragment = _escape(parts.path), _escape(parts.query), _escape(parts.fragment)
    except ValueError:
        return None
    if parts.scheme not in _DEFAULT_PORTS or not host:
        return None
    if port not in (None, _DEFAULT_PORTS[parts.scheme]):
        host += f":{port}"
    query = "&".join(
        pair for pair in query.split("&") if pair and not _TRACKING.fullmatch(pair.split("=")[0])
    )
    is_route = fragment.startswith(("!", "/")) and len(fragment) > 1
    return (
        f"{parts.scheme}://{host}{_without_dots(path)}"
        + (f"?{query}" if query else "")
        + (f"#{fragment}" if is_route else "")
    )


def _host(name: str) -> str | None:
    if ":" in name:
        address = IPv6Address(name)
        return None if address.scope_id else f"[{address.compressed}]"
    name = unquote(name)
    if not name.isascii():
        # Python's own codec turns "straße" into "strasse", which is another site.
        import idna

        name = idna.encode(name, uts46=True).decode()
    name = name.lower().removesuffix(".")
    return name if _HOST.fullmatch(name) else None


def _escape(part: str) -> str:
    """Percent-encode what an IRI may not hold, and spell each escape one way."""

    def spell(found: re.Match[str]) -> str:
        if len(found[0]) == 1:
            return quote(found[0], safe="")
        character = chr(int(found[0][1:], 16))
        return character if _UNRESERVED.match(character) else found[0].upper()

    return _TO_ESCAPE.sub(spell, part)


def _without_dots(path: str) -> str:
    kept: list[str] = []
    segments = path.split("/")[1:]
    for segment in segments:
        if segment == "..":
            del kept[-1:]
        elif segment != ".":
            kept.append(segment)
    if segments and segments[-1] in (".", ".."):
        kept.append("")
    return "/" + "/".join(kept)


def host_of(url: str) -> str:
    """Return the host of a canonical address, and an empty string for a file's."""
    return urlsplit(url).hostname or "" if url.startswith("http") else ""


def doi_url(doi: str) -> str:
    """Return the address that stands for a DOI."""
    return f"https://doi.org/{_escape(doi.lower().replace('%', '%25')).replace('?', '%3F')}"


def doi_of(url: str) -> str | None:
    """Return the DOI, in lower case, if this is a doi.org address."""
    if host_of(url) not in ("doi.org", "dx.doi.org", "www.doi.org"):
        return None
    doi = unquote(urlsplit(url).path[1:]).lower()
    return doi if re.fullmatch(_DOI, doi) else None


def find_urls(text: str) -> list[tuple[int, int, str]]:
    """Return the start, end and canonical address of each web address and DOI in a text."""
    found: list[tuple[int, int, str]] = []
    for match in _ADDRESS.finditer(text):
        written = _trimmed(match["url"] or match["doi"])
        if url := canonical_url(written) if match["url"] else doi_url(written):
            end = match.start("url" if match["url"] else "doi") + len(written)
            found.append((match.start(), end, doi_url(doi) if (doi := doi_of(url)) else url))
    return found


def _trimmed(address: str) -> str:
    """Drop the sentence's punctuation from the end of an address, but not its own brackets."""
    address = address.rstrip(_PUNCTUATION)
    while address.endswith(")") and address.count(")") > address.count("("):
        address = address[:-1].rstrip(_PUNCTUATION)
    return address
