"""Requests for a grid or a timeline. Each is checked before anything is written."""

from collections.abc import Callable, Sequence

from ...ontology.errors import UsageError
from ...ontology.records import UserRequest
from ...store import GraphManager
from ..grid.limits import check_size, checked_label
from ..settings import Settings
from . import requests
from .places import Places

_NAMED = 4  # The rows that a default title names.


def grid(
    title: str | None,
    rows: Sequence[str],
    columns: Sequence[str],
    settings: Settings,
    given: Places,
    *,
    each_document: bool,
) -> requests.Adder:
    """Return the way to add a grid with the run that fills it."""
    check_size(len(rows), len(columns))
    rows = [checked_label(one, "row") for one in rows]
    columns = [checked_label(one, "column") for one in columns]
    if not columns:
        raise UsageError('A grid needs a column. Give one or more, as in --column "2023 revenue".')
    if rows and each_document:
        raise UsageError("Give --row or --each-document, not both.")
    if not (rows or each_document):
        raise UsageError("A grid needs rows. Name each with --row, or give --each-document.")
    if each_document and not (given.docs or given.urls):
        raise UsageError("--each-document needs the documents. Give --docs or --url.")

    def create(graph: GraphManager, request: UserRequest) -> None:
        graph.create_grid(request.id, request.question, rows, columns, each_document=each_document)

    title = _default_title(rows, columns) if title is None else title
    return _planned(requests.question(title, settings, "research", given), create)


def timeline(subject: str, settings: Settings, given: Places) -> requests.Adder:
    """Return the way to add a timeline with the run that builds it."""
    subject = requests.checked_words(subject, "subject")
    title = subject[0].upper() + subject[1:] if subject.split()[0].islower() else subject
    return _planned(
        requests.question(title, settings, "research", given),
        lambda graph, request: graph.create_timeline(request.id, subject),
    )


def _default_title(rows: Sequence[str], columns: Sequence[str]) -> str:
    names = ", ".join(rows[:_NAMED]) + (", …" if rows[_NAMED:] else "")
    if len(columns) == 1:
        return f"{names}: {columns[0]}" if rows else columns[0]
    return " vs ".join(rows) if 1 < len(rows) <= _NAMED else names or "; ".join(columns)[:200]


def _planned(
    add_request: requests.Adder, create: Callable[[GraphManager, UserRequest], object]
) -> requests.Adder:
    """Return the way to add a request that needs no plan, with its grid or timeline."""

    def add(graph: GraphManager) -> None:
        add_request(graph)
        request = graph.requests()[-1]
        with graph.transaction():
            graph.update_node(request.id, planned=True)
            create(graph, request)

    return add
