"""The namespaces, and the IRIs of instances."""

import uuid

PREFIXES = {
    "cito": "http://purl.org/spar/cito/",
    "dcterms": "http://purl.org/dc/terms/",
    "gr": "https://w3id.org/graphresearcher/ns#",
    "oa": "http://www.w3.org/ns/oa#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "prov": "http://www.w3.org/ns/prov#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "schema": "https://schema.org/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
GR = PREFIXES["gr"]
URN = "urn:uuid:"

_ROOT = uuid.uuid5(uuid.NAMESPACE_URL, GR)


def expand(name: str) -> str:
    """Return the IRI of a prefixed name such as `gr:Query`."""
    prefix, local = name.split(":", 1)
    return PREFIXES[prefix] + local


def shorten(iri: str) -> str:
    """Return the prefixed name of an IRI, or the IRI if it is in no known namespace."""
    for prefix, namespace in PREFIXES.items():
        if iri.startswith(namespace):
            return f"{prefix}:{iri.removeprefix(namespace)}"
    return iri


def derive(*parts: object) -> str:
    """Return a deterministic IRI for these parts, so that a repeated write changes nothing."""
    return URN + str(uuid.uuid5(_ROOT, "\x00".join(map(str, parts))))


def short_id(iri: str) -> str:
    """Return the first characters of an id, which the commands accept in its place."""
    return iri.removeprefix(URN)[:8]
