"""Chooses an answer's format from an HTTP Accept header."""

import re

# The first of each is the default.
_RESULTS = {
    "application/sparql-results+json": "json",
    "application/sparql-results+xml": "xml",
    "text/csv": "csv",
    "text/tab-separated-values": "tsv",
    "application/json": "json",
    "application/xml": "xml",
}
_GRAPHS = {
    "text/turtle": "turtle",
    "application/n-triples": "ntriples",
    "application/ld+json": "json",
    "application/rdf+xml": "xml",
    "application/json": "json",
    "application/xml": "xml",
}
_WEIGHT = re.compile(r";\s*q=([01](?:\.\d*)?)")


def negotiate(accept: str | None, *, graph: bool) -> tuple[str, str] | None:
    """Return the media type that the client prefers, with its format, if it accepts any."""
    weights: dict[str, tuple[float, int]] = {}
    for place, part in enumerate((accept or "*/*").lower().split(",")):
        weight = _WEIGHT.search(part)
        weights[part.partition(";")[0].strip()] = (float(weight[1]) if weight else 1.0, -place)

    def preference(media: str) -> tuple[float, int]:
        ranges = (media, media.partition("/")[0] + "/*", "*/*")
        return next((weights[one] for one in ranges if one in weights), (0.0, 0))

    offered = _GRAPHS if graph else _RESULTS
    best = max(offered, key=preference)
    return (best, offered[best]) if preference(best)[0] else None
