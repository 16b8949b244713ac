"""An export without the paths of the machine that made it."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode, Triple

from ...ontology.records import ReportSection, Source
from ...ontology.terms import expand
from ..graph.sections import sentence_id
from ..manager import GraphManager
from ..reports.file_names import file_names, source_file_names, without_paths

_URL = re.compile(r"file:/\S+")
_QUOTED = {expand("gr:text"), expand("oa:exact")}
_MESSAGES = {expand("gr:notice"), expand("gr:warning"), expand("gr:error")}


def triples_without_paths(graph: GraphManager) -> Iterator[Triple]:
    """Yield all triples, with each local file's address as `file:` and its name.

    Sources keep their IRIs, so quotes, statements and rulings still fit them.
    """
    quads = graph.reader.match(None, None, None)
    values = (one.object for one in quads if one.predicate.value not in _QUOTED)
    urls = {one.value for one in values if isinstance(one, Literal) and _URL.fullmatch(one.value)}
    names = file_names(urls)
    for one, name in source_file_names(graph).items():  # As the report names them.
        source = graph.require(one, Source)
        names |= dict.fromkeys(filter(None, (source.url, source.moved_to)), name)
    texts = {url: f"file:{quote(name)}" for url, name in names.items()}
    renamed: dict[object, NamedNode] = {}
    # The section on gaps repeats notices, and a sentence's IRI derives from its words.
    for section in (one for one in graph.search_nodes(ReportSection) if one.role == "gaps"):
        for one in graph.sentences(section):
            if (text := without_paths(one.text)) != one.text:
                texts[one.text] = text
                iri = sentence_id(graph, section.id, one.position, one.kind, text)
                renamed[NamedNode(one.id)] = NamedNode(iri)
    for quad in quads:
        value = renamed.get(quad.object, quad.object)
        if isinstance(value, Literal) and value.value in texts:
            value = Literal(texts[value.value])
        elif isinstance(value, Literal) and quad.predicate.value in _MESSAGES:
            value = Literal(without_paths(value.value))
        yield Triple(renamed.get(quad.subject, quad.subject), quad.predicate, value)
