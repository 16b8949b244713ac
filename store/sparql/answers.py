"""A query's answer, and the formats in which it is written."""

from dataclasses import dataclass, field
from typing import Self

from pyoxigraph import (
    BlankNode,
    Literal,
    NamedNode,
    QueryResultsFormat,
    QuerySolutions,
    RdfFormat,
    Triple,
    parse,
    parse_query_results,
    serialize,
)

from ...ontology.errors import UsageError
from ...ontology.terms import PREFIXES, URN, short_id, shorten
from ...ontology.text import one_line
from ..formats.jsonld import write_jsonld
from ..formats.turtle import write_ntriples, write_turtle
from ..spreadsheets import to_csv
from .table import table

Cell = NamedNode | BlankNode | Literal | Triple | None

_RESULT_FORMATS = {
    "json": QueryResultsFormat.JSON,
    "xml": QueryResultsFormat.XML,
    "tsv": QueryResultsFormat.TSV,
}
_GRAPH_WRITERS = {"turtle": write_turtle, "ntriples": write_ntriples, "json": write_jsonld}


@dataclass(frozen=True, kw_only=True)
class Answer:
    """The result of a query, always also as a table.

    Attributes:
        form: `select`, `ask`, or `graph` for CONSTRUCT and DESCRIBE.
        columns: The variables; `answer` for ASK; `subject`, `predicate` and `object` for a graph.
        rows: A term for each column, or None where it is unbound.
        document: The same as SPARQL JSON results, or as N-Triples for a graph.
    """

    form: str
    columns: tuple[str, ...]
    rows: list[tuple[Cell, ...]]
    document: bytes = field(repr=False)

    @classmethod
    def read(cls, output: bytes) -> Self:
        """Return the answer that a query's process wrote."""
        form, _, document = output.partition(b"\n")
        rows: list[tuple[Cell, ...]]
        if form == b"graph":
            document = b"".join(sorted(set(document.splitlines(keepends=True))))
            columns = ("subject", "predicate", "object")
            rows = [(t.subject, t.predicate, t.object) for t in _triples(document)]
        elif isinstance(
            result := parse_query_results(document, QueryResultsFormat.JSON), QuerySolutions
        ):
            columns = tuple(variable.value for variable in result.variables)
            rows = [tuple(row) for row in result]
        else:
            columns = ("answer",)
            rows = [(Literal(bool(result)),)]
        return cls(form=form.decode(), columns=columns, rows=rows, document=document)


def cell_text(cell: Cell) -> str:
    """Return a cell for display: one safe line, with prefixed names and short ids."""
    if isinstance(cell, NamedNode) and cell.value.startswith(URN):
        return one_line(short_id(cell.value))
    return one_line(shorten(cell.value) if isinstance(cell, NamedNode) else _plain(cell))


def serialise(answer: Answer, format: str, width: int | None = None) -> str:
    """Write an answer as table, csv, tsv, json, xml, turtle or ntriples.

    For a graph, json is JSON-LD and xml is RDF/XML. A table is wrapped to `width`, if one is given.
    """
    if format == "table":
        cells = [[cell_text(cell) for cell in row] for row in answer.rows]
        return f"{cells[0][0]}\n" if answer.form == "ask" else table(answer.columns, cells, width)
    if format == "csv":
        return _csv(answer)
    if answer.form == "graph":
        return _graph(answer, format)
    if format not in _RESULT_FORMATS:
        raise UsageError(
            f"Only CONSTRUCT and DESCRIBE give {format}. Choose table, csv, tsv, json or xml."
        )
    result = parse_query_results(answer.document, QueryResultsFormat.JSON)
    return _text(result.serialize(format=_RESULT_FORMATS[format]))


def _graph(answer: Answer, format: str) -> str:
    if format == "tsv":
        rows = [[f"?{name}" for name in answer.columns], *answer.rows]
        return "".join("\t".join(map(str, row)) + "\n" for row in rows)
    triples = _triples(answer.document)
    if format == "xml":
        return _text(serialize(triples, format=RdfFormat.RDF_XML, prefixes=PREFIXES))
    if format not in _GRAPH_WRITERS:
        raise UsageError(f"There is no format {format}. Choose turtle, json, xml, csv or tsv.")
    return _GRAPH_WRITERS[format](triples)


def _triples(document: bytes) -> list[Triple]:
    return [quad.triple for quad in parse(document, RdfFormat.N_TRIPLES)]


def _text(written: bytes | None) -> str:
    text = (written or b"").decode()
    return text if text.endswith("\n") else text + "\n"


def _plain(cell: Cell) -> str:
    return cell.value if isinstance(cell, NamedNode | Literal) else str(cell or "")


def _csv(answer: Answer) -> str:
    return to_csv([answer.columns, *([_plain(cell) for cell in row] for row in answer.rows)])
