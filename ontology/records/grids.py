"""Grids of things and questions, and timelines."""

from decimal import Decimal
from typing import Annotated

from ..node import Link, Node, record
from ..values import CellStatus, PartialDate


@record
class Grid(Node):
    """A comparison: the same questions asked of several things.

    Attributes:
        each_document: Every file and given page is a row.
        row_kind: What its rows are, if they are to be found in the sources.
        run: The last run that looked for its rows.
    """

    title: str
    request: Annotated[str, Link("UserRequest")]
    each_document: bool = False
    row_kind: str | None = None
    run: Annotated[str | None, Link("Run")] = None
    searched_by: Annotated[tuple[str, ...], Link("SearchRun")] = ()


@record
class GridRow(Node):
    """A thing that is compared or, with `url`, one document."""

    grid: Annotated[str, Link("Grid")]
    position: int
    label: str
    url: str | None = None


@record
class GridColumn(Node):
    """A question that is asked of every row."""

    grid: Annotated[str, Link("Grid")]
    position: int
    text: str


@record
class GridCell(Node):
    """One row's answer to one column. Its members are statements that no other cell has.

    Attributes:
        text: Its answer. This, `value` and `unit` repeat what its members say, for SPARQL.
        round: How often it has been researched.
        focus: A person's words for the next search.
        run: The last run that researched it.
        previous: What it said before the last refresh, which is empty if it had no answer.
    """

    in_row: Annotated[str, Link("GridRow")]
    in_column: Annotated[str, Link("GridColumn")]
    status: CellStatus = "pending"
    text: str | None = None
    value: Decimal | PartialDate | str | None = None
    unit: str | None = None
    round: int = 0
    focus: str | None = None
    run: Annotated[str | None, Link("Run")] = None
    previous: str | None = None
    members: Annotated[tuple[str, ...], "gr:member", Link("Statement")] = ()
    searched_by: Annotated[tuple[str, ...], Link("SearchRun")] = ()


@record
class Timeline(Node):
    """The events of one subject. `run` is the last run that researched it."""

    subject: str
    request: Annotated[str, Link("UserRequest")]
    run: Annotated[str | None, Link("Run")] = None
    searched_by: Annotated[tuple[str, ...], Link("SearchRun")] = ()


@record
class TimelineEvent(Node):
    """Something that happened.

    Attributes:
        text: Its leading account, unless all are set aside. This and `time` are for SPARQL.
    """

    timeline: Annotated[str, Link("Timeline")]
    text: str | None = None
    time: PartialDate | None = None


@record
class Account(Node):
    """One source's statement of an event, with the date that it gives.

    Attributes:
        position: Among an event's accounts, the lowest leads.
        date_text: The words that give the date, such as "on Friday".
        relative_to: The source's date, if those words count from it.
    """

    event: Annotated[str, Link("TimelineEvent")]
    statement: Annotated[str, Link("Statement")]
    position: int
    time: PartialDate | None = None
    date_text: str | None = None
    relative_to: PartialDate | None = None
